#include <algorithm>
#include <array>
#include <pinwheel/core/error.hpp>
#include <pinwheel/tiles/tile_map.hpp>
#include "assets/assets.hpp"
#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/output_file.hpp"

namespace pinwheel {
namespace {

constexpr auto max_side = static_cast<std::size_t>(max_map_side);
// Allows for line endings and trailing spaces.
constexpr std::size_t max_text_bytes = 2 * (max_side + 4) * (max_side + 4);
constexpr std::size_t byte_value_count = 256;

using Legend = std::array<std::optional<TileId>, byte_value_count>;

bool is_printable(char symbol) {
    return symbol >= ' ' && symbol <= '~';
}

std::string quote_symbol(char symbol) {
    if (is_printable(symbol)) {
        return {'"', symbol, '"'};
    }
    return symbol == '\t' ? "(a tab)" : "(not printable ASCII)";
}

Legend index_symbols(const std::vector<TileKind>& kinds) {
    if (kinds.size() > max_tile_kinds) {
        throw Error{format_text("a legend has at most {} kinds of tile, not {}", max_tile_kinds, kinds.size())};
    }
    Legend legend{};
    for (std::size_t id = 0; id < kinds.size(); ++id) {
        for (const char symbol : kinds[id].symbols) {
            std::optional<TileId>& entry = legend[static_cast<unsigned char>(symbol)];
            if (entry || !is_printable(symbol)) {
                throw Error{format_text("the legend's symbol {} must be printable and stand for one kind",
                                        quote_symbol(symbol))};
            }
            entry = static_cast<TileId>(id);
        }
    }
    return legend;
}

void check_markers(const Legend& legend, std::string_view markers) {
    for (const char symbol : markers) {
        if (legend[static_cast<unsigned char>(symbol)] || !is_printable(symbol) || symbol == ' ') {
            throw Error{format_text("the marker {} must be visible and not in the legend", quote_symbol(symbol))};
        }
    }
}

std::string list_symbols(const std::vector<TileKind>& kinds, std::string_view markers) {
    std::vector<std::string> choices;
    std::ranges::transform(markers, std::back_inserter(choices), quote_symbol);
    for (const TileKind& kind : kinds) {
        std::ranges::transform(kind.symbols, std::back_inserter(choices), quote_symbol);
    }
    return list_choices(choices);
}

/// Removes trailing white space and trailing blank rows, which editors add and strip freely. Returns the width.
std::size_t trim_rows(std::vector<std::string>& rows) {
    std::size_t width = 0;
    for (std::string& row : rows) {
        row.erase(row.find_last_not_of(" \t") + 1);
        width = std::max(width, row.size());
    }
    while (!rows.empty() && rows.back().empty()) {
        rows.pop_back();
    }
    return width;
}

TileMap parse_map_text(std::string_view text, std::vector<TileKind> kinds, std::string_view markers,
                       const std::string& source) {
    const Legend legend = index_symbols(kinds);
    check_markers(legend, markers);
    std::vector<std::string> rows = split_lines(text, source);
    const std::size_t width = trim_rows(rows);
    const auto top = std::ranges::find_if_not(rows, &std::string::empty);
    const auto skipped_row_count = static_cast<std::size_t>(top - rows.begin());
    rows.erase(rows.begin(), top);
    if (rows.empty()) {
        throw Error{format_text("{}: the map is empty", source)};
    }
    if (width > max_side || rows.size() > max_side) {
        throw Error{format_text("{}: the map is {} by {} tiles; the maximum is {} on each side", source, width,
                                rows.size(), max_side)};
    }
    std::vector<TileId> tiles(width * rows.size());
    std::vector<TileMarker> found_markers;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        const std::string& row = rows[y];
        for (std::size_t x = 0; x < width; ++x) {
            const char symbol = x < row.size() ? row[x] : ' ';
            const std::optional<TileId> id = legend[static_cast<unsigned char>(symbol)];
            if (id) {
                tiles[y * width + x] = *id;
            } else if (markers.find(symbol) != std::string_view::npos) {
                found_markers.push_back({symbol, {static_cast<int>(x), static_cast<int>(y)}});
            } else {
                const std::string problem = x < row.size() ? format_text("unknown character {}", quote_symbol(symbol))
                                                           : format_text("the row is short of {} tiles", width);
                throw Error{format_text("{}:{}:{}: {}; the legend has: {}", source, skipped_row_count + y + 1, x + 1,
                                        problem, list_symbols(kinds, markers))};
            }
        }
    }
    return {.kinds = std::move(kinds),
            .tiles = {static_cast<int>(width), static_cast<int>(rows.size()), tiles},
            .markers = std::move(found_markers)};
}

[[noreturn]] void throw_no_symbol(const TileMap& map, Cell cell, std::string_view requirement) {
    throw Error{format_text("cannot write the map: at ({}, {}), tile kind {} needs {}", cell.x, cell.y,
                            map.tiles.get(cell), requirement)};
}

std::size_t get_text_offset(const TileMap& map, Cell cell) {
    return static_cast<std::size_t>(cell.y * (map.width() + 1) + cell.x);
}

/// Reading trims a first row, last row or last column of spaces, so each such edge gets one alternative symbol.
void preserve_blank_edges(const TileMap& map, std::string& text) {
    const auto preserve_edge = [&](Cell corner, Cell step) {
        for (Cell cell = corner; map.tiles.contains(cell); cell = cell + step) {
            if (text[get_text_offset(map, cell)] != ' ') {
                return;
            }
        }
        const std::string& symbols = map.kind(corner).symbols;
        if (symbols.size() < 2) {
            throw_no_symbol(map, corner, "a second symbol, since it fills an edge with spaces");
        }
        text[get_text_offset(map, corner)] = symbols[1];
    };
    const Cell last{map.width() - 1, map.height() - 1};
    preserve_edge({last.x, 0}, {-1, 0});
    preserve_edge(last, {-1, 0});
    preserve_edge(last, {0, -1});
}

}  // namespace

