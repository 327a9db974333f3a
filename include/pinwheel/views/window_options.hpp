#pragma once

#include <pinwheel/core/color.hpp>
#include <pinwheel/core/name.hpp>
#include <pinwheel/graphics/sprite_sheet.hpp>
#include <string>
#include <vector>

namespace pinwheel {

class StringTable;

/// The options of the window.
struct WindowOptions {
    std::string title{};         ///< Defaults to the game's name.
    float scale = 1;             ///< Initial screen pixels per logical pixel; above 0. Reduced to fit the desktop.
    bool whole_scaling = false;  ///< Scales only by integers, which keeps pixel art uniform.
    bool full_screen = false;    ///< The initial state. F11 and Alt+Enter toggle it.
    bool smooth = false;         ///< Uses bilinear filtering for scaled and rotated images.
    bool vsync = true;           ///< Enables vertical synchronization while the window has the focus.
    Color background = colors::black;
    std::vector<Name> preload{};  ///< Images to load before the first frame. Others load when first drawn.
    std::string screenshot{};     ///< If not empty, the path to which the last frame is written as a PNG.
    /// The TTF or OTF asset for all text that names no font, in the built-in views too. Empty is the built-in font.
    Name font{};
    /// TTF or OTF assets to try, in order, for a character that a text's font lacks. Each loads when first needed.
    std::vector<Name> fallback_fonts{};
    /// If set, translates the text of each Notice. It must outlive the last frame.
    const StringTable* strings = nullptr;
    std::vector<SpriteSheet> sheets{};  ///< The layouts of images that have a margin, spacing or rectangles.
};

}  // namespace pinwheel
