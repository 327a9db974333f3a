#pragma once

#include <string_view>

namespace pinwheel {

/// A kind of file that the library writes, and what it may replace. An empty file counts as every kind.
struct OutputKind {
    /// The noun for error messages.
    std::string_view name;
    /// The bytes with which every file of this kind begins.
    std::string_view signature{};
    /// For a kind with no signature: a file matches if it has only these characters, or text rows of one length.
    std::string_view alphabet{};
    /// A replaced file is kept as PATH.bak.
    bool keeps_backup = false;
    /// A program reads such a file, changes it and writes it back. An input may be replaced, and is kept as PATH.bak.
    bool is_editable = false;
    /// The file is emptied and not replaced, so that `tail -f` follows it from one run to the next.
    bool is_written_in_place = false;
    /// The caller has checked the content of the existing file.
    bool replaces_any_file = false;
};

inline constexpr OutputKind save_output{
    .name = "save", .signature = "\x89PWSAV\r\n", .keeps_backup = true, .is_editable = true};
inline constexpr OutputKind recording_output{.name = "recording", .signature = "\x89PWREC\r\n", .keeps_backup = true};
inline constexpr OutputKind log_output{.name = "log", .signature = R"({"tick":)", .is_written_in_place = true};
inline constexpr OutputKind dump_output{.name = "dump", .signature = R"({"game":)"};
inline constexpr OutputKind png_output{.name = "PNG image", .signature = "\x89PNG\r\n\x1A\n"};
inline constexpr OutputKind best_score_output{.name = "best score", .replaces_any_file = true};

/// `alphabet` holds every symbol and marker of the map, and must outlive the result.
constexpr OutputKind make_tile_map_output(std::string_view alphabet) {
    return {.name = "tile map", .alphabet = alphabet, .is_editable = true};
}

}  // namespace pinwheel
