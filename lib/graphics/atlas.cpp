#include "graphics/atlas.hpp"
#include <algorithm>

namespace pinwheel {
namespace {

constexpr int white_block_size = 3;

/// Copies `source` with its edge pixels extruded by one, so that sampling never reads an adjacent region.
Pixels copy_with_border(const Pixels& image, const IntRect& source) {
    Pixels bordered{source.width + 2, source.height + 2};
    for (int y = 0; y < bordered.height(); ++y) {
        const int row = source.y + std::clamp(y - 1, 0, source.height - 1);
        const auto source_row =
            image.all().subspan(static_cast<std::size_t>(std::int64_t{row} * image.width() + source.x),
                                static_cast<std::size_t>(source.width));
        bordered.at(0, y) = source_row.front();
        std::ranges::copy(source_row, &bordered.at(1, y));
        bordered.at(source.width + 1, y) = source_row.back();
    }
    return bordered;
}

}  // namespace

AtlasRegion Atlas::add(const Pixels& image, const IntRect& source) {
    const int width = source.width + 2;
    const int height = source.height + 2;
    const auto fits_shelf = [&](const IntRect& shelf) {
        return shelf.width >= width && shelf.height >= height && shelf.height <= height + height / 2;
    };
    for (std::size_t index = 0;; ++index) {
        if (index == pages_.size()) {
            const bool fits_page = width <= page_size && height + white_block_size <= page_size;
            add_page(fits_page ? page_size : width, fits_page ? page_size : height + white_block_size);
        }
        Page& page = pages_[index];
        auto shelf = std::ranges::find_if(page.shelves, fits_shelf);
        if (shelf == page.shelves.end()) {
            const int top = page.shelves.back().y + page.shelves.back().height;
            if (width > page.width || top + height > page.height) {
                continue;
            }
            shelf = page.shelves.insert(shelf, {0, top, page.width, height});
        }
        const AtlasRegion region{index, IntRect{shelf->x + 1, shelf->y + 1, source.width, source.height}.to_rect()};
        shelf->x += width;
        shelf->width -= width;
        replace(region, image, source);
        return region;
    }
}

void Atlas::replace(const AtlasRegion& region, const Pixels& image, const IntRect& source) {
    uploads_.push_back({region.page, static_cast<int>(region.area.x) - 1, static_cast<int>(region.area.y) - 1,
                        copy_with_border(image, source)});
}

void Atlas::clear() {
    pages_.clear();
    uploads_.clear();
    add_page(page_size, page_size);
}

void Atlas::add_page(int width, int height) {
    uploads_.push_back({pages_.size(), 0, 0, Pixels{white_block_size, white_block_size, colors::white}, width, height});
    pages_.push_back({width, height, {{white_block_size, 0, width - white_block_size, white_block_size}}});
}

}  // namespace pinwheel
