#include "graphics/text/text_layout.hpp"
#include <algorithm>
#include <limits>
#include <pinwheel/assets/assets.hpp>
#include <random>
#include <set>
#include "graphics/text/text_cache.hpp"
#include "support/check.hpp"
#include "test_fonts.hpp"

namespace {

using Offsets = std::vector<std::uint32_t>;
using Lines = std::vector<std::string>;

struct LayoutFixture {
    LayoutFixture() { cache.set_fonts(find_system_font("NotoSans-Regular.ttf"), find_fallback_fonts()); }

    pw::TextLayout lay_out(std::string_view text, const pw::TextStyle& style = {.size = 32}) {
        return cache.get_layout(text, style, 1);
    }
    /// The byte offset of each visible glyph, from left to right.
    Offsets get_visual_offsets(std::string_view text, const pw::TextStyle& style = {.size = 32}) {
        Offsets offsets;
        for (const auto& glyph : lay_out(text, style).glyphs) {
            offsets.push_back(glyph.byte_offset);
        }
        return offsets;
    }
    /// `text`, split before the first visible character of each line.
    Lines split_into_lines(const std::string& text, const pw::TextStyle& style) {
        const pw::TextLayout layout = lay_out(text, style);
        Lines lines;
        std::size_t begin = 0;
        for (const pw::TextLayout::Line& line : layout.lines) {
            std::size_t end = text.size();
            for (const auto& glyph : std::span{layout.glyphs}.subspan(line.end)) {
                end = std::min<std::size_t>(end, glyph.byte_offset);
            }
            lines.push_back(text.substr(begin, end - begin));
            begin = end;
        }
        return lines;
    }

