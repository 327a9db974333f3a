#include <zlib.h>
#include <algorithm>
#include <pinwheel/assets/pixels.hpp>
#include <pinwheel/core/error.hpp>
#include "core/deflate.hpp"
#include "core/format.hpp"
#include "platform/output_file.hpp"

namespace pinwheel {
namespace {

std::string encode_big_endian(std::uint64_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

std::string encode_png_chunk(const std::string& kind, const std::string& content) {
    const std::string body = kind + content;
    return encode_big_endian(content.size()) + body +
           encode_big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

}  // namespace

Pixels::Pixels(int width, int height, Color fill) : width_{width}, height_{height} {
    if (std::min(width, height) < 0 || std::max(width, height) > max_side) {
        throw Error{format_text("an image cannot be {}x{}: each side must be from 0 to {}", width, height, max_side)};
    }
    colors_.assign(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), fill);
}

Pixels Pixels::from_rows(const std::vector<std::string_view>& rows, const std::vector<PaletteEntry>& palette) {
    std::size_t max_row_size = 0;
    for (const std::string_view row : rows) {
        max_row_size = std::max(max_row_size, row.size());
    }
    Pixels pixels{static_cast<int>(max_row_size), static_cast<int>(rows.size())};
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            const char symbol = rows[y][x];
            if (const auto entry = std::ranges::find(palette, symbol, &PaletteEntry::symbol); entry != palette.end()) {
                pixels.colors_[y * max_row_size + x] = entry->color;
            } else if (symbol != ' ' && symbol != '.') {
                throw Error{format_text("row {} of an image has '{}', which is not in its palette", y + 1, symbol)};
            }
        }
    }
    return pixels;
}

void Pixels::write_png(const std::string& path) const {
    if (colors_.empty()) {
        throw Error{format_text("cannot write {}: the image has no pixels", path)};
    }
    const auto columns = static_cast<std::size_t>(width_);
    std::string rows;
    rows.reserve(colors_.size() * sizeof(Color) + static_cast<std::size_t>(height_));
    for (std::size_t first = 0; first < colors_.size(); first += columns) {
        rows += '\0';  // No filter.
        rows.append(reinterpret_cast<const char*>(&colors_[first]), columns * sizeof(Color));
    }
    const std::string rgba_8_bits{8, 6, 0, 0, 0};
    const std::string header =
        encode_big_endian(columns) + encode_big_endian(static_cast<std::uint64_t>(height_)) + rgba_8_bits;
    write_output(path, png_output,
                 std::string{png_output.signature} + encode_png_chunk("IHDR", header) +
                     encode_png_chunk("IDAT", deflated(rows, 3)) + encode_png_chunk("IEND", ""));
}

void Pixels::throw_out_of_bounds(int x, int y) const {
    throw Error{format_text("pixel {}, {} is outside an image of {}x{}", x, y, width_, height_)};
}

std::span<Color> Pixels::all() {
    return colors_;
}

std::span<const Color> Pixels::all() const {
    return colors_;
}

bool Pixels::operator==(const Pixels& other) const = default;

}  // namespace pinwheel
