#pragma once

#include <memory>
#include <pinwheel/graphics/text_style.hpp>
#include <string_view>
#include <vector>

namespace pinwheel {

class Atlas;
struct TextLayout;

/// Owns the fonts, their glyphs in the atlas, and the layouts of recently used texts.
class TextCache {
public:
    /// Layouts are kept in two generations of about this many bytes. When the newer is full, the older is freed.
    static constexpr std::size_t generation_bytes = std::size_t{8} << 20;

    explicit TextCache(Atlas& atlas);
    TextCache(const TextCache&) = delete;
    TextCache& operator=(const TextCache&) = delete;
    ~TextCache();

    /// Sets the font of styles that name none, and the fonts to try for characters that a style's font lacks.
    void set_fonts(Name default_font, std::vector<Name> fallback_fonts);
    /// Returns the layout of `text`, which is valid until the next call. `pixel_size` is the width of a screen pixel,
    /// and `style.size` must be above 0. Throws `Error` if a font cannot be loaded.
    const TextLayout& get_layout(std::string_view text, const TextStyle& style, float pixel_size);
    /// Discards every glyph and layout. Call it when the atlas is cleared.
    void clear();

    /// The number of layouts computed so far, which excludes cache hits.
    [[nodiscard]] std::size_t get_miss_count() const;
    /// The estimated size of the cached layouts.
    [[nodiscard]] std::size_t get_layout_bytes() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace pinwheel
