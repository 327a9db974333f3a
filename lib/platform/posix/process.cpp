#include "platform/process.hpp"
#include <fcntl.h>
#include <unistd.h>
#include <algorithm>
#include <cctype>

namespace pinwheel {

long get_process_id() {
    return getpid();
}

std::filesystem::path get_executable_path() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

void reserve_standard_streams() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            // open returns the lowest free descriptor, which is this one.
            std::ignore = open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

std::string quote_shell_argument(const std::string& argument) {
    const auto is_literal = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || std::string_view{"-_./"}.contains(c);
    };
    if (!argument.empty() && std::ranges::all_of(argument, is_literal)) {
        return argument;
    }
    std::string quoted = "'";
    for (const char c : argument) {
        quoted += c == '\'' ? std::string_view{R"('\'')"} : std::string_view{&c, 1};
    }
    return quoted + "'";
}

}  // namespace pinwheel
