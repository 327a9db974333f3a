#include <algorithm>
#include <pinwheel/events/paint.hpp>
#include <pinwheel/views/radar.hpp>
#include "views/screen_filter.hpp"

namespace pinwheel {
namespace {

Rect get_default_radar_bounds(Vec2 screen_size) {
    const Vec2 size = screen_size / 4;
    const float margin = std::min(screen_size.x, screen_size.y) / 60;
    return {screen_size.x - size.x - margin, screen_size.y - size.y - margin, size.x, size.y};
}

/// The largest rectangle with the aspect ratio of `area` inside `bounds`, aligned to the nearer screen edges.
Rect fit_aspect_ratio(const Rect& area, const Rect& bounds, Vec2 screen_size) {
    const Vec2 size = area.size() * std::min(bounds.width / area.width, bounds.height / area.height);
    return {bounds.centre().x > screen_size.x / 2 ? bounds.right() - size.x : bounds.x,
            bounds.centre().y > screen_size.y / 2 ? bounds.bottom() - size.y : bounds.y, size.x, size.y};
}

Rect intersect_rects(const Rect& rect, const Rect& limit) {
    const Vec2 corner{std::max(rect.x, limit.x), std::max(rect.y, limit.y)};
    return {corner.x, corner.y, std::min(rect.right(), limit.right()) - corner.x,
            std::min(rect.bottom(), limit.bottom()) - corner.y};
}

}  // namespace

Radar::Radar(Bus& bus, RadarOptions options)
    : options_{std::move(options)},
      key_subscription_{bus.on<KeyDown>([this](const KeyDown& down) {
          // Alt+Tab is for the desktop.
          if (down.key == options_.key && !down.alt) {
              options_.visible = !options_.visible;
          }
      })},
      paint_subscription_{bus.on<Paint>([this](const Paint& paint) { draw(paint); })} {}

void Radar::draw(const Paint& paint) const {
    if (!visible() || !matches_screen_filter(paint.world, options_.screens)) {
        return;
    }
    const Rect area = options_.area ? options_.area(paint) : paint.world.field().rect();
    if (!(area.width > 0 && area.height > 0)) {
        return;
    }
    const Rect destination =
        fit_aspect_ratio(area, options_.place.value_or(get_default_radar_bounds(paint.size)), paint.size);
    paint.canvas.rect(destination, options_.background);
    if (options_.backdrop) {
        options_.backdrop(paint, area, destination);
    }
    if (categories_.empty()) {
        draw_dots(paint, {&find_entities_in<Position>, colors::green, 4, {}}, area, destination);
    }
    for (const DotCategory& category : categories_) {
        draw_dots(paint, category, area, destination);
    }
    paint.canvas.outline(destination, options_.border);
}

void Radar::draw_dots(const Paint& paint, const DotCategory& category, const Rect& area, const Rect& destination) {
    std::vector<Entity> found;
    category.find(paint.world, area, found);
    const float scale = destination.width / area.width;
    for (const Entity entity : found) {
        if (!category.filter || category.filter(paint.world, entity)) {
            const Vec2 centre = destination.corner() + (paint.world.get<Position>(entity) - area.corner()) * scale;
            paint.canvas.rect(intersect_rects(Rect::around(centre, {category.size, category.size}), destination),
                              category.color);
        }
    }
}

}  // namespace pinwheel
