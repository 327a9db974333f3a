#include <algorithm>
#include <array>
#include <cmath>
#include <pinwheel/events/paint.hpp>
#include <pinwheel/views/tile_view.hpp>
#include "views/screen_filter.hpp"

namespace pinwheel {
namespace {

constexpr float min_tile_square_size = 2;  // In logical pixels.

/// The tiles that overlap a world area. At a low zoom, one tile represents a square of `stride` by `stride`.
struct TileRegion {
    Cell first{};
    Cell end{};
    int stride = 1;

    TileRegion(const TileMap& map, const Rect& area, float zoom, float min_tile_size = min_tile_square_size) {
        // The stride is odd, because an even one would sample only the walls of a maze, or only its floor.
        const float tiles =
            zoom * map.tile_size >= min_tile_size ? 1 : std::ceil(min_tile_square_size / (zoom * map.tile_size));
        stride = static_cast<int>(std::fmin(tiles, static_cast<float>(max_map_side))) | 1;
        const Cell low = map.cell_at(area.corner());
        const Cell high = map.cell_at(area.corner() + area.size());
        first = {std::max(low.x, 0) / stride * stride, std::max(low.y, 0) / stride * stride};
        end = {std::min(high.x + 1, map.width()), std::min(high.y + 1, map.height())};
    }

    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= first.x && cell.y >= first.y && cell.x < end.x && cell.y < end.y;
    }
};

/// How one tile is drawn. `kind` is null for a hidden tile.
struct TileStyle {
    const TileKind* kind = nullptr;
    Color color{};

