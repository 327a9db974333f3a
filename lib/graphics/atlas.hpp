#pragma once

#include <pinwheel/assets/pixels.hpp>
#include <pinwheel/core/vec2.hpp>
#include <utility>

namespace pinwheel {

/// A rectangle with integer coordinates, in pixels.
struct IntRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] Rect to_rect() const {
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(width), static_cast<float>(height)};
    }

    friend bool operator==(const IntRect&, const IntRect&) = default;
};

inline IntRect get_bounds(const Pixels& pixels) {
    return {0, 0, pixels.width(), pixels.height()};
}

/// The index of an atlas page, or from `first_standalone_texture` up, the id of a texture that holds one image.
using TextureId = std::size_t;
inline constexpr TextureId first_standalone_texture = 1 << 20;

inline bool is_atlas_page(TextureId texture) {
    return texture < first_standalone_texture;
}

/// A rectangle of one texture, in texels.
struct AtlasRegion {
    TextureId page = 0;
    Rect area{};
};

/// Packs images into a few large pages by shelf packing, so that different images share a batch. It holds no textures:
/// the renderer applies the result of `take_uploads` to its own.
class Atlas {
public:
    static constexpr int page_size = 2048;
    /// A texel that is white on every page, so that untextured quads can join any batch.
    static constexpr Vec2 white_texel{1.5F, 1.5F};

    /// Pixels to copy to (`x`, `y`) of a page. If `page_width` is above 0, the page is first recreated at that size.
    struct Upload {
        std::size_t page = 0;
        int x = 0;
        int y = 0;
        Pixels pixels{};
        int page_width = 0;
        int page_height = 0;
    };

    Atlas() { clear(); }

    /// Allocates a region and queues an upload of the `source` rectangle of `image`. An image that exceeds `page_size`
    /// gets a page of its own.
    AtlasRegion add(const Pixels& image, const IntRect& source);
    /// Queues an upload of the `source` rectangle of `image` into `region`, which must be of the same size.
    void replace(const AtlasRegion& region, const Pixels& image, const IntRect& source);
    /// Invalidates every region and discards the pending uploads.
    void clear();

    [[nodiscard]] std::size_t get_page_count() const { return pages_.size(); }
    /// Removes and returns the pending uploads, oldest first.
    std::vector<Upload> take_uploads() { return std::exchange(uploads_, {}); }

private:
    struct Page {
        int width = 0;
        int height = 0;
        std::vector<IntRect> shelves;  // The free rectangle at the end of each shelf.
    };

    void add_page(int width, int height);

    std::vector<Page> pages_;
    std::vector<Upload> uploads_;
};

}  // namespace pinwheel
