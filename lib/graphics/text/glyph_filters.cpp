#include "graphics/text/glyph_filters.hpp"
#include <algorithm>
#include <array>
#include <cmath>

namespace pinwheel {
namespace {

std::uint8_t round_to_byte(float value) {
    return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.F, 255.F));
}

/// Whether the pixel at (`x`, `y`) and its four neighbours are opaque.
bool is_interior_pixel(const Pixels& pixels, int x, int y) {
    return x > 0 && y > 0 && x + 1 < pixels.width() && y + 1 < pixels.height() &&
           std::min({pixels.at(x, y).a, pixels.at(x - 1, y).a, pixels.at(x + 1, y).a, pixels.at(x, y - 1).a,
                     pixels.at(x, y + 1).a}) == 255;
}

/// The mean of the pixels of `pixels` that `area` covers.
Color average_area(const Pixels& pixels, const Rect& area) {
    const auto get_overlap = [](int index, float low, float high) {
        return std::min(static_cast<float>(index + 1), high) - std::max(static_cast<float>(index), low);
    };
    const int right = std::min(pixels.width(), static_cast<int>(std::ceil(area.right())));
    const int bottom = std::min(pixels.height(), static_cast<int>(std::ceil(area.bottom())));
    std::array<float, 3> sums{};
    float alpha_sum = 0;
    for (auto y = static_cast<int>(area.y); y < bottom; ++y) {
        for (auto x = static_cast<int>(area.x); x < right; ++x) {
            const Color pixel = pixels.at(x, y);
            const float weight = get_overlap(x, area.x, area.right()) * get_overlap(y, area.y, area.bottom()) *
                                 static_cast<float>(pixel.a);
            sums[0] += weight * static_cast<float>(pixel.r);
            sums[1] += weight * static_cast<float>(pixel.g);
            sums[2] += weight * static_cast<float>(pixel.b);
            alpha_sum += weight;
        }
    }
    if (alpha_sum <= 0) {
        return colors::clear;
    }
    return {round_to_byte(sums[0] / alpha_sum), round_to_byte(sums[1] / alpha_sum), round_to_byte(sums[2] / alpha_sum),
            round_to_byte(alpha_sum / (area.width * area.height))};
}

}  // namespace

GlyphImage dilate_glyph(const GlyphImage& image, float radius, DilationKernel kernel) {
    const Pixels& source = image.pixels;
    const auto margin = static_cast<int>(std::ceil(radius));
    Pixels result{source.width() + 2 * margin, source.height() + 2 * margin, {255, 255, 255, 0}};
    std::vector<float> slacks;  // For each cell of the kernel, `radius` minus its distance from the centre.
    for (int y = -margin; y <= margin; ++y) {
        for (int x = -margin; x <= margin; ++x) {
            slacks.push_back(kernel == DilationKernel::square ? 0
                                                              : radius - std::sqrt(static_cast<float>(x * x + y * y)));
        }
    }
    for (int y = 0; y < source.height(); ++y) {
        for (int x = 0; x < source.width(); ++x) {
            const auto alpha = static_cast<float>(source.at(x, y).a);
            if (is_interior_pixel(source, x, y)) {
                result.at(x + margin, y + margin).a = 255;
            } else if (alpha > 0) {
                // A pixel's coverage approximates how far the edge of the glyph extends into it.
                const float* slack = slacks.data();
                for (int row = y; row <= y + 2 * margin; ++row) {
                    for (Color& pixel : std::span{&result.at(x, row), static_cast<std::size_t>(2 * margin + 1)}) {
                        pixel.a = std::max(pixel.a, round_to_byte(alpha + 255 * *slack++));
                    }
                }
            }
        }
    }
    return {std::move(result), image.offset - Vec2{1, 1} * static_cast<float>(margin)};
}

GlyphImage scale_glyph(const GlyphImage& image, float scale) {
    Pixels result{static_cast<int>(std::ceil(static_cast<float>(image.pixels.width()) * scale)),
                  static_cast<int>(std::ceil(static_cast<float>(image.pixels.height()) * scale))};
    for (int y = 0; y < result.height(); ++y) {
        for (int x = 0; x < result.width(); ++x) {
            result.at(x, y) = average_area(
                image.pixels, {static_cast<float>(x) / scale, static_cast<float>(y) / scale, 1 / scale, 1 / scale});
        }
    }
    return {
        std::move(result), {std::round(image.offset.x * scale), std::round(image.offset.y * scale)}, image.has_color};
}

}  // namespace pinwheel
