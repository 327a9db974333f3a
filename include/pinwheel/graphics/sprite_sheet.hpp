#pragma once

#include <pinwheel/core/name.hpp>
#include <pinwheel/core/vec2.hpp>
#include <vector>

namespace pinwheel {

/// The layout of an image whose frames are not a tight grid. It overrides the `frame_size` of every Sprite and tile
/// that names `image`. All lengths are whole pixels.
struct SpriteSheet {
    Name image{};
    Vec2 frame_size{};           ///< The size of each frame of a grid. Frames count from 0, row by row.
    int margin = 0;              ///< The distance from the top and left edges of the image to the grid.
    int spacing = 0;             ///< The distance between adjacent frames of the grid.
    std::vector<Rect> frames{};  ///< If not empty, the rectangle of each frame, in place of a grid.

    friend bool operator==(const SpriteSheet&, const SpriteSheet&) = default;
};

}  // namespace pinwheel
