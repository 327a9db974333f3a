#pragma once

#include <format>
#include <string>
#include <string_view>

namespace pinwheel {

/// std::vformat, compiled once. Calling it directly would add several seconds to the build of each file.
std::string vformat_text(std::string_view format, std::format_args arguments);

/// std::format for the library's own sources.
template <class... Args>
std::string format_text(std::format_string<const Args&...> format, const Args&... arguments) {
    return vformat_text(format.get(), std::make_format_args(arguments...));
}

/// Writes `line` and a newline to standard error. A failed write is ignored, as it cannot be reported.
void print_error_line(std::string_view line) noexcept;

}  // namespace pinwheel
