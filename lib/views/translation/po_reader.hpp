#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pinwheel {

/// One entry of a gettext PO file, with its strings unescaped.
struct PoEntry {
    std::string context;
    std::string id;
    std::optional<std::string> plural_id;
    std::vector<std::string> translations;  ///< `msgstr`, or each `msgstr[N]`. It has at least one element.
    std::size_t line_number = 0;            ///< Of its first `msgstr`, from 1.
    bool is_fuzzy = false;
};

/// Parses the PO file `text`, and omits obsolete entries. Throws `Error` with `file_name` and the line if it is
/// invalid.
std::vector<PoEntry> read_po_entries(std::string_view file_name, std::string_view text);

/// Throws an `Error` of the form "FILE:LINE: message".
[[noreturn]] void throw_po_error(std::string_view file_name, std::size_t line_number, std::string_view message);

}  // namespace pinwheel
