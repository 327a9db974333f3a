#pragma once

#include <pinwheel/core/color.hpp>
#include <pinwheel/reflection/describe.hpp>
#include <vector>

namespace pinwheel {

/// The base direction of a paragraph, which orders its left-to-right and right-to-left runs. `automatic` takes it from
/// the paragraph's first letter.
enum class TextDirection : std::uint8_t { automatic, left_to_right, right_to_left };

/// Overrides the colour of a byte range of a UTF-8 text. Where spans overlap, the last applies. The part of a range
/// that is outside the text is ignored. A letter with its marks, or a ligature, has the colour of its first byte.
struct TextSpan {
    std::uint32_t offset = 0;  ///< In bytes, from the start of the text.
    std::uint32_t length = 0;  ///< In bytes.
    Color color = colors::white;
};
PINWHEEL_DESCRIBE_BUILTIN(TextSpan, offset, length, color)

/// Further options for the Text of the same entity. Lengths are in world units. TextStyle documents each field.
struct TextFormat {
    float wrap = 0;
    Color shadow = colors::clear;
    Color outline = colors::clear;
    float outline_width = 1;
    float line_spacing = 1.25F;
    TextDirection direction = TextDirection::automatic;
    Name language{};
    std::vector<TextSpan> spans{};  ///< Ranges of `Text::text` that have their own colour.
};
PINWHEEL_DESCRIBE_BUILTIN(TextFormat, wrap, shadow, outline, outline_width, line_spacing, direction, language, spans)

}  // namespace pinwheel
