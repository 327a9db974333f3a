#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace pinwheel {

/// Returns `text` with each `{name}` replaced by `get_value(name)`, and `{{` and `}}` by one brace. A name has only
/// letters, digits and underscores. Any other brace is literal.
std::string replace_placeholders(std::string_view text, const std::function<std::string(std::string_view)>& get_value);

}  // namespace pinwheel
