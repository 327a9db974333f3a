#pragma once

#include <functional>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/state/snapshot.hpp>
#include <pinwheel/tiles/field_of_view.hpp>
#include <pinwheel/views/radar.hpp>

namespace pinwheel {

/// Returns the visibility of `cell` to the player, as in `world.resource<TileFog>().sight(cell)`. If it is empty, every
/// tile is visible.
using VisibilityCallback = std::function<Sight(const Snapshot& world, Cell cell)>;

/// The options of a TileView.
struct TileViewOptions {
    VisibilityCallback fog{};
    float remembered = 0.4F;      ///< The brightness of a remembered tile, from 0 to 1.
    int layer = -100;             ///< Of `paint.scene`. The default is behind the entities.
    std::vector<Name> screens{};  ///< The screens on which it is drawn. Empty means all.
};

/// Draws the TileMap resource through the camera. Its cost depends on the visible tiles, not on the map size.
class TileView {
public:
    explicit TileView(Bus& bus, TileViewOptions options = {});

private:
    Subscription paint_subscription_;
};

/// The options of `minimap`.
struct MinimapOptions {
    VisibilityCallback fog{};
    float remembered = 0.6F;     ///< The brightness of a remembered tile, from 0 to 1.
    std::optional<Vec2> span{};  ///< Its size in tiles, centred on the camera. Defaults to the whole map.
};

/// Returns `radar` with an `area` and a `backdrop` that show the TileMap:
/// `app.attach<Radar>(minimap()).show<Hero>(colors::red)`. By default it starts visible.
RadarOptions minimap(MinimapOptions options = {}, RadarOptions radar = {.visible = true});

}  // namespace pinwheel
