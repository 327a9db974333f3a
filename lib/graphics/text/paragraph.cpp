#include "graphics/text/paragraph.hpp"
#include <fribidi.h>
#include <linebreak.h>
#include <algorithm>
#include <boost/locale/utf.hpp>
#include <new>
#include <numeric>
#include <utility>
#include "graphics/text/unicode.hpp"

namespace pinwheel {
namespace {

/// Returns the code point of `text` at the byte `offset`, and advances `offset` past it.
CodePoint decode_code_point(std::string_view text, std::size_t& offset) {
    namespace utf = boost::locale::utf;
    const char* next = text.data() + offset;
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.data() + text.size());
    const bool is_valid = code != utf::illegal && code != utf::incomplete;
    offset = is_valid ? static_cast<std::size_t>(next - text.data()) : offset + 1;
    return is_valid ? code : 0xFFFD;
}

/// Whether `character` is a small kana or a prolonged sound mark. By default UAX #14 lets neither start a line, but
/// libunibreak does, and its version 1 has no strict mode.
bool is_conditional_japanese_starter(CodePoint character) {
    constexpr std::u32string_view full_width_starters = U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー";
    return full_width_starters.contains(static_cast<char32_t>(character)) ||
           (character >= 0x31F0 && character <= 0x31FF) || (character >= 0xFF67 && character <= 0xFF70);
}

}  // namespace

std::optional<std::size_t> Paragraph::decode(std::string_view text, std::size_t offset) {
    characters_.clear();
    byte_offsets_.clear();
    max_character_ = 0;
    while (offset < text.size()) {
        const auto byte_offset = static_cast<std::uint32_t>(offset);
        const CodePoint character = decode_code_point(text, offset);
        if (character == '\n' || character == 0x85 || character == 0x2028 || character == 0x2029) {
            return offset;
        }
        if (character != '\r' || !text.substr(offset).starts_with('\n')) {
            characters_.push_back(character);
            byte_offsets_.push_back(byte_offset);
            max_character_ = std::max(max_character_, character);
        }
    }
    return {};
}

void Paragraph::shape(FontSet& fonts, Font& primary_font, const TextStyle& style, int screen_size) {
    const std::size_t count = characters_.size();
    glyphs_.clear();
    clusters_.assign(count, {});
    resolve_levels(style.direction);
    if (count == 0) {
        return;
    }
    if (style.wrap > 0) {
        find_line_breaks(primary_font, style.language);
    }
    std::ranges::replace(characters_, CodePoint{'\t'}, CodePoint{' '});

    TextRun run{.paragraph = characters_, .language = style.language};
    if (primary_font.is_builtin() && max_character_ < 0x80 && bidi_types_.empty()) {
        run.end = count;
        shape_run(primary_font, run, screen_size);
        return;
    }
    Font* run_font = &primary_font;
    for (std::size_t begin = 0, end = 0; begin < count; begin = end) {
        while (++end < count && unicode::continues_grapheme(characters_[end - 1], characters_[end])) {
        }
        Font* font = run_font;
        if (fonts.has_fallback_fonts() && !unicode::is_default_ignorable(characters_[begin])) {
            font = &fonts.select_font(primary_font, run.paragraph.subspan(begin, end - begin));
        }
        const std::uint32_t script = unicode::get_script(characters_[begin]);
        const bool changes_script = script != 0 && run.script != 0 && script != run.script;
        if (begin > 0 && (font != run_font || changes_script || levels_[begin] != levels_[run.begin])) {
            shape_run(*run_font, run, screen_size);
            run.begin = begin;
            run.script = 0;
        }
        run_font = font;
        run.end = end;
        run.script = script != 0 ? script : run.script;
        run.is_right_to_left = levels_[run.begin] % 2 != 0;
    }
    shape_run(*run_font, run, screen_size);
}

bool Paragraph::can_break_after(std::size_t index) const {
    return line_breaks_[index] == LINEBREAK_ALLOWBREAK;
}

