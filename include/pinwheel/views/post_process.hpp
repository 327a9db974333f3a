#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/components/material.hpp>

namespace pinwheel {

/// Makes bright parts of the scene glow.
struct Bloom {
    float threshold = 0.6F;  ///< A pixel glows if its brightest channel is above this: at least 0, and below 1.
    float intensity = 1;     ///< Multiplies the glow. At least 0.
    float radius = 24;       ///< How far the glow reaches, in logical pixels. At least 0.
};

/// Darkens the scene towards the corners of the screen.
struct Vignette {
    float strength = 0.6F;  ///< The opacity of `color` in the corners, from 0 to 1.
    float radius = 0.4F;    ///< Where it begins: 0 is the centre and 1 a corner.
    Color color = colors::black;
};

/// Blends the whole scene towards one colour.
struct Fade {
    float amount = 0;  ///< From 0, which changes nothing, to 1.
    Color color = colors::black;
};

/// Imitates a cathode-ray tube. The pointer does not follow the curvature.
struct Crt {
    float curvature = 0.08F;  ///< From 0, which is flat, to 1.
    float scanlines = 0.3F;   ///< How dark the gaps between scan lines are, from 0 to 1.
    float line_height = 3;    ///< In logical pixels, at least 0. It is rounded to 2 or more whole window pixels.
    float mask = 0.12F;       ///< The strength of the red, green and blue stripes, from 0 to 1.
};

/// A fragment shader that reads the scene from `uniform sampler2D image` at `varying vec2 uv`, and replaces it.
struct ShaderEffect {
    Name shader{};  ///< An asset, or a name given to `Canvas::define_shader`.
    std::vector<Uniform> uniforms{};
};

using PostEffect = std::variant<ShaderEffect, Bloom, Vignette, Fade, Crt>;

/// Applies one effect to the background and the lit scene, before the HUD, menus and tools are drawn. Several apply in
/// the order of their construction. A change takes effect at the next Paint, so one made in an Aim listener affects
/// that frame. Drawing throws `Error` for a shader or a uniform as it does for a Material.
class PostProcess {
public:
    /// Applies the fragment shader asset `shader`. Throws `Error` if the name is empty.
    PostProcess(Bus& bus, Name shader, std::vector<Uniform> uniforms = {});
    /// Throws as `set_effect` does.
    PostProcess(Bus& bus, PostEffect effect);
    PostProcess(const PostProcess&) = delete;
    PostProcess& operator=(const PostProcess&) = delete;
    ~PostProcess();

    /// Replaces the effect: `set_effect(Fade{.amount = 0.5F})`. Throws `Error` if an option is out of its range.
    PostProcess& set_effect(PostEffect effect);
    /// Adds or replaces a uniform of a ShaderEffect. Throws `Error` if the effect is a built-in one.
    PostProcess& set_uniform(Name name, const Uniform::Data& value);
    /// A disabled effect adds no pass. It starts enabled.
    PostProcess& set_enabled(bool is_enabled);

private:
    PostEffect effect_;
    bool is_enabled_ = true;
    Subscription paint_subscription_;
};

}  // namespace pinwheel
