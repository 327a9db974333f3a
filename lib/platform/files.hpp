#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace pinwheel {

/// Returns the content of the file at `path`. Throws `Error` if it cannot be read or has more than `limit` bytes.
std::string read_file(const std::string& path, std::size_t limit = std::size_t{1} << 30);

/// Atomically replaces the file at `path`, whatever it holds. A file that a user names goes through `write_output`.
void write_file(const std::string& path, std::string_view content);

/// Returns the lines of a UTF-8 text file, without the byte-order mark and line terminators.
std::vector<std::string> read_lines(const std::string& path, std::size_t limit);
/// As `read_lines`, for `content` in memory. Errors name `path`.
std::vector<std::string> split_lines(std::string_view content, const std::string& path);

}  // namespace pinwheel
