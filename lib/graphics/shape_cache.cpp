#include "graphics/shape_cache.hpp"
#include <algorithm>
#include <cmath>

namespace pinwheel {
namespace {

/// Texels per screen pixel on each axis, which allows subpixel motion.
constexpr float oversampling = 4;
/// The number of cached sizes for each doubling of the size.
constexpr float sizes_per_octave = 4;

/// The signed distance from `point` to a shape centred on the origin. It is accurate only near the edge.
float get_signed_distance(Shape::Form form, Vec2 half, Vec2 point) {
    if (form == Shape::Form::box) {
        return std::max(std::abs(point.x) - half.x, std::abs(point.y) - half.y);
    }
    if (form == Shape::Form::triangle) {
        const Vec2 outward = normalized({half.y, 2 * half.x});
        return std::max(-half.x - point.x, dot({point.x - half.x, std::abs(point.y)}, outward));
    }
    const float radii = length({point.x / half.x, point.y / half.y});
    return (radii - 1) * radii / length({point.x / (half.x * half.x), point.y / (half.y * half.y)});
}

Pixels rasterize_shape(Shape::Form form, Vec2 half) {
    const Vec2 centre{std::ceil((half.x + 0.5F) * oversampling), std::ceil((half.y + 0.5F) * oversampling)};
    Pixels pixels{2 * static_cast<int>(centre.x), 2 * static_cast<int>(centre.y)};
    for (int y = 0; y < pixels.height(); ++y) {
        for (int x = 0; x < pixels.width(); ++x) {
            const Vec2 point =
                (Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} - centre) / oversampling;
            pixels.at(x, y) = colors::white.faded(std::clamp(0.5F - get_signed_distance(form, half, point), 0.F, 1.F));
        }
    }
    return pixels;
}

}  // namespace

const ShapeSprite& ShapeCache::get_sprite(Atlas& atlas, Shape::Form form, Vec2 size) {
    const Vec2 step{std::round(sizes_per_octave * std::log2(size.x)), std::round(sizes_per_octave * std::log2(size.y))};
    const int key = static_cast<int>(form) << 16 | static_cast<int>(step.x) << 8 | static_cast<int>(step.y);
    if (const auto found = sprites_.find(key); found != sprites_.end()) {
        return found->second;
    }
    const Vec2 quantized_size{std::exp2(step.x / sizes_per_octave), std::exp2(step.y / sizes_per_octave)};
    const Pixels pixels = rasterize_shape(form, quantized_size / 2);
    const AtlasRegion region = atlas.add(pixels, get_bounds(pixels));
    return sprites_[key] = {region, Vec2{region.area.width / quantized_size.x, region.area.height / quantized_size.y} /
                                        oversampling};
}

}  // namespace pinwheel
