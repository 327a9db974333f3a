#include <algorithm>
#include <pinwheel/graphics/pane.hpp>

namespace pinwheel {

Vec2 Pane::to_world(Vec2 screen_point) const {
    return rotation == 0 ? world.corner() + (screen_point - screen.corner()) / zoom
                         : world.centre() + rotated(screen_point - screen.centre(), rotation) / zoom;
}

Vec2 Pane::to_screen(Vec2 world_point) const {
    return rotation == 0 ? screen.corner() + (world_point - world.corner()) * zoom
                         : screen.centre() + rotated(world_point - world.centre(), -rotation) * zoom;
}

bool Pane::shows(Vec2 world_point) const {
    return rotation == 0 ? world.contains(world_point) : screen.contains(to_screen(world_point));
}

Vec2 convert_to_world(std::span<const Pane> panes, Vec2 screen_point) {
    if (panes.empty()) {
        return screen_point;
    }
    const auto top = std::find_if(panes.rbegin(), panes.rend(),
                                  [&](const Pane& pane) { return pane.screen.contains(screen_point); });
    const Pane& pane = top != panes.rend() ? *top : panes.front();
    return pane.to_world(screen_point);
}

Vec2 convert_to_screen(std::span<const Pane> panes, Vec2 world_point) {
    if (panes.empty()) {
        return world_point;
    }
    const auto first = std::ranges::find_if(panes, [&](const Pane& pane) { return pane.shows(world_point); });
    const Pane& pane = first != panes.end() ? *first : panes.front();
    return pane.to_screen(world_point);
}

}  // namespace pinwheel
