#include "graphics/text/text_cache.hpp"
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string_view>
#include <unordered_map>
#include <utility>
#include "graphics/text/text_layout.hpp"

namespace pinwheel {
namespace {

/// Glyphs for larger text are magnified.
constexpr float max_raster_size = 256;

/// Everything that a layout depends on. Lengths are compared as bits, so that a NaN equals itself.
struct LayoutKey {
    std::string_view text;
    Name font;
    Name language;
    std::array<std::uint32_t, 3> lengths{};
    int screen_size = 0;
    TextDirection direction = TextDirection::automatic;

    bool operator==(const LayoutKey&) const = default;
};

struct LayoutKeyHash {
    std::size_t operator()(const LayoutKey& key) const {
        std::size_t hash = std::hash<std::string_view>{}(key.text) ^ std::hash<Name>{}(key.font);
        for (const std::uint32_t length : key.lengths) {
            hash = hash * 31 + length;
        }
        return hash * 31 + static_cast<std::size_t>(key.screen_size);
    }
};

struct CachedLayout {
    std::vector<char> text;  // The storage of its key's `text`, whose address a move preserves.
    TextLayout layout;

    [[nodiscard]] std::size_t get_byte_count() const {
        constexpr std::size_t allocation_overhead = 96;
        return sizeof(LayoutKey) + sizeof(CachedLayout) + allocation_overhead + text.size() +
               std::span{layout.glyphs}.size_bytes() + std::span{layout.lines}.size_bytes();
    }
};

struct LayoutGeneration {
    std::unordered_map<LayoutKey, CachedLayout, LayoutKeyHash> layouts;
    std::size_t byte_count = 0;
};

}  // namespace

struct TextCache::Impl {
    explicit Impl(Atlas& atlas) : glyph_cache{atlas} {}

    FontSet fonts;
    GlyphCache glyph_cache;
    TextLayoutBuilder builder{fonts, glyph_cache};
    LayoutGeneration newer;
    LayoutGeneration older;
    std::size_t miss_count = 0;
};

TextCache::TextCache(Atlas& atlas) : impl_{std::make_unique<Impl>(atlas)} {}

TextCache::~TextCache() = default;

void TextCache::set_fonts(Name default_font, std::vector<Name> fallback_fonts) {
    impl_->fonts.set_fonts(default_font, std::move(fallback_fonts));
    impl_->newer = {};
    impl_->older = {};
}

const TextLayout& TextCache::get_layout(std::string_view text, const TextStyle& style, float pixel_size) {
    Impl& impl = *impl_;
    LayoutKey key{
        text,
        style.font,
        style.language,
        std::bit_cast<std::array<std::uint32_t, 3>>(std::array{style.size, style.wrap, get_outline_width(style)}),
        0,
        style.direction};
    // The built-in font has one raster size, so its layouts stay valid while a camera zooms.
    if (!style.font.empty() || !impl.fonts.uses_only_builtin_font()) {
        const float screen_size = style.size / pixel_size;
        key.screen_size = screen_size > 1 ? static_cast<int>(std::lround(std::min(screen_size, max_raster_size))) : 1;
    }
    if (const auto found = impl.newer.layouts.find(key); found != impl.newer.layouts.end()) {
        return found->second.layout;
    }
    CachedLayout entry;
    if (auto node = impl.older.layouts.extract(key)) {
        entry = std::move(node.mapped());
        impl.older.byte_count -= entry.get_byte_count();
    } else {
        entry = {{text.begin(), text.end()}, impl.builder.build_layout(text, style, key.screen_size)};
        ++impl.miss_count;
    }
    if (impl.newer.byte_count >= generation_bytes) {
        impl.older = std::exchange(impl.newer, {});
    }
    impl.newer.byte_count += entry.get_byte_count();
    key.text = {entry.text.data(), entry.text.size()};
    return impl.newer.layouts.emplace(key, std::move(entry)).first->second.layout;
}

void TextCache::clear() {
    impl_->newer = {};
    impl_->older = {};
    impl_->glyph_cache.clear();
}

std::size_t TextCache::get_miss_count() const {
    return impl_->miss_count;
}

std::size_t TextCache::get_layout_bytes() const {
    return impl_->newer.byte_count + impl_->older.byte_count;
}

}  // namespace pinwheel
