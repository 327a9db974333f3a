#pragma once

#include <unordered_map>
#include "graphics/atlas.hpp"
#include "graphics/text/font.hpp"

namespace pinwheel {

/// A glyph in the atlas. A blank one has an empty `region`.
struct Glyph {
    AtlasRegion region{};
    Vec2 offset{};
    bool has_color = false;
};

/// Packs each glyph into the atlas on first use.
class GlyphCache {
public:
    explicit GlyphCache(Atlas& atlas) : atlas_{atlas} {}

    /// The glyph `id`, or its silhouette grown by `outline_radius` pixels if that is above 0. Valid until `clear`.
    const Glyph& get_glyph(Font& font, int raster_size, std::uint32_t id, float outline_radius = 0);
    void clear() { glyphs_.clear(); }

private:
    struct Key {
        const Font* font = nullptr;
        std::uint32_t id = 0;
        std::uint16_t raster_size = 0;
        std::uint16_t outline_quarter_pixels = 0;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const noexcept {
            return std::hash<const Font*>{}(key.font) + key.id + (std::size_t{key.raster_size} << 21) +
                   std::size_t{key.outline_quarter_pixels} * 0x9E37'79B9;
        }
    };

    Atlas& atlas_;
    std::unordered_map<Key, Glyph, KeyHash> glyphs_;
};

}  // namespace pinwheel
