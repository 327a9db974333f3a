#pragma once

#include <cstdint>
#include <pinwheel/core/builtin_type.hpp>
#include <pinwheel/core/floating_point.hpp>

namespace pinwheel {

/// Red, green, blue and opacity, each from 0 to 255.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    /// From a number written as 0xRRGGBB.
    static constexpr Color hex(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                static_cast<std::uint8_t>(rgb)};
    }

    /// The same colour with its opacity multiplied by `fraction`, from 0 to 1.
    [[nodiscard]] Color faded(float fraction) const;

    friend constexpr bool operator==(Color, Color) = default;
};
PINWHEEL_DESCRIBE_BUILTIN(Color, r, g, b, a)

/// The colour that is `fraction` of the way from one to the other, from 0 to 1.
Color lerp(Color from, Color to, float fraction);

/// Colours by name.
namespace colors {
inline constexpr Color clear{0, 0, 0, 0};
inline constexpr Color black = Color::hex(0x000000);
inline constexpr Color white = Color::hex(0xFFFFFF);
inline constexpr Color gray = Color::hex(0x808080);
inline constexpr Color red = Color::hex(0xFF0000);
inline constexpr Color orange = Color::hex(0xFF9000);
inline constexpr Color yellow = Color::hex(0xFFFF00);
inline constexpr Color green = Color::hex(0x00FF00);
inline constexpr Color cyan = Color::hex(0x00FFFF);
inline constexpr Color blue = Color::hex(0x0000FF);
inline constexpr Color magenta = Color::hex(0xFF00FF);
}  // namespace colors

}  // namespace pinwheel
