#pragma once

#include <memory>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/components/light.hpp>
#include <pinwheel/events/paint.hpp>

namespace pinwheel {

/// The options of a Lighting view.
struct LightingOptions {
    Color ambient = Color::hex(0x404050);  ///< The light where no Light reaches. White shows the scene's own colours.
    int layer = Canvas::front;             ///< The layers of `paint.scene` from this one up are not lit.
    float scale = 0.5F;           ///< Light map pixels per window pixel: above 0, at most 1. Less is softer and faster.
    std::vector<Name> screens{};  ///< The screens that are lit. Empty means all.
};

/// Multiplies the scene by the sum of the ambient light and each Light. Solids, rigid bodies and opaque tiles cast
/// shadows. A frame's cost depends on the visible lights and on what is within their radius.
class Lighting {
public:
    /// Throws `Error` if `options.scale` is out of range.
    explicit Lighting(Bus& bus, LightingOptions options = {});
    Lighting(const Lighting&) = delete;
    Lighting& operator=(const Lighting&) = delete;
    ~Lighting();

    /// Sets the ambient light from the next Paint on. Call it from an Aim listener to affect that frame.
    void set_ambient(Color ambient);

    /// Adds `light` at `position` in world space, for this frame only. It crosses the edges of the field on the axes
    /// of `wraps`, and on both under a Camera that wraps. Throws `Error` if `position` or `light` is invalid.
    void draw_light(const Paint& paint, Vec2 position, const Light& light, Wraps wraps = {false, false});
    /// Adds `light` for this frame, as if it were a component of `entity`. Throws `Error` if that has no Position.
    void draw_entity_light(const Paint& paint, Entity entity, const Light& light);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace pinwheel
