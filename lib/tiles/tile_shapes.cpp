#include <pinwheel/tiles/tile_shapes.hpp>

namespace pinwheel {

TileShape TileShape::slope(TileId tile_id, float left_height, float right_height) {
    TileShape shape{tile_id, {{1, 1}, {0, 1}}};
    if (left_height != 0) {
        shape.vertices.emplace_back(0, 1 - left_height);
    }
    if (right_height != 0) {
        shape.vertices.emplace_back(1, 1 - right_height);
    }
    return shape;
}

}  // namespace pinwheel
