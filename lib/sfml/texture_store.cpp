#include "sfml/texture_store.hpp"
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

sf::Vector2u make_vector2u(int x, int y) {
    return {static_cast<unsigned>(x), static_cast<unsigned>(y)};
}

/// Gives transparent pixels the colour of their visible neighbours, so that bilinear filtering adds no dark fringe.
Pixels bleed_edge_colors(Pixels pixels) {
    const auto bleed = [](Color& a, Color& b) {
        if ((a.a == 0) != (b.a == 0)) {
            const Color visible = a.a != 0 ? a : b;
            (a.a == 0 ? a : b) = {visible.r, visible.g, visible.b, 0};
        }
    };
    for (int y = 1; y < pixels.height(); ++y) {
        for (int x = 1; x < pixels.width(); ++x) {
            bleed(pixels.at(x - 1, y - 1), pixels.at(x, y));
            bleed(pixels.at(x - 1, y), pixels.at(x, y - 1));
            bleed(pixels.at(x - 1, y), pixels.at(x, y));
            bleed(pixels.at(x, y - 1), pixels.at(x, y));
        }
    }
    return pixels;
}

}  // namespace

void TextureStore::update(const RenderFrame& frame) {
    for (TextureId page = frame.page_count; entries_.erase(page) > 0;) {
        ++page;
    }
    for (const Atlas::Upload& page_upload : frame.uploads) {
        Entry& entry = entries_[page_upload.page];
        if (page_upload.page_width > 0) {
            allocate(entry, page_upload.page_width, page_upload.page_height, is_smooth_, "a page of the atlas");
        }
        upload(entry, page_upload.pixels, page_upload.x, page_upload.y);
    }
    for (const auto& [id, name, bounds, pixels, is_smooth] : frame.definitions) {
        Entry& entry = entries_[id];
        entry.is_render_target = pixels.all().empty();
        allocate(entry, bounds.width, bounds.height, entry.is_render_target ? is_smooth : is_smooth_,
                 format_text("the image \"{}\"", name.text()));
        if (!entry.is_render_target) {
            upload(entry, pixels, 0, 0);
        }
    }
}

void TextureStore::allocate(Entry& entry, int width, int height, bool is_smooth, std::string_view description) {
    const sf::Vector2u size = make_vector2u(width, height);
    if (entry.texture.getSize() != size && !sfml::resize_texture(entry.texture, size)) {
        throw Error{format_text("{} is {}x{} (this graphics card's maximum is {} on each axis)", description, width,
                                height, sf::Texture::getMaximumSize())};
    }
    entry.texture.setSmooth(is_smooth);
    entry.size = IntRect{0, 0, width, height}.to_rect().size();
}

void TextureStore::upload(Entry& entry, const Pixels& pixels, int x, int y) const {
    const Pixels filtered = is_smooth_ ? bleed_edge_colors(pixels) : Pixels{};
    sfml::update_texture(entry.texture,
                         reinterpret_cast<const std::uint8_t*>((is_smooth_ ? filtered : pixels).all().data()),
                         make_vector2u(pixels.width(), pixels.height()), make_vector2u(x, y));
}

}  // namespace pinwheel
