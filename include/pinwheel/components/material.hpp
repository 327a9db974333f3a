#pragma once

#include <array>
#include <pinwheel/core/color.hpp>
#include <pinwheel/core/vec2.hpp>
#include <pinwheel/reflection/describe.hpp>
#include <variant>
#include <vector>

namespace pinwheel {

/// How a drawn colour is combined with the colour below it. Lower opacity weakens every mode but `replace`.
enum class BlendMode : std::uint8_t {
    alpha,     ///< Covers what is below.
    add,       ///< The sum, which brightens: fire, sparks, light.
    multiply,  ///< The product, which darkens: shadows, stains.
    screen,    ///< The inverse of the product of the inverses, which brightens without saturating.
    replace,   ///< Overwrites what is below, even where the drawn colour is transparent.
};

/// The value of one uniform variable of a shader.
struct Uniform {
    /// For the GLSL types float, int, bool, vec2, vec3 and vec4. A Color is a vec3 or a vec4 with channels from 0 to 1,
    /// and the Name of an image or a render target is a sampler2D.
    using Data = std::variant<float, int, bool, Vec2, std::array<float, 3>, std::array<float, 4>, Color, Name>;

    Name name{};
    Data value{};

    friend bool operator==(const Uniform&, const Uniform&) = default;
};
PINWHEEL_DESCRIBE_BUILTIN(Uniform, name, value)

/// The blend mode and the shader of an entity's Shape, Sprite and Text, or of a Canvas. Drawing throws `Error` if the
/// shader is missing or does not compile, or if it lacks one of `uniforms` or declares it with another type.
struct Material {
    BlendMode blend = BlendMode::alpha;
    Name shader{};  ///< A GLSL fragment shader asset, or a name given to `Canvas::define_shader`. Empty selects none.
    std::vector<Uniform> uniforms{};  ///< A uniform that is not listed has its initializer's value, or else zero.

    friend bool operator==(const Material&, const Material&) = default;
};
PINWHEEL_DESCRIBE_BUILTIN(Material, blend, shader, uniforms)

}  // namespace pinwheel