std::span<const int> Paragraph::get_visual_order(std::size_t begin, std::size_t end) {
    visual_order_.resize(characters_.size());
    const std::span<int> line = std::span{visual_order_}.subspan(begin, end - begin);
    std::iota(line.begin(), line.end(), static_cast<int>(begin));
    if (!bidi_types_.empty() && !line.empty() &&
        fribidi_reorder_line(0, bidi_types_.data(), static_cast<int>(line.size()), static_cast<int>(begin),
                             base_direction_, levels_.data(), nullptr, visual_order_.data()) == 0) {
        throw std::bad_alloc{};
    }
    return line;
}

void Paragraph::resolve_levels(TextDirection direction) {
    constexpr CodePoint first_right_to_left_character = 0x590;
    levels_.assign(characters_.size(), 0);
    bidi_types_.clear();
    if (characters_.empty() ||
        (max_character_ < first_right_to_left_character && direction != TextDirection::right_to_left)) {
        return;
    }
    const auto count = static_cast<int>(characters_.size());
    bidi_types_.resize(characters_.size());
    bracket_types_.resize(characters_.size());
    base_direction_ = direction == TextDirection::automatic       ? FRIBIDI_PAR_ON
                      : direction == TextDirection::left_to_right ? FRIBIDI_PAR_LTR
                                                                  : FRIBIDI_PAR_RTL;
    fribidi_get_bidi_types(characters_.data(), count, bidi_types_.data());
    // FriBidi requires a single paragraph, and version 1.0.8 reads freed memory if a separator lies inside an isolate.
    // The separators that remain here, such as a lone carriage return, are drawn as characters.
    std::ranges::replace(bidi_types_, FriBidiCharType{FRIBIDI_TYPE_BS}, FriBidiCharType{FRIBIDI_TYPE_ON});
    fribidi_get_bracket_types(characters_.data(), count, bidi_types_.data(), bracket_types_.data());
    if (fribidi_get_par_embedding_levels_ex(bidi_types_.data(), bracket_types_.data(), count, &base_direction_,
                                            levels_.data()) == 0) {
        throw std::bad_alloc{};
    }
}

void Paragraph::find_line_breaks(const Font& primary_font, Name language) {
    const std::size_t count = characters_.size();
    line_breaks_.assign(count, LINEBREAK_NOBREAK);
    // ASCII in the monospaced built-in font breaks only at spaces, as in a terminal, which keeps codes and paths whole.
    const bool breaks_only_at_spaces = primary_font.is_builtin() && max_character_ < 0x80;
    if (!breaks_only_at_spaces) {
        [[maybe_unused]] static const bool is_initialized = (init_linebreak(), true);
        set_linebreaks_utf32(characters_.data(), count, language.empty() ? nullptr : language.text().c_str(),
                             line_breaks_.data());
        for (std::size_t index = 1; index < count; ++index) {
            if (is_conditional_japanese_starter(characters_[index]) && characters_[index - 1] != ' ') {
                line_breaks_[index - 1] = LINEBREAK_NOBREAK;
            }
        }
    }
    // UAX #14 allows a break only after the last of several spaces. Any of them may be the one that overflows.
    for (std::size_t index = count; index-- > 0;) {
        if (characters_[index] == ' ' && (breaks_only_at_spaces || index + 1 == count ||
                                          (characters_[index + 1] == ' ' && can_break_after(index + 1)))) {
            line_breaks_[index] = LINEBREAK_ALLOWBREAK;
        }
    }
}

void Paragraph::shape_run(Font& font, const TextRun& run, int screen_size) {
    const std::size_t first_glyph = glyphs_.size();
    font.shape_run(run, font.get_raster_size(screen_size), glyphs_);
    for (std::size_t index = first_glyph; index < glyphs_.size(); ++index) {
        Cluster& cluster = clusters_[glyphs_[index].cluster];
        if (cluster.glyph_count++ == 0) {
            cluster.first_glyph = static_cast<std::uint32_t>(index);
        }
    }
    // The shaper may remove every glyph of the first characters, which still need a cluster.
    for (std::size_t index = run.end, end = run.end; index-- > run.begin;) {
        if (Cluster& cluster = clusters_[index]; cluster.glyph_count > 0 || index == run.begin) {
            cluster.font = &font;
            cluster.end = static_cast<std::uint32_t>(std::exchange(end, index));
        }
    }
}

}  // namespace pinwheel
