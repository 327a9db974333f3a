#include "physics/shape_cast.hpp"
#include <cmath>
#include <tuple>

namespace pinwheel::detail {
namespace {

/// Returns whether the face of a tile with this normal can be reached. Without this test, a mover could be pushed from
/// one wall tile into the next.
bool is_face_exposed(const TileColliders& tiles, Cell cell, const PlacedShape& tile, Vec2 normal) {
    const bool is_horizontal = std::abs(normal.x) > std::abs(normal.y);
    const Cell offset = is_horizontal ? Cell{normal.x > 0 ? 1 : -1, 0} : Cell{0, normal.y > 0 ? 1 : -1};
    if (!tile.is_upright()) {
        // Only a face on the boundary of the cell can be covered by a neighbour.
        const Aabb bounds = compute_aabb(*tile.convex);
        const float extent = std::max(dot(bounds.min, normal), dot(bounds.max, normal));
        if ((normal.x != 0 && normal.y != 0) || extent < tiles.get_map().tile_size / 2) {
            return true;
        }
    }
    return tiles.is_side_exposed(cell, offset);
}

/// A range of fractions of a translation.
struct TimeRange {
    double begin = 0;
    double end = 1;
};

/// Returns when `bounds`, moving by `translation`, intersects `region`. The range is reversed if it never does.
TimeRange find_intersection_times(const Aabb& bounds, Vec2 translation, const Aabb& region) {
    TimeRange range;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double to_min = double{region.min.*axis} - bounds.max.*axis;
        const double to_max = double{region.max.*axis} - bounds.min.*axis;
        if (const double speed = translation.*axis; speed != 0) {
            range = {std::max(range.begin, std::min(to_min / speed, to_max / speed)),
                     std::min(range.end, std::max(to_min / speed, to_max / speed))};
        } else if (to_min > 0 || to_max < 0) {
            return {1, 0};
        }
    }
    return range;
}

/// Returns the regions that hold every tile with an exposed face: the map with its border, and for each closed edge
/// the line of cells along it, which continues past any open edge.
std::array<std::optional<Aabb>, 5> get_wall_regions(const TileMap& map) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Vec2 size = map.bounds().size();
    const Aabb border = Aabb{{}, size}.expand(map.tile_size);
    const BoxSides open = map.open_edges;
    const Aabb outer{{open.left ? -infinity : border.min.x, open.above ? -infinity : border.min.y},
                     {open.right ? infinity : border.max.x, open.below ? infinity : border.max.y}};
    const auto unless = [](bool is_open, const Aabb& region) { return is_open ? std::nullopt : std::optional{region}; };
    return {border, unless(open.left, {{border.min.x, outer.min.y}, {0, outer.max.y}}),
            unless(open.right, {{size.x, outer.min.y}, {border.max.x, outer.max.y}}),
            unless(open.above, {{outer.min.x, border.min.y}, {outer.max.x, 0}}),
            unless(open.below, {{outer.min.x, size.y}, {outer.max.x, border.max.y}})};
}

}  // namespace

void keep_first_hit(std::optional<ShapeCastHit>& first, const ShapeCastHit& hit) {
    // Of two level tiles, the nearer is hit. Tiles are visited in a fixed order, so they need no further keys.
    const auto get_rank = [](const ShapeCastHit& any) {
        const Vec2 tile_offset = any.entity ? Vec2{} : any.other.box.centre - any.own.box.centre;
        const Vec2 centre = any.entity ? any.other.box.centre : Vec2{};
        return std::tuple{any.contact.time,     -any.contact.depth,   any.entity, dot(tile_offset, tile_offset),
                          any.contact.normal.x, any.contact.normal.y, -centre.x,  centre.y,
                          any.shape_index};
    };
    if (!first || get_rank(hit) < get_rank(*first)) {
        first = hit;
    }
}

float compute_skin_width(Vec2 position) {
    // The upper limit keeps a mover that falls for ever from growing without bound.
    return std::min(std::max({1.0F / 256, std::abs(position.x) / (1 << 21), std::abs(position.y) / (1 << 21)}), 1.0F);
}

RoundedBox resize_box(RoundedBox box, float margin, float min_extent) {
    if (box.radius > 0) {
        box.radius = std::max(box.radius + margin, min_extent);
    } else {
        box.half_size = {std::max(box.half_size.x + margin, min_extent),
                         std::max(box.half_size.y + margin, min_extent)};
    }
    return box;
}

bool ShapeCast::starts_inside(const PlacedShape& other) const {
    return shape_.is_upright() && other.is_upright() ? find_overlap(core_, other.box).has_value()
                                                     : find_convex_overlap(shape_, other, skin_width_).has_value();
}

std::optional<Contact> ShapeCast::sweep_core(const PlacedShape& other) const {
    return shape_.is_upright() && other.is_upright() ? sweep_shape(core_, translation_, other.box)
                                                     : sweep_convex_shape(shape_, translation_, other, skin_width_);
}

std::optional<Contact> ShapeCast::cast_against_solid(const PlacedShape& solid) const {
    if (!starts_inside(solid)) {
        return sweep_core(solid);
    }
    const std::optional<Contact> overlap = find_overlap(shape_, solid);
    if (overlap && solid.is_chain_segment()) {
        // A chain pushes out only what is mostly in front of it, and only towards its front.
        const Aabb bounds = shape_.get_bounds();
        const ConvexShape segment = solid.to_convex_shape(lerp(bounds.min, bounds.max, 0.5F));
        if (dot(segment.vertices[0], segment.normals[0]) > 0 || dot(overlap->normal, segment.normals[0]) <= 0) {
            return {};
        }
    }
    return overlap;
}