    friend bool operator==(const TileStyle&, const TileStyle&) = default;
};

TileStyle get_tile_style(const Snapshot& world, const TileMap& map, Cell cell, const VisibilityCallback& fog,
                         float remembered) {
    const Sight sight = fog ? fog(world, cell) : Sight::visible;
    if (sight == Sight::hidden) {
        return {};
    }
    const TileKind& kind = map.kind(cell);
    return {&kind, sight == Sight::visible ? kind.color : lerp(Color{0, 0, 0, kind.color.a}, kind.color, remembered)};
}

/// Calls `draw(area, style)` for each textured tile and each run of equal untextured tiles. `area` is in world space.
template <class GetStyle, class Draw>
void for_each_tile_run(const TileMap& map, const TileRegion& region, GetStyle get_style, Draw draw) {
    for (int y = region.first.y; y < region.end.y; y += region.stride) {
        TileStyle run;
        int start = region.first.x;
        const auto finish_run = [&](int x) {
            if (run.kind != nullptr) {
                const Vec2 from = map.rect({start, y}).corner();
                const Vec2 to =
                    map.rect({std::min(x, map.width()), std::min(y + region.stride, map.height())}).corner();
                draw(Rect{from.x, from.y, to.x - from.x, to.y - from.y}, run);
            }
            start = x;
        };
        int x = region.first.x;
        for (; x < region.end.x; x += region.stride) {
            const TileStyle style = get_style(Cell{x, y});
            if (style != run || (style.kind != nullptr && !style.kind->image.empty())) {
                finish_run(x);
                run = style;
            }
        }
        finish_run(x);
    }
}

void draw_tiles(const Paint& paint, const TileViewOptions& options) {
    if (!matches_screen_filter(paint.world, options.screens)) {
        return;
    }
    const auto& map = paint.world.resource<TileMap>();
    const Canvas canvas = paint.scene.layer(options.layer);
    const auto draw = [&](const Rect& area, const TileStyle& style) {
        if (style.kind->image.empty()) {
            canvas.rect(area, style.color);
        } else {
            canvas.tile(area, style.kind->image, style.kind->frame_size, style.kind->frame, style.color);
        }
    };

    // Panes may be far apart, so each has its own region. They share the scene, so finer regions are drawn last.
    std::vector<TileRegion> regions;
    for (const Pane& pane : paint.panes) {
        regions.emplace_back(map, pane.world, pane.zoom);
    }
    std::ranges::stable_sort(regions, std::greater{}, &TileRegion::stride);
    for (auto region = regions.begin(); region != regions.end(); ++region) {
        const auto get_style = [&](Cell cell) {
            const Cell last = cell + Cell{region->stride - 1, region->stride - 1};
            const bool is_drawn_later = std::any_of(region + 1, regions.end(), [&](const TileRegion& later) {
                return later.contains(cell) && later.contains(last);
            });
            return is_drawn_later ? TileStyle{}
                                  : get_tile_style(paint.world, map, cell, options.fog, options.remembered);
        };
        for_each_tile_run(map, *region, get_style, draw);
    }
}

Rect get_minimap_area(const Paint& paint, std::optional<Vec2> span) {
    const auto& map = paint.world.resource<TileMap>();
    if (map.width() == 0 || map.height() == 0) {
        return paint.screen();
    }
    const Rect map_bounds = map.bounds();
    const Vec2 requested_size = span ? *span * map.tile_size : map_bounds.size();
    Rect area = Rect::around(paint.visible.centre(), {std::min(requested_size.x, map_bounds.width),
                                                      std::min(requested_size.y, map_bounds.height)});
    area.x = std::clamp(area.x, 0.F, map_bounds.width - area.width);
    area.y = std::clamp(area.y, 0.F, map_bounds.height - area.height);
    return area;
}

/// The mean colour of a square of tiles, from at most four rows and columns that include its first and last.
Color get_minimap_color(const Snapshot& world, const TileMap& map, const MinimapOptions& options, Cell corner,
                        int side) {
    const int sample_count = std::min(side, 4);
    const Cell span{std::min(side, map.width() - corner.x) - 1, std::min(side, map.height() - corner.y) - 1};
    const int interval_count = std::max(sample_count - 1, 1);
    std::array<int, 4> sum{};
    for (int row = 0; row < sample_count; ++row) {
        for (int column = 0; column < sample_count; ++column) {
            const Cell cell = corner + Cell{span.x * column / interval_count, span.y * row / interval_count};
            if (const TileStyle style = get_tile_style(world, map, cell, options.fog, options.remembered);
                style.kind != nullptr) {
                // An image would alias at this size, so its tint is used, darkened for an impassable tile.
                const bool is_darkened = !style.kind->image.empty() && !style.kind->passable;
                const Color color = is_darkened ? lerp(style.color, colors::black, 0.7F) : style.color;
                sum = {sum[0] + color.r * color.a, sum[1] + color.g * color.a, sum[2] + color.b * color.a,
                       sum[3] + color.a};
            }
        }
    }
    const auto mean = [](int total, int count) { return static_cast<std::uint8_t>(total / std::max(count, 1)); };
    return {mean(sum[0], sum[3]), mean(sum[1], sum[3]), mean(sum[2], sum[3]),
            mean(sum[3], sample_count * sample_count)};
}

void draw_minimap(const Paint& paint, const MinimapOptions& options, const Rect& area, const Rect& destination) {
    const auto& map = paint.world.resource<TileMap>();
    const auto to_screen = [&](Vec2 point) {
        return Vec2{destination.x + std::clamp((point.x - area.x) / area.width, 0.F, 1.F) * destination.width,
                    destination.y + std::clamp((point.y - area.y) / area.height, 0.F, 1.F) * destination.height};
    };
    const TileRegion region{map, area, destination.width / area.width, 1};
    const TileKind untextured;
    for_each_tile_run(
        map, region,
        [&](Cell cell) {
            return TileStyle{&untextured, get_minimap_color(paint.world, map, options, cell, region.stride)};
        },
        [&](const Rect& run, const TileStyle& style) {
            const Vec2 from = to_screen(run.corner());
            const Vec2 to = to_screen(run.corner() + run.size());
            if (from.x < to.x && from.y < to.y) {
                // The last squares may be truncated, and must not fall between two pixels.
                const Vec2 start{std::max(std::min(from.x, to.x - 1), destination.x),
                                 std::max(std::min(from.y, to.y - 1), destination.y)};
                paint.canvas.rect({start.x, start.y, to.x - start.x, to.y - start.y}, style.color);
            }
        });
}

}  // namespace

TileView::TileView(Bus& bus, TileViewOptions options)
    : paint_subscription_{
          bus.on<Paint>([options = std::move(options)](const Paint& paint) { draw_tiles(paint, options); })} {}

RadarOptions minimap(MinimapOptions options, RadarOptions radar) {
    radar.area = [span = options.span](const Paint& paint) { return get_minimap_area(paint, span); };
    radar.backdrop = [options = std::move(options)](const Paint& paint, const Rect& area, const Rect& destination) {
        draw_minimap(paint, options, area, destination);
    };
    return radar;
}

}  // namespace pinwheel
