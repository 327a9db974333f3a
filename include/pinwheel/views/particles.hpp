#pragma once

#include <functional>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/components/material.hpp>
#include <pinwheel/components/transform.hpp>
#include <pinwheel/core/color.hpp>
#include <pinwheel/core/trigonometry.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/graphics/canvas.hpp>

namespace pinwheel {

/// The options of one emission of particles. Each gets 20 to 100% of `speed` and 50 to 100% of `ticks`, and fades out.
struct Burst {
    int count = 20;
    Color color = colors::white;
    std::optional<Color> end_color{};  ///< The colour at the end of the lifetime. Defaults to `color`.
    float speed = 3;                   ///< The maximum speed, in pixels per tick.
    int ticks = 30;                    ///< The maximum lifetime.
    float size = 3;                    ///< The side of each square or the width of each image, in pixels.
    float angle = 0;                   ///< The mean direction, in radians.
    float spread = 2 * pi;             ///< The full width of the cone, in radians.
    float offset = 0;                  ///< The distance of the origin along `angle`, in pixels.
    float drag = 0.04F;                ///< The fraction of the velocity that is lost each tick.
    Vec2 gravity{};                    ///< Added to the velocity each tick.
    Wraps wraps{false, false};         ///< The axes on which particles wrap. Under a Camera that wraps, both do.
    std::optional<float> end_size{};   ///< The size at the end of the lifetime. Defaults to `size`.
    Name image{};         ///< Drawn in place of a square, tinted by the colour. It throws as a Sprite does.
    Vec2 frame_size{};    ///< The size of one frame, if `image` is a sheet.
    int frame = 0;        ///< The first frame.
    int frame_count = 1;  ///< How many consecutive frames play over the lifetime.
    float spin = 0;  ///< The maximum rotation of an image per tick, in radians. An image starts along its velocity.
    Material material{};        ///< The blend mode and the shader.
    int layer = Canvas::front;  ///< Of `paint.scene`. The default is in front of the entities, and not lit.
};

/// A particle system in world space. Particles are not part of the world, so they affect no snapshot or hash. They
/// advance once a tick, and a load or a rewind removes them.
class Particles {
public:
    /// The maximum number of live particles. A burst is truncated at this limit.
    static constexpr std::size_t max_count = 50'000;

    explicit Particles(Bus& bus);
    Particles(const Particles&) = delete;
    Particles& operator=(const Particles&) = delete;
    ~Particles();

    /// Emits a burst for each Event, at the world position in its field `at`.
    template <class Event>
    Particles& on(const Burst& options) {
        static_assert(
            requires(Event event) { Vec2{event.at}; },
            "this event has no `Vec2 at`: listen for it yourself, and call burst(position, {...})");
        add_subscription(bus_.on<Event>([this, options](const Event& event) { burst(event.at, options); }));
        return *this;
    }

    /// Emits a burst each tick at each entity that has a Position and a T. `options.angle` is relative to the entity's
    /// Heading, and the entity's Wraps overrides `options.wraps`.
    template <class T>
    Particles& trail(const Burst& options) {
        add_trail([this, options](const Snapshot& world) {
            world.each([&](const Position& position, const T&, const Heading* heading, const Wraps* wraps) {
                Burst rotated = options;
                rotated.wraps = wraps != nullptr ? *wraps : options.wraps;
                rotated.angle += heading != nullptr ? heading->angle : 0;
                burst(position, rotated);
            });
        });
        return *this;
    }

    /// Freezes the particles and suspends trails on `screens`. Replaces the previous list.
    Particles& pause_on(std::initializer_list<Name> screens);

    /// Emits a burst now, at `position` in world space.
    void burst(Vec2 position, const Burst& options = {});
    /// The number of live particles, which is always 0 in a headless run.
    [[nodiscard]] std::size_t count() const;

private:
    void add_subscription(Subscription subscription);
    void add_trail(std::function<void(const Snapshot&)> emit_trail);

    class Impl;
    Bus& bus_;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