std::optional<Contact> ShapeCast::cast_against_one_way(const PlacedShape& solid, float rise) const {
    if (!starts_inside(solid)) {
        const std::optional<Contact> contact = sweep_core(solid);
        return contact && contact->normal.y < -axis_normal_threshold ? contact : std::nullopt;
    }
    if (!(translation_.y > -rise)) {
        return {};
    }
    if (!shape_.is_upright() || !solid.is_upright()) {
        const std::optional<Contact> overlap = find_overlap(shape_, solid);
        return overlap && overlap->normal.y < -axis_normal_threshold && overlap->depth <= rise + 2 * skin_width_
                   ? overlap
                   : std::nullopt;
    }
    const float top = solid.box.get_bounds().min.y;
    if (core_.get_bounds().max.y <= top + rise) {
        return Contact{.normal = {0, -1}, .depth = shape_.box.get_bounds().max.y - top};
    }
    return {};
}

std::optional<Contact> ShapeCast::cast_against_tile(const TileColliders& tiles, Cell cell,
                                                    const PlacedShape& tile) const {
    std::optional<Contact> contact =
        tiles.get_map().blocks(cell) ? cast_against_solid(tile) : cast_against_one_way(tile, 0);
    // A ray that runs exactly into a concave corner hits only the covered tile behind it.
    const bool is_ray = shape_.is_upright() && shape_.box.get_extent() == Vec2{};
    if (!contact || is_ray || is_face_exposed(tiles, cell, tile, contact->normal)) {
        return contact;
    }
    if (contact->depth == 0) {
        return {};
    }
    // It starts inside the tile, and the face with the least penetration is covered.
    contact.reset();
    const auto to_box = [](const PlacedShape& shape) {
        const Aabb bounds = shape.get_bounds();
        return shape.is_upright() ? shape.box
                                  : RoundedBox{lerp(bounds.min, bounds.max, 0.5F), (bounds.max - bounds.min) / 2};
    };
    const RoundedBox own_box = to_box(shape_);
    const RoundedBox tile_box = to_box(tile);
    const Vec2 extent = own_box.get_extent() + tile_box.half_size;
    for (const Vec2 normal : {Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
        const float depth = std::abs(dot(extent, normal)) - dot(own_box.centre - tile_box.centre, normal);
        if (is_face_exposed(tiles, cell, tile, normal) && (!contact || depth < contact->depth)) {
            contact = Contact{normal, depth};
        }
    }
    return contact;
}

void ShapeCast::cast_against_cells(const TileColliders& tiles, const Aabb& area, std::optional<ShapeCastHit>& first,
                                   bool ignores_overlaps) const {
    const TileMap& map = tiles.get_map();
    const Cell first_cell = map.cell_at(area.min);
    const Cell last_cell = map.cell_at(area.max);
    for (Cell cell = first_cell; cell.y <= last_cell.y; ++cell.y) {
        for (cell.x = first_cell.x; cell.x <= last_cell.x; ++cell.x) {
            if (!map.blocks(cell, downward_cell)) {
                continue;
            }
            tiles.for_each_shape(cell, [&](const PlacedShape& tile) {
                const std::optional<Contact> contact = cast_against_tile(tiles, cell, tile);
                if (contact && !(ignores_overlaps && is_leaving(*contact))) {
                    keep_first_hit(first, {.contact = *contact, .own = shape_, .other = tile, .tile = cell});
                }
            });
        }
    }
}

void ShapeCast::cast_against_tiles(const TileColliders& tiles, std::optional<ShapeCastHit>& first,
                                   bool ignores_overlaps) const {
    // A long cast is searched in steps, so its cost follows its length and not the area of its bounding box.
    constexpr float tiles_per_step = 4;
    const TileMap& map = tiles.get_map();
    // With no skin, a shape on the boundary of a cell must also be tested against the cell before it.
    const Aabb bounds = shape_.get_bounds().expand(skin_width_ > 0 ? 0 : map.tile_size / 1024);
    const float tile_count = std::max(std::abs(translation_.x), std::abs(translation_.y)) / map.tile_size;
    if (!(tile_count > tiles_per_step)) {
        cast_against_cells(tiles, bounds.sweep(translation_), first, ignores_overlaps);
        return;
    }
    // Only the steps near walls are searched, so the cost is constant outside the map at any speed.
    const float step_time = tiles_per_step / tile_count;
    for (const std::optional<Aabb>& region : get_wall_regions(map)) {
        const TimeRange range =
            region ? find_intersection_times(bounds.expand(-skin_width_ / 2), translation_, *region) : TimeRange{1, 0};
        if (range.begin > range.end) {
            continue;
        }
        const double first_step = std::max(std::floor(range.begin / step_time) - 1, 0.0);
        for (int step = 0; step < max_map_side; ++step) {
            const float time = static_cast<float>(first_step + step) * step_time;
            if (time >= 1 || time > range.end + step_time || (first && first->contact.time < time)) {
                break;
            }
            cast_against_cells(tiles, bounds.translate(translation_ * time).sweep(translation_ * step_time), first,
                               ignores_overlaps);
        }
    }
}

}  // namespace pinwheel::detail
