#pragma once

#include <pinwheel/graphics/sprite_sheet.hpp>
#include "graphics/atlas.hpp"

namespace pinwheel {

/// The validated rectangles of the frames of one image.
class SheetLayout {
public:
    /// With no `frame_size` and no `frames`, the only frame is the whole image. Throws `Error` if `sheet` does not fit
    /// in `image_bounds`.
    SheetLayout(SpriteSheet sheet, const IntRect& image_bounds);

    [[nodiscard]] std::size_t get_frame_count() const { return frame_count_; }
    /// Throws `Error` if there is no frame `index`.
    [[nodiscard]] IntRect get_frame_rect(int index) const;

private:
    SpriteSheet sheet_;
    IntRect first_frame_;
    int column_count_ = 1;
    std::size_t frame_count_ = 1;
};

}  // namespace pinwheel
