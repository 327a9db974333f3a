#include <algorithm>
#include <cmath>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/paint.hpp>
#include <pinwheel/views/background.hpp>
#include "core/format.hpp"
#include "views/screen_filter.hpp"

namespace pinwheel {
namespace {

/// A pane draws at most this many copies on each axis. Beyond it they are enlarged, as they are then a few pixels wide.
constexpr double max_background_copies = 512;

void validate_background(const BackgroundOptions& options) {
    if (options.image.empty()) {
        throw Error{"a Background needs an image, but BackgroundOptions::image is empty"};
    }
    const auto require = [&](bool is_valid, std::string_view name, Vec2 value, std::string_view condition) {
        if (!is_valid || !std::isfinite(value.x) || !std::isfinite(value.y)) {
            throw Error{format_text("Background \"{}\": {} must be {}, but is ({}, {})", options.image.text(), name,
                                    condition, value.x, value.y)};
        }
    };
    require(true, "parallax", options.parallax, "finite");
    require(true, "offset", options.offset, "finite");
    require(true, "velocity", options.velocity, "finite");
    require(options.scale.x > 0 && options.scale.y > 0, "scale", options.scale, "finite and above 0");
}

/// The edges, on one axis, of the copies that overlap the interval from `low` to `high`. One copy starts at `origin`.
std::vector<float> get_copy_edges(double origin, double length, bool repeats, double low, double high) {
    double copy_count = 1;
    if (repeats) {
        length *= std::exp2(std::max(std::ceil(std::log2((high - low) / length / max_background_copies)), 0.0));
        origin += length * std::floor((low - origin) / length);
        copy_count = std::fmin(std::ceil((high - origin) / length), max_background_copies + 1);
    }
    std::vector<float> edges;
    for (int index = 0; index <= copy_count; ++index) {
        edges.push_back(static_cast<float>(origin + length * index));
    }
    return edges;
}

void draw_background(const Paint& paint, const BackgroundOptions& options) {
    const Vec2 image_size = paint.scene.image_size(options.image);
    const double ticks = std::lerp(static_cast<double>(paint.before.tick()), static_cast<double>(paint.world.tick()),
                                   static_cast<double>(paint.blend));
    for (std::size_t index = 0; index < paint.panes.size(); ++index) {
        const Pane& pane = paint.panes[index];
        const auto get_edges = [&](float Vec2::* axis, bool repeats) {
            const double scroll = pane.camera_centre.*axis - paint.size.*axis / 2;
            const double origin = options.offset.*axis + options.velocity.*axis * ticks +
                                  scroll * (1.0 - options.parallax.*axis) - pane.wrap_offset.*axis;
            const double low = pane.world.corner().*axis;
            return get_copy_edges(origin, image_size.*axis * options.scale.*axis, repeats, low,
                                  low + pane.world.size().*axis);
        };
        const std::vector<float> columns = get_edges(&Vec2::x, options.repeat_x);
        const std::vector<float> rows = get_edges(&Vec2::y, options.repeat_y);
        const Canvas canvas = paint.scene.layer(options.layer).pane(index);
        for (std::size_t row = 1; row < rows.size(); ++row) {
            for (std::size_t column = 1; column < columns.size(); ++column) {
                canvas.image({columns[column - 1], rows[row - 1], columns[column] - columns[column - 1],
                              rows[row] - rows[row - 1]},
                             options.image, options.tint);
            }
        }
    }
}

}  // namespace

Background::Background(Bus& bus, BackgroundOptions options) {
    validate_background(options);
    paint_subscription_ = bus.on<Paint>([options = std::move(options)](const Paint& paint) {
        if (matches_screen_filter(paint.world, options.screens)) {
            draw_background(paint, options);
        }
    });
}

}  // namespace pinwheel
