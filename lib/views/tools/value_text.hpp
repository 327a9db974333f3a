#pragma once

#include <pinwheel/reflection/value.hpp>
#include <string>
#include <vector>

namespace pinwheel {

/// Formats the fields of `record`, such as "x 1.5, y 2". Stops soon after `max_bytes`.
std::string format_fields(ValueRef record, std::size_t max_bytes);

/// Formats the name and fields of `record` as lines of at most `column_count` bytes. No field spans two lines.
std::vector<std::string> format_record_lines(ValueRef record, std::size_t column_count);

/// Returns `text`, truncated to `column_count` bytes and ending in ".." if it was longer.
std::string truncate_text(std::string text, std::size_t column_count);

}  // namespace pinwheel
