#include "graphics/texture_cache.hpp"
#include <algorithm>
#include <cmath>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

/// The atlas adds borders, which could take a longer side over the graphics card's limit.
constexpr int max_packed_side = 4000;

}  // namespace

void TextureCache::define_image(Name name, Pixels pixels) {
    if (pixels.all().empty()) {
        throw Error{format_text("define_image: the image \"{}\" is {}x{} (minimum 1x1)", name.text(), pixels.width(),
                                pixels.height())};
    }
    Image& image = images_[name];
    if (image.pixels == pixels) {
        return;
    }
    if (image.pixels.width() != pixels.width() || image.pixels.height() != pixels.height()) {
        invalidate_layout(image);
    }
    image.pixels = std::move(pixels);
    image.bounds = get_bounds(image.pixels);
    if (image.standalone_texture) {
        queue_definition(name, image);
    }
    for (const Sheet& sheet : image.sheets) {
        for (std::size_t index = 0; index < sheet.frames.size(); ++index) {
            if (const std::optional<AtlasRegion>& region = sheet.frames[index]; region && is_atlas_page(region->page)) {
                atlas_.replace(*region, image.pixels, sheet.layout.get_frame_rect(static_cast<int>(index)));
            }
        }
    }
}

AtlasRegion TextureCache::define_render_target(Name name, Vec2 size, bool is_smooth) {
    if (name.empty() || !(size.x > 0 && size.y > 0 && size.x <= Pixels::max_side && size.y <= Pixels::max_side)) {
        throw Error{format_text("the render target \"{}\" is {}x{} (it needs a name, and a size from 1x1 to {}x{})",
                                name.text(), size.x, size.y, Pixels::max_side, Pixels::max_side)};
    }
    const IntRect bounds{0, 0, static_cast<int>(std::ceil(size.x)), static_cast<int>(std::ceil(size.y))};
    Image& image = images_[name];
    if (image.bounds != bounds || image.is_smooth != is_smooth || !image.pixels.all().empty()) {
        if (image.pixels.all().empty() && std::ranges::contains(definitions_, name, &TextureDefinition::name)) {
            throw Error{
                format_text("the render target \"{}\" is {}x{} with smooth {}, and in the same frame {}x{} with "
                            "smooth {}: use two names",
                            name.text(), image.bounds.width, image.bounds.height, image.is_smooth, bounds.width,
                            bounds.height, is_smooth)};
        }
        invalidate_layout(image);
        image.pixels = {};
        image.bounds = bounds;
        image.is_smooth = is_smooth;
        queue_definition(name, image);
    }
    return get_standalone_image(name);
}

void TextureCache::define_sheet(const SpriteSheet& sheet) {
    if (SpriteSheet& current = defined_sheets_[sheet.image]; current != sheet) {
        current = sheet;
        if (const auto found = images_.find(sheet.image); found != images_.end()) {
            invalidate_layout(found->second);
        }
    }
}

Vec2 TextureCache::get_image_size(Name name) {
    return load_image(name).bounds.to_rect().size();
}

AtlasRegion TextureCache::get_image(Name name) {
    if (defined_sheets_.empty() || !defined_sheets_.contains(name)) {
        return get_frame(name, {}, 0);
    }
    Image& image = load_image(name);
    return pack_frame(name, image, get_grid_sheet(name, image, {}), 0);
}

AtlasRegion TextureCache::get_standalone_frame(Name name, Vec2 frame_size, int index) {
    const IntRect frame = get_sheet(name, load_image(name), frame_size).layout.get_frame_rect(index);
    return {get_standalone_image(name).page, frame.to_rect()};
}

AtlasRegion TextureCache::get_standalone_image(Name name) {
    if (name.empty()) {
        static const Name white_image{"<white>"};
        name = white_image;
        if (!has_image(name)) {
            define_image(name, {1, 1, colors::white});
        }
    }
    Image& image = load_image(name);
    if (!image.standalone_texture) {
        queue_definition(name, image);
    }
    return {image.standalone_texture.value(), image.bounds.to_rect()};
}

void TextureCache::evict_if_over_budget() {
    // The budget grows to fit one frame's images, so that the atlas is not rebuilt in every frame.
    if (std::exchange(was_just_evicted_, false)) {
        page_budget_ = std::max(page_budget_, 2 * atlas_.get_page_count());
    }
    if (atlas_.get_page_count() > page_budget_) {
        atlas_.clear();
        for (auto& entry : images_) {
            entry.second.sheets.clear();
        }
        text_cache_.clear();
        shape_cache_ = {};
        frame_cache_.fill({});
        was_just_evicted_ = true;
        ++eviction_count_;
    }
}

AtlasRegion TextureCache::find_frame(Name name, Vec2 frame_size, int index) {
    Image& image = load_image(name);
    return pack_frame(name, image, get_sheet(name, image, frame_size), index);
}

AtlasRegion TextureCache::pack_frame(Name name, Image& image, Sheet& sheet, int index) {
    const IntRect frame = sheet.layout.get_frame_rect(index);
    std::optional<AtlasRegion>& region = sheet.frames[static_cast<std::size_t>(index)];
    if (!region) {
        region = image.pixels.all().empty() || std::max(frame.width, frame.height) > max_packed_side
                     ? AtlasRegion{get_standalone_image(name).page, frame.to_rect()}
                     : atlas_.add(image.pixels, frame);
    }
    return *region;
}

TextureCache::Image& TextureCache::load_image(Name name) {
    if (const auto found = images_.find(name); found != images_.end()) {
        return found->second;
    }
    Image image{Pixels::load(name.text())};
    image.bounds = get_bounds(image.pixels);
    return images_.emplace(name, std::move(image)).first->second;
}

TextureCache::Sheet& TextureCache::get_sheet(Name name, Image& image, Vec2 frame_size) {
    const auto defined = defined_sheets_.find(name);
    if (defined == defined_sheets_.end()) {
        return get_grid_sheet(name, image, frame_size);
    }
    const auto found = std::ranges::find_if(image.sheets, [](const Sheet& sheet) { return !sheet.frame_size; });
    if (found != image.sheets.end()) {
        return *found;
    }
    const SheetLayout layout{defined->second, image.bounds};
    return image.sheets.emplace_back(std::nullopt, layout, decltype(Sheet::frames)(layout.get_frame_count()));
}

TextureCache::Sheet& TextureCache::get_grid_sheet(Name name, Image& image, Vec2 frame_size) {
    for (Sheet& sheet : image.sheets) {
        if (sheet.frame_size == frame_size) {
            return sheet;
        }
    }
    const SheetLayout layout{{name, frame_size}, image.bounds};
    return image.sheets.emplace_back(frame_size, layout, decltype(Sheet::frames)(layout.get_frame_count()));
}

void TextureCache::invalidate_layout(Image& image) {
    if (image.bounds.width > 0) {
        image.sheets.clear();
        frame_cache_.fill({});
        ++layout_revision_;
    }
}

void TextureCache::queue_definition(Name name, Image& image) {
    if (!image.standalone_texture) {
        image.standalone_texture = next_standalone_texture_++;
    }
    definitions_.push_back({*image.standalone_texture, name, image.bounds, image.pixels, image.is_smooth});
}

}  // namespace pinwheel
