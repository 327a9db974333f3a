#include "views/translation/placeholders.hpp"
#include <algorithm>

namespace pinwheel {
namespace {

/// Non-ASCII bytes are included, so that a placeholder that was translated by mistake is reported.
bool is_placeholder_name_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
}

}  // namespace

std::string replace_placeholders(std::string_view text, const std::function<std::string(std::string_view)>& get_value) {
    std::string result;
    while (!text.empty()) {
        if (text.front() == '{') {
            const std::string_view name{text.begin() + 1,
                                        std::find_if_not(text.begin() + 1, text.end(), is_placeholder_name_byte)};
            if (!name.empty() && text.substr(name.size() + 1).starts_with('}')) {
                result += get_value(name);
                text.remove_prefix(name.size() + 2);
                continue;
            }
        }
        result += text.front();
        text.remove_prefix(text.starts_with("{{") || text.starts_with("}}") ? 2 : 1);
    }
    return result;
}

}  // namespace pinwheel
