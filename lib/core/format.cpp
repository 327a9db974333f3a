#include "core/format.hpp"
#include <cstdio>

namespace pinwheel {

std::string vformat_text(std::string_view format, std::format_args arguments) {
    return std::vformat(format, arguments);
}

void print_error_line(std::string_view line) noexcept {
    std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

}  // namespace pinwheel
