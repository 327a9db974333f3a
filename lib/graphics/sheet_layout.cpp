#include "graphics/sheet_layout.hpp"
#include <cmath>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

void validate_frame_rects(const SpriteSheet& sheet, const Rect& bounds) {
    for (std::size_t index = 0; index < sheet.frames.size(); ++index) {
        const Rect& frame = sheet.frames[index];
        const Rect whole{std::floor(frame.x), std::floor(frame.y), std::floor(frame.width), std::floor(frame.height)};
        if (frame != whole || frame.x < 0 || frame.y < 0 || frame.width < 1 || frame.height < 1 ||
            frame.right() > bounds.width || frame.bottom() > bounds.height) {
            throw Error{format_text(
                "the image \"{}\" has frame {} at {{{}, {}, {}, {}}} (must be whole pixels, at least 1x1, within "
                "{}x{})",
                sheet.image.text(), index, frame.x, frame.y, frame.width, frame.height, bounds.width, bounds.height)};
        }
    }
}

void validate_grid(const SpriteSheet& sheet, const IntRect& bounds) {
    const int max_margin = std::min(bounds.width, bounds.height) - 1;
    if (sheet.margin < 0 || sheet.margin > max_margin || sheet.spacing < 0 || sheet.spacing > Pixels::max_side) {
        throw Error{format_text("the image \"{}\" has margin {} (valid: 0 to {}) and spacing {} (valid: 0 to {})",
                                sheet.image.text(), sheet.margin, max_margin, sheet.spacing, Pixels::max_side)};
    }
    const Vec2 size = sheet.frame_size;
    const Vec2 max_size = IntRect{0, 0, bounds.width - sheet.margin, bounds.height - sheet.margin}.to_rect().size();
    if (!(size.x >= 1 && size.y >= 1 && size.x <= max_size.x && size.y <= max_size.y)) {
        throw Error{format_text("the image \"{}\" has frame_size {}x{} (valid sizes: 1x1 to {}x{})", sheet.image.text(),
                                size.x, size.y, max_size.x, max_size.y)};
    }
}

}  // namespace

SheetLayout::SheetLayout(SpriteSheet sheet, const IntRect& image_bounds)
    : sheet_{std::move(sheet)}, first_frame_{image_bounds} {
    if (!sheet_.frames.empty()) {
        validate_frame_rects(sheet_, image_bounds.to_rect());
        frame_count_ = sheet_.frames.size();
    } else if (sheet_.frame_size != Vec2{} || sheet_.margin != 0 || sheet_.spacing != 0) {
        validate_grid(sheet_, image_bounds);
        first_frame_ = {sheet_.margin, sheet_.margin, static_cast<int>(sheet_.frame_size.x),
                        static_cast<int>(sheet_.frame_size.y)};
        const auto count_frames = [&](int image_length, int frame_length) {
            return (image_length - sheet_.margin + sheet_.spacing) / (frame_length + sheet_.spacing);
        };
        column_count_ = count_frames(image_bounds.width, first_frame_.width);
        frame_count_ = static_cast<std::size_t>(column_count_) *
                       static_cast<std::size_t>(count_frames(image_bounds.height, first_frame_.height));
    }
}

IntRect SheetLayout::get_frame_rect(int index) const {
    if (static_cast<std::size_t>(index) >= frame_count_) {
        throw Error{sheet_.frame_size == Vec2{} && sheet_.frames.empty()
                        ? format_text("the image \"{}\" has no frame {}: a sheet needs a frame_size",
                                      sheet_.image.text(), index)
                        : format_text("the image \"{}\" has no frame {}: its frames are 0 to {}", sheet_.image.text(),
                                      index, frame_count_ - 1)};
    }
    if (!sheet_.frames.empty()) {
        const Rect& frame = sheet_.frames[static_cast<std::size_t>(index)];
        return {static_cast<int>(frame.x), static_cast<int>(frame.y), static_cast<int>(frame.width),
                static_cast<int>(frame.height)};
    }
    return {first_frame_.x + index % column_count_ * (first_frame_.width + sheet_.spacing),
            first_frame_.y + index / column_count_ * (first_frame_.height + sheet_.spacing), first_frame_.width,
            first_frame_.height};
}

}  // namespace pinwheel
