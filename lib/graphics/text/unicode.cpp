#include "graphics/text/unicode.hpp"
#include <hb.h>

namespace pinwheel::unicode {
namespace {

hb_unicode_general_category_t get_category(CodePoint character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

}  // namespace

bool is_default_ignorable(CodePoint character) {
    if (character < 0x900) {  // The other format controls in this range are visible Arabic and Syriac signs.
        return character == soft_hyphen || character == 0x34F || character == 0x61C;
    }
    const bool is_variation_selector =
        (character >= 0xFE00 && character <= 0xFE0F) || (character >= 0xE0100 && character <= 0xE01EF);
    return is_variation_selector || get_category(character) == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

bool continues_grapheme(CodePoint previous, CodePoint character) {
    if (character < 0x300) {
        return false;
    }
    const hb_unicode_general_category_t category = get_category(character);
    const bool is_mark = category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
    const bool is_skin_tone = character >= 0x1F3FB && character <= 0x1F3FF;
    const bool is_tag = character >= 0xE0020 && character <= 0xE007F;
    return is_mark || is_skin_tone || is_tag || character == zero_width_joiner ||
           (previous == zero_width_joiner && category == HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL);
}

std::uint32_t get_script(CodePoint character) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    const bool is_shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return is_shared ? 0 : hb_script_to_iso15924_tag(script);
}

CodePoint get_mirrored(CodePoint character) {
    return hb_unicode_mirroring(hb_unicode_funcs_get_default(), character);
}

std::optional<CodePoint> compose(CodePoint base, CodePoint mark) {
    CodePoint composed = 0;
    if (hb_unicode_compose(hb_unicode_funcs_get_default(), base, mark, &composed) == 0) {
        return {};
    }
    return composed;
}

std::optional<std::pair<CodePoint, CodePoint>> decompose(CodePoint character) {
    std::pair<CodePoint, CodePoint> parts;
    if (hb_unicode_decompose(hb_unicode_funcs_get_default(), character, &parts.first, &parts.second) == 0) {
        return {};
    }
    return parts;
}

}  // namespace pinwheel::unicode
