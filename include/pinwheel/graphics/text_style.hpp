#pragma once

#include <pinwheel/components/render_components.hpp>
#include <pinwheel/components/text_format.hpp>

namespace pinwheel {

/// The options of `Canvas::text`. Lengths are in the units of the canvas.
struct TextStyle {
    float size = 16;  ///< The built-in font is sharpest at multiples of 8, and 0.75 times this wide.
    Color color = colors::white;
    Align align = Align::top_left;  ///< The point of the text that lies on the position.
    /// The name of a TTF or OTF asset. Empty selects `WindowOptions::font`, which defaults to the built-in font.
    Name font{};
    float wrap = 0;                 ///< The maximum line width. 0 is unlimited.
    Color shadow = colors::clear;   ///< The colour of a drop shadow, offset down and right by an eighth of `size`.
    float rotation = 0;             ///< In radians, clockwise about the position.
    Color outline = colors::clear;  ///< The colour of a border around each glyph. `measure` does not include it.
    float outline_width = 1;        ///< Limited to a quarter of `size`. The built-in font rounds it to its own pixels.
    float line_spacing = 1.25F;     ///< The distance between baselines, as a multiple of `size`.
    TextDirection direction = TextDirection::automatic;
    /// A BCP 47 tag such as "ja" or "sr". It selects the font's regional glyph forms and the line breaking rules.
    Name language{};
};

}  // namespace pinwheel
