#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include "graphics/atlas.hpp"
#include "graphics/shader_cache.hpp"
#include "graphics/shape_cache.hpp"
#include "graphics/sheet_layout.hpp"
#include "graphics/text/text_cache.hpp"

namespace pinwheel {

/// Tells the renderer to create or replace a texture outside the atlas.
struct TextureDefinition {
    TextureId id = 0;
    Name name{};
    IntRect bounds{};
    Pixels pixels{};         ///< Empty for a render target, which starts transparent and has premultiplied alpha.
    bool is_smooth = false;  ///< Applies only to a render target.
};

/// Caches images by name, and loads each on first use. An image is packed into the atlas, unless it is very large, a
/// render target, or used by a shader or a mesh. Those have a standalone texture.
class TextureCache {
public:
    /// Creates or replaces the image `name`. Throws `Error` if `pixels` is empty.
    void define_image(Name name, Pixels pixels);
    /// Creates or resizes the render target `name`. Throws `Error` if `size` is out of range.
    AtlasRegion define_render_target(Name name, Vec2 size, bool is_smooth);
    /// Sets the layout of `sheet.image`, which is validated when a frame is first used.
    void define_sheet(const SpriteSheet& sheet);
    [[nodiscard]] bool has_image(Name name) const { return images_.contains(name); }
    Vec2 get_image_size(Name name);

    /// The region of frame `index` of a sheet, or of the whole image if `frame_size` is zero. A defined sheet overrides
    /// `frame_size`. Each frame is packed separately. Throws `Error` if `frame_size` or `index` is out of range.
    AtlasRegion get_frame(Name name, Vec2 frame_size, int index) {
        const std::uint64_t hash =
            (std::hash<Name>{}(name) + static_cast<std::uint64_t>(index)) * 0x9E37'79B9'7F4A'7C15;
        std::optional<CachedFrame>& cached = frame_cache_[hash >> (64 - frame_cache_bits)];
        if (!cached || cached->name != name || cached->index != index || cached->frame_size != frame_size) {
            cached = {name, frame_size, index, find_frame(name, frame_size, index)};
        }
        return cached->region;
    }
    /// The region of the whole image, even if it has a defined sheet.
    AtlasRegion get_image(Name name);
    /// As `get_frame`, in the image's standalone texture.
    AtlasRegion get_standalone_frame(Name name, Vec2 frame_size, int index);
    /// The whole of the image's standalone texture. An empty `name` selects one white pixel.
    AtlasRegion get_standalone_image(Name name);

    [[nodiscard]] TextCache& get_text_cache() { return text_cache_; }
    [[nodiscard]] ShaderCache& get_shader_cache() { return shader_cache_; }

    /// The sprite of a shape whose `size` passes `ShapeCache::supports_size`.
    const ShapeSprite& get_shape_sprite(Shape::Form form, Vec2 size) {
        return shape_cache_.get_sprite(atlas_, form, size);
    }

    /// Clears the atlas if it exceeds the page budget, which frees unused regions. Call it between frames.
    void evict_if_over_budget();
    /// Changes when the size of a frame that was returned earlier may have changed.
    [[nodiscard]] std::uint64_t get_layout_revision() const { return layout_revision_; }
    /// Changes when a region that was returned earlier may have become invalid.
    [[nodiscard]] std::uint64_t get_generation() const { return layout_revision_ + eviction_count_; }
    [[nodiscard]] Atlas& get_atlas() { return atlas_; }
    /// Removes and returns the pending definitions of standalone textures.
    std::vector<TextureDefinition> take_definitions() { return std::exchange(definitions_, {}); }

private:
    struct Sheet {
        std::optional<Vec2> frame_size;  // Empty for the image's defined sheet.
        SheetLayout layout;
        std::vector<std::optional<AtlasRegion>> frames;
    };
    struct Image {
        Pixels pixels{};  // Empty for a render target.
        IntRect bounds{};
        bool is_smooth = false;
        std::optional<TextureId> standalone_texture{};
        std::vector<Sheet> sheets{};
    };
    /// An entry of the direct-mapped cache of `get_frame`, which is called for every sprite.
    struct CachedFrame {
        Name name;
        Vec2 frame_size;
        int index = 0;
        AtlasRegion region;
    };
    static constexpr int frame_cache_bits = 10;

    AtlasRegion find_frame(Name name, Vec2 frame_size, int index);
    AtlasRegion pack_frame(Name name, Image& image, Sheet& sheet, int index);
    Image& load_image(Name name);
    Sheet& get_sheet(Name name, Image& image, Vec2 frame_size);
    static Sheet& get_grid_sheet(Name name, Image& image, Vec2 frame_size);
    void invalidate_layout(Image& image);
    void queue_definition(Name name, Image& image);

    Atlas atlas_;
    std::size_t page_budget_ = 8;
    bool was_just_evicted_ = false;
    std::uint64_t eviction_count_ = 0;
    std::uint64_t layout_revision_ = 0;
    TextureId next_standalone_texture_ = first_standalone_texture;
    std::vector<TextureDefinition> definitions_;
    std::unordered_map<Name, Image> images_;
    std::unordered_map<Name, SpriteSheet> defined_sheets_;
    std::array<std::optional<CachedFrame>, 1 << frame_cache_bits> frame_cache_;
    TextCache text_cache_{atlas_};
    ShapeCache shape_cache_;
    ShaderCache shader_cache_;
};

}  // namespace pinwheel