TileMap read_tile_map(const std::string& name, std::vector<TileKind> legend, std::string_view markers) {
    return parse_map_text(read_asset(name, max_text_bytes), std::move(legend), markers, name);
}

TileMap parse_tile_map(std::string_view text, std::vector<TileKind> legend, std::string_view markers) {
    return parse_map_text(text, std::move(legend), markers, "map text");
}

std::string tile_map_text(const TileMap& map) {
    if (map.width() == 0 || map.height() == 0) {
        throw Error{format_text("cannot write the map: it is empty ({} by {} tiles)", map.width(), map.height())};
    }
    index_symbols(map.kinds);
    std::array<char, byte_value_count> symbols{};
    std::ranges::transform(map.kinds, symbols.begin(), [](const TileKind& kind) { return kind.symbols[0]; });

    std::string text(static_cast<std::size_t>(map.width() + 1) * static_cast<std::size_t>(map.height()), '\n');
    auto out = text.begin();
    for (int y = 0; y < map.height(); ++y, ++out) {
        for (int x = 0; x < map.width(); ++x, ++out) {
            *out = symbols[map.tiles.get({x, y})];
            if (*out == '\0') {
                throw_no_symbol(map, {x, y}, "a symbol");
            }
        }
    }
    for (const TileMarker& marker : map.markers) {
        if (map.tiles.contains(marker.cell) && map.tiles.get(marker.cell) == 0) {
            text[get_text_offset(map, marker.cell)] = marker.symbol;
        }
    }
    preserve_blank_edges(map, text);
    return text;
}

void write_tile_map(const std::string& path, const TileMap& map) {
    std::string alphabet;
    for (const TileKind& kind : map.kinds) {
        alphabet += kind.symbols;
    }
    for (const TileMarker& marker : map.markers) {
        alphabet += marker.symbol;
    }
    write_output(path, make_tile_map_output(alphabet), tile_map_text(map));
}

}  // namespace pinwheel