    pw::Atlas atlas;
    pw::TextCache cache{atlas};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(text_layout_test, LayoutFixture)

BOOST_AUTO_TEST_CASE(kerning_is_read_from_the_gpos_table) {
    static std::string bytes{pw::asset(find_system_font("DejaVuSans.ttf").text())};
    bytes.replace(bytes.find("kern"), 4, "kerm");  // The first match is in the table directory.
    pw::embed_asset("gpos_only.ttf", bytes);
    const pw::TextStyle style{.size = 64, .font = "gpos_only.ttf"};
    BOOST_TEST(lay_out("To", style).width - lay_out("T", style).width - lay_out("o", style).width < -5);
}

BOOST_AUTO_TEST_CASE(combining_mark_lies_above_its_base) {
    BOOST_TEST(lay_out("E\u0301").glyphs.at(0).fill == lay_out("É").glyphs.at(0).fill);
    const pw::TextLayout layout = lay_out("Q\u0301");  // It has no precomposed form.
    BOOST_TEST(layout.width == lay_out("Q").width);
    const auto& mark = layout.glyphs.at(1);
    BOOST_TEST(mark.origin.y + mark.fill->offset.y + mark.fill->region.area.height <= layout.glyphs[0].fill->offset.y);
}

BOOST_AUTO_TEST_CASE(arabic_letters_take_their_joining_forms) {
    const pw::TextLayout joined = lay_out("ععع");
    BOOST_TEST_REQUIRE(joined.glyphs.size() == 3U);
    std::set forms{lay_out("ع").glyphs.at(0).fill};
    for (const auto& glyph : joined.glyphs) {
        forms.insert(glyph.fill);
    }
    BOOST_TEST(forms.size() == 4U);
    BOOST_TEST((get_visual_offsets("ععع") == Offsets{4, 2, 0}));
}

BOOST_AUTO_TEST_CASE(devanagari_reorders_vowel_signs_and_forms_conjuncts) {
    BOOST_TEST(lay_out("कि").glyphs.at(1).fill == lay_out("क").glyphs.at(0).fill);
    BOOST_TEST(lay_out("क्ष").glyphs.size() == 1U);
}

BOOST_AUTO_TEST_CASE(runs_are_ordered_by_the_base_direction) {
    BOOST_TEST((get_visual_offsets("ab אב 12") == Offsets{0, 1, 8, 9, 5, 3}));
    BOOST_TEST((get_visual_offsets("אב ab!") == Offsets{7, 5, 6, 2, 0}));
    BOOST_TEST(
        (get_visual_offsets("אב ab!", {.direction = pw::TextDirection::left_to_right}) == Offsets{2, 0, 5, 6, 7}));
    BOOST_TEST((get_visual_offsets("ab!", {.direction = pw::TextDirection::right_to_left}) == Offsets{2, 0, 1}));
    // The closing bracket is leftmost, and mirrored.
    BOOST_TEST(lay_out("א(ב)").glyphs.at(0).fill == lay_out("(").glyphs.at(0).fill);
}

BOOST_AUTO_TEST_CASE(lone_carriage_return_does_not_end_an_isolate) {
    cache.set_fonts({}, {});
    BOOST_TEST((get_visual_offsets("\u2067א\rב\u2066c\u2069\u2069d") == Offsets{11, 6, 5, 3, 18}));
}

BOOST_AUTO_TEST_CASE(right_to_left_text_wraps_in_logical_order) {
    const pw::TextStyle style{.size = 32, .wrap = lay_out("אב גד").width};
    BOOST_TEST((get_visual_offsets("אב גד ab!", style) == Offsets{7, 5, 2, 0, 12, 10, 11}));
}

BOOST_AUTO_TEST_CASE(five_languages_break_only_at_opportunities_at_every_width) {
    const std::size_t glyph_count = lay_out(multilingual_text).glyphs.size();
    const std::size_t japanese_offset = multilingual_text.find("こ");
    for (int wrap = 140; wrap < 900; wrap += 7) {
        const pw::TextStyle style{.size = 32, .wrap = static_cast<float>(wrap)};
        BOOST_TEST(lay_out(multilingual_text, style).width <= style.wrap);
        BOOST_TEST(lay_out(multilingual_text, style).glyphs.size() == glyph_count);
        std::size_t end = 0;
        for (const std::string& line : split_into_lines(multilingual_text, style)) {
            end += line.size();
            BOOST_TEST((line.ends_with(' ') || end > japanese_offset), line);
            BOOST_TEST(!line.ends_with("「"), line);
            for (const char* forbidden_start : {"。", "、", "」", "ょ", "ー"}) {
                BOOST_TEST(!line.starts_with(forbidden_start), line);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(ideographs_fill_a_line_and_keep_their_punctuation) {
    cache.set_fonts({}, {});
    BOOST_TEST((split_into_lines("一二三四。", {.wrap = 48}) == Lines{"一二三", "四。"}));
    BOOST_TEST((split_into_lines("HP 一二三四", {.wrap = 60}) == Lines{"HP 一二", "三四"}));
}

BOOST_AUTO_TEST_CASE(soft_hyphen_is_visible_only_at_a_break) {
    cache.set_fonts({}, {});
    const std::string word = "Ge\u00ADwinn\u00ADspiel";
    BOOST_TEST(lay_out(word, {}).width == 11 * 12);
    BOOST_TEST(lay_out(word, {.wrap = 7 * 12}).glyphs.at(6).fill == lay_out("-", {}).glyphs.at(0).fill);
    BOOST_TEST(lay_out(word, {.wrap = 6 * 12}).lines.at(0).width == 3 * 12);  // "Gewinn" leaves no room for a hyphen.
}

BOOST_AUTO_TEST_CASE(ascii_in_the_built_in_font_breaks_only_at_spaces) {
    cache.set_fonts({}, {});
    BOOST_TEST((split_into_lines("go AB-CD/E", {.wrap = 8 * 12}) == Lines{"go ", "AB-CD/E"}));
}

BOOST_AUTO_TEST_CASE(narrow_wrap_keeps_grapheme_clusters_whole) {
    BOOST_TEST(
        (split_into_lines("Q\u0301किx👩‍🚀", {.wrap = 1}) == Lines{"Q\u0301", "कि", "x", "👩‍🚀"}));
}

BOOST_AUTO_TEST_CASE(emoji_sequence_is_one_color_glyph_at_the_text_size) {
    for (const char* emoji : {"😀", "👩‍🚀", "🇯🇵", "👍🏽", "1\uFE0F\u20E3"}) {
        const pw::TextLayout layout = lay_out(emoji);
        BOOST_TEST_REQUIRE(layout.glyphs.size() == 1U, emoji);
        BOOST_TEST(layout.glyphs[0].fill->has_color);
        BOOST_TEST(std::abs(layout.glyphs[0].fill->region.area.width - 40) <= 1);
    }
    BOOST_TEST(!lay_out("1").glyphs.at(0).fill->has_color);
}

BOOST_AUTO_TEST_CASE(invalid_fallback_font_is_reported_by_name_when_first_needed) {
    pw::embed_asset("damaged.ttf", "not a font");
    cache.set_fonts({}, {"damaged.ttf"});
    BOOST_TEST(lay_out("Hügel").glyphs.size() == 5U);
    BOOST_TEST(contains(error_of([&] { lay_out("世"); }), "font \"damaged.ttf\": it is damaged"));
}

BOOST_AUTO_TEST_CASE(repeated_text_is_shaped_once_and_the_cache_is_bounded) {
    const pw::TextStyle nan_style{.wrap = std::numeric_limits<float>::quiet_NaN()};
    constexpr std::size_t frame_count = 700;
    cache.set_fonts({}, find_fallback_fonts());
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        cache.get_layout(multilingual_text, nan_style, 1);
        cache.get_layout(std::to_string(frame) + std::string(1000, 'x'), {}, 1);
    }
    BOOST_TEST(cache.get_miss_count() == frame_count + 1);
    BOOST_TEST(cache.get_layout_bytes() < 2 * pw::TextCache::generation_bytes + 100'000);
    cache.get_layout("0" + std::string(1000, 'x'), {}, 1);
    BOOST_TEST(cache.get_miss_count() == frame_count + 2);
}

BOOST_AUTO_TEST_CASE(arbitrary_text_keeps_its_glyph_count_when_wrapped) {
    const Lines pieces{"a",      " ",      "\t",     "\n",     "\r",     "\xFF",   "\xE3\x81", "ع",      "א",
                       "(",      ")",      "1",      "क",      "्",       "ि",      "世",       "。",     "😀",
                       "\u0301", "\u200D", "\u202E", "\u202C", "\u2067", "\u2069", "\uFE0F",   "\u2028", {'\0'}};
    std::mt19937 random{1};
    for (int iteration = 0; iteration < 1000; ++iteration) {
        if (iteration == 500) {
            cache.set_fonts({}, find_fallback_fonts());
        }
        std::string text;
        for (auto remaining = random() % 16; remaining > 0; --remaining) {
            text += pieces[random() % pieces.size()];
        }
        const pw::TextStyle wrapped{.wrap = static_cast<float>(1 + random() % 60)};
        BOOST_TEST(lay_out(text, wrapped).glyphs.size() == lay_out(text, {}).glyphs.size(), text);
    }
}

BOOST_AUTO_TEST_SUITE_END()
