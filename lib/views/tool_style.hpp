#pragma once

// The colours and metrics that the inspector and the time bar share.

#include <pinwheel/events/paint.hpp>

namespace pinwheel::tool_style {

inline constexpr Color panel{12, 16, 28, 225};
inline constexpr Color highlight = Color::hex(0x26304A);
inline constexpr Color normal_text = Color::hex(0xD8DEE9);
inline constexpr Color dim_text = Color::hex(0x8894B0);
inline constexpr Color accent = Color::hex(0xFFC857);
inline constexpr Color hit_box = Color::hex(0x4CF0A0);

/// Above the layers that a game's own views use.
inline constexpr int layer = 2 * Canvas::front;

/// As a multiple of the text size.
inline constexpr float line_height = 1.25F;

/// A small field is shown magnified, so the text size depends on `screen_size`.
inline float get_text_size(Vec2 screen_size) {
    return screen_size.x < 360 ? 4 : screen_size.x < 1200 ? 8 : 16;
}

inline float get_time_bar_height(Vec2 screen_size) {
    return 2 * get_text_size(screen_size);
}

}  // namespace pinwheel::tool_style
