#include "platform/files.hpp"
#include <algorithm>
#include <array>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "platform/native_file.hpp"
#include "platform/output_file.hpp"

namespace pinwheel {

std::string read_file(const std::string& path, std::size_t limit) {
    NativeFile file = NativeFile::open_for_reading(path);
    const auto check_size = [&](std::uint64_t size) {
        if (size > limit) {
            throw Error{format_text("{} is larger than the limit of {} bytes", path, limit)};
        }
    };
    const std::uint64_t expected_size = file.get_size().value_or(0);
    check_size(expected_size);
    std::string content;
    content.reserve(expected_size);
    std::array<char, 1 << 16> block;
    while (const std::size_t size = file.read(block)) {
        content.append(block.data(), size);
        check_size(content.size());
    }
    return content;
}

void write_file(const std::string& path, std::string_view content) {
    write_output(path, {.name = "file", .replaces_any_file = true}, content);
}

std::vector<std::string> read_lines(const std::string& path, std::size_t limit) {
    return split_lines(read_file(path, limit), path);
}

std::vector<std::string> split_lines(std::string_view content, const std::string& path) {
    if (content.contains('\0')) {
        throw Error{format_text("{} is not UTF-8 text; save it again as UTF-8", path)};
    }
    std::string_view remaining = content;
    remaining.remove_prefix(remaining.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::vector<std::string> lines;
    while (!remaining.empty()) {
        if (constexpr std::size_t max_line_count = 4'000'000; lines.size() == max_line_count) {
            throw Error{format_text("{} has more than the limit of {} lines", path, max_line_count)};
        }
        const auto end = std::ranges::find_if(remaining, [](char c) { return c == '\n' || c == '\r'; });
        remaining.remove_prefix(lines.emplace_back(remaining.begin(), end).size());
        remaining.remove_prefix(remaining.starts_with("\r\n") ? 2 : remaining.empty() ? 0 : 1);
    }
    return lines;
}

}  // namespace pinwheel
