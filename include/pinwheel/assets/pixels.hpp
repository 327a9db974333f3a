#pragma once

#include <pinwheel/core/color.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pinwheel {

/// An RGBA image in memory. It needs no display.
class Pixels {
public:
    /// The maximum width and height, in pixels.
    static constexpr int max_side = 16384;

    Pixels() = default;
    /// Sets every pixel to `fill`. Throws `Error` unless `width` and `height` are from 0 to `max_side`.
    Pixels(int width, int height, Color fill = colors::clear);

    /// The colour of one character in `from_rows`.
    struct PaletteEntry {
        char symbol = '#';
        Color color = colors::white;
    };
    /// Builds an image from text, one string for each row. A space or a dot is transparent unless `palette` has it.
    /// Throws `Error` for any other character that `palette` lacks.
    static Pixels from_rows(const std::vector<std::string_view>& rows, const std::vector<PaletteEntry>& palette);
    /// Decodes a PNG, JPEG, BMP or TGA asset, found as by `asset`. Throws `Error` if it is missing or invalid.
    static Pixels load(std::string_view asset_name);
    /// Writes a PNG file atomically. Throws `Error` if the image is empty, or if `path` is a file of another kind or
    /// one that this process has read as an asset.
    void write_png(const std::string& path) const;

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    /// The pixel in column `x` and row `y`. Throws `Error` outside the image.
    [[nodiscard]] Color& at(int x, int y) { return colors_[get_index(x, y)]; }
    [[nodiscard]] Color at(int x, int y) const { return colors_[get_index(x, y)]; }
    /// Every pixel, row by row.
    [[nodiscard]] std::span<Color> all();
    [[nodiscard]] std::span<const Color> all() const;

    bool operator==(const Pixels& other) const;

private:
    [[nodiscard]] std::size_t get_index(int x, int y) const {
        if (x < 0 || y < 0 || x >= width_ || y >= height_) {
            throw_out_of_bounds(x, y);
        }
        return static_cast<std::size_t>(std::int64_t{y} * width_ + x);
    }
    [[noreturn]] void throw_out_of_bounds(int x, int y) const;

    int width_ = 0;
    int height_ = 0;
    std::vector<Color> colors_;
};

}  // namespace pinwheel
