#include <freetype/freetype.h>
#include <freetype/ftbitmap.h>
#include <hb-ft.h>
#include <hb.h>
#include <algorithm>
#include <cmath>
#include <pinwheel/assets/assets.hpp>
#include <pinwheel/core/error.hpp>
#include <unordered_map>
#include "core/format.hpp"
#include "graphics/text/font.hpp"
#include "graphics/text/glyph_filters.hpp"

namespace pinwheel {
namespace {

/// Releases an object of a C library by calling `release`.
template <class Object, auto release>
struct HandleDeleter {
    void operator()(Object* object) const { release(object); }
};
template <class Object, auto release>
using LibraryHandle = std::unique_ptr<Object, HandleDeleter<Object, release>>;

/// Set in a glyph id to hint it only vertically. Horizontal hinting would break joins and displace marks.
constexpr std::uint32_t light_hinting_flag = 1U << 31;

/// FreeType and HarfBuzz give lengths in 26.6 fixed point.
float round_to_pixels(long length) {
    return std::round(static_cast<float>(length) / 64);
}

/// Reduces `kerning` at small sizes as FreeType does, because rounding it to whole pixels would make letters touch.
long get_hinted_kerning(hb_position_t kerning, int raster_size) {
    constexpr int min_full_kerning_size = 25;
    return FT_MulDiv(kerning, std::min(raster_size, min_full_kerning_size), min_full_kerning_size);
}

Pixels convert_color_bitmap(const FT_Bitmap& bitmap) {
    Pixels pixels{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
    for (int y = 0; y < pixels.height(); ++y) {
        const unsigned char* bgra = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
        for (int x = 0; x < pixels.width(); ++x, bgra += 4) {
            const auto unpremultiply = [alpha = bgra[3]](int value) {
                return static_cast<std::uint8_t>(alpha == 0 ? 0 : std::min(255, value * 255 / alpha));
            };
            pixels.at(x, y) = {unpremultiply(bgra[2]), unpremultiply(bgra[1]), unpremultiply(bgra[0]), bgra[3]};
        }
    }
    return pixels;
}

/// Converts a bitmap of 1, 2, 4 or 8 bits a pixel.
Pixels convert_coverage_bitmap(FT_Library library, const FT_Bitmap& bitmap) {
    Pixels pixels{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
    FT_Bitmap levels;
    FT_Bitmap_Init(&levels);
    if (FT_Bitmap_Convert(library, &bitmap, &levels, 1) == 0 && levels.num_grays > 1) {
        for (int y = 0; y < pixels.height(); ++y) {
            for (int x = 0; x < pixels.width(); ++x) {
                const int level = levels.buffer[std::ptrdiff_t{y} * levels.pitch + x];
                pixels.at(x, y) = {255, 255, 255, static_cast<std::uint8_t>(level * 255 / (levels.num_grays - 1))};
            }
        }
    }
    FT_Bitmap_Done(library, &levels);
    return pixels;
}

/// Shapes with HarfBuzz and rasterizes with FreeType. Glyphs lie on whole pixels, which keeps hinted stems sharp.
class OpenTypeFont final : public Font {
public:
    explicit OpenTypeFont(Name name) : name_{name} {
        const std::string_view bytes = asset(name.text());
        FT_Library library = nullptr;
        if (const FT_Error error = FT_Init_FreeType(&library); error != 0) {
            throw Error{format_text("cannot read the font \"{}\": FT_Init_FreeType returned {}", name.text(), error)};
        }
        library_.reset(library);
        FT_Face face = nullptr;
        FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()), static_cast<FT_Long>(bytes.size()),
                           0, &face);
        face_.reset(face);
        if (face == nullptr || !FT_IS_SFNT(face) || (!FT_IS_SCALABLE(face) && !FT_HAS_FIXED_SIZES(face))) {
            throw Error{
                format_text("cannot read the font \"{}\": it is damaged, or is not a TTF or OTF file", name.text())};
        }
        const LibraryHandle<hb_face_t, hb_face_destroy> tables{hb_ft_face_create_referenced(face)};
        shaper_.reset(hb_font_create(tables.get()));
    }

    [[nodiscard]] bool is_builtin() const override { return false; }
    [[nodiscard]] bool has_color_glyphs() const override { return FT_HAS_COLOR(face_); }
    [[nodiscard]] bool has_character(CodePoint character) const override {
        hb_codepoint_t glyph = 0;
        return hb_font_get_nominal_glyph(shaper_.get(), character, &glyph) != 0;
    }
    [[nodiscard]] int get_raster_size(int screen_size) const override { return screen_size; }

    void shape_run(const TextRun& run, int raster_size, std::vector<ShapedGlyph>& glyphs) override {
        const hb_script_t script = run.script == 0 ? HB_SCRIPT_COMMON : hb_script_from_iso15924_tag(run.script);
        hb_buffer_t* buffer = buffer_.get();
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_utf32(buffer, run.paragraph.data(), static_cast<int>(run.paragraph.size()),
                            static_cast<unsigned>(run.begin), static_cast<int>(run.end - run.begin));
        hb_buffer_set_direction(buffer, run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer, script);
        hb_buffer_set_language(buffer, hb_language_from_string(run.language.text().c_str(), -1));
        hb_font_set_scale(shaper_.get(), raster_size * 64, raster_size * 64);
        hb_shape(shaper_.get(), buffer, nullptr, 0);

        const bool is_fully_hinted =
            FT_IS_SCALABLE(face_) && (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_LATIN ||
                                      script == HB_SCRIPT_GREEK || script == HB_SCRIPT_CYRILLIC);
        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
        const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
        for (unsigned index = 0; index < count; ++index) {
            const hb_codepoint_t id = infos[index].codepoint;
            const hb_glyph_position_t& position = positions[index];
            float advance = round_to_pixels(position.x_advance);
            if (is_fully_hinted && position.x_advance != 0) {
                const hb_position_t kerning = position.x_advance - hb_font_get_glyph_h_advance(shaper_.get(), id);
                advance =
                    get_hinted_advance(id, raster_size) + round_to_pixels(get_hinted_kerning(kerning, raster_size));
            }
            glyphs.push_back({is_fully_hinted ? id : id | light_hinting_flag,
                              infos[index].cluster,
                              {round_to_pixels(position.x_offset), -round_to_pixels(position.y_offset)},
                              advance});
        }
    }

    GlyphImage rasterize_glyph(std::uint32_t id, int raster_size) override {
        FT_GlyphSlot slot = load_glyph(id, raster_size);
        if (slot == nullptr || FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
            return {};
        }
        const bool has_color = slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
        GlyphImage image{
            has_color ? convert_color_bitmap(slot->bitmap) : convert_coverage_bitmap(library_.get(), slot->bitmap),
            {static_cast<float>(slot->bitmap_left), -static_cast<float>(slot->bitmap_top)},
            has_color};
        if (const int strike_size = face_->size->metrics.y_ppem; strike_size > 0 && strike_size != raster_size) {
            return scale_glyph(image, static_cast<float>(raster_size) / static_cast<float>(strike_size));
        }
        return image;
    }

private:
    /// Returns null if the font has no data for the glyph, as a bitmap font has none for a space.
    FT_GlyphSlot load_glyph(std::uint32_t id, int raster_size) {
        if (raster_size != selected_size_) {
            select_size(raster_size);
        }
        const FT_Int32 target = (id & light_hinting_flag) != 0 ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_NORMAL;
        const FT_Error error =
            FT_Load_Glyph(face_.get(), id & ~light_hinting_flag, FT_LOAD_FORCE_AUTOHINT | FT_LOAD_COLOR | target);
        return error == 0 ? face_->glyph : nullptr;
    }

    void select_size(int raster_size) {
        FT_Error error = 0;
        if (FT_IS_SCALABLE(face_)) {
            error = FT_Set_Pixel_Sizes(face_.get(), 0, static_cast<FT_UInt>(raster_size));
        } else {
            // The smallest strike that needs no magnification, or else the largest.
            const std::span strikes{face_->available_sizes, static_cast<std::size_t>(face_->num_fixed_sizes)};
            const auto best = std::ranges::min_element(strikes, {}, [&](const FT_Bitmap_Size& strike) {
                const FT_Pos excess = strike.y_ppem - FT_Pos{raster_size} * 64;
                return std::pair{excess < 0, std::abs(excess)};
            });
            error = FT_Select_Size(face_.get(), static_cast<FT_Int>(best - strikes.begin()));
        }
        if (error != 0) {
            throw Error{format_text("cannot scale the font \"{}\" to {} pixels: FreeType error {}", name_.text(),
                                    raster_size, error)};
        }
        selected_size_ = raster_size;
    }

    float get_hinted_advance(std::uint32_t id, int raster_size) {
        constexpr std::size_t max_entry_count = 1 << 16;
        const std::uint64_t key = static_cast<std::uint64_t>(raster_size) << 32 | id;
        if (const auto found = hinted_advances_.find(key); found != hinted_advances_.end()) {
            return found->second;
        }
        if (hinted_advances_.size() >= max_entry_count) {
            hinted_advances_.clear();
        }
        const FT_GlyphSlotRec* slot = load_glyph(id, raster_size);
        return hinted_advances_[key] = slot != nullptr ? round_to_pixels(slot->metrics.horiAdvance) : 0;
    }

    Name name_;
    LibraryHandle<FT_LibraryRec_, FT_Done_FreeType> library_;
    LibraryHandle<FT_FaceRec, FT_Done_Face> face_;
    LibraryHandle<hb_font_t, hb_font_destroy> shaper_;
    LibraryHandle<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
    int selected_size_ = 0;
    std::unordered_map<std::uint64_t, float> hinted_advances_;
};

}  // namespace

std::unique_ptr<Font> load_opentype_font(Name name) {
    return std::make_unique<OpenTypeFont>(name);
}

}  // namespace pinwheel
