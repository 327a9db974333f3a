#include "views.hpp"
#include <cstdio>
#include <pinwheel/pinwheel.hpp>

namespace arena {

void attach_views(pw::App& app) {
    app.settings.window = {.title = "Arena", .scale = 2};
    const auto player = std::make_shared<int>();
    app.on<pw::Seated>([player](const pw::Seated& seated) { *player = seated.player; });
    const auto fog = [player](const pw::Snapshot& world, pw::Cell cell) {
        return party_of(world, *player).fog.sight(cell);
    };
    const auto seen = [player](const pw::Snapshot& world, pw::Entity entity) {
        return is_in_sight(world, *player, world.get<pw::Position>(entity));
    };
    app.attach<pw::TileView>(pw::TileViewOptions{.fog = fog, .remembered = 1});  // draw_dungeon shades the fog.
    auto& lighting = app.attach<pw::Lighting>(pw::LightingOptions{.ambient = palette::gloom, .scale = 0.25F});
    app.on<pw::Paint>([&lighting](const pw::Paint& paint) { draw_dungeon(paint, lighting); });
    app.attach<Effects>(lighting);
    app.attach<pw::Radar>(pw::minimap({.fog = fog, .span = pw::Vec2{56, 40}}, {.visible = true,
                                                                               .place = pw::Rect{522, 6, 112, 80},
                                                                               .background = palette::night.faded(0.8F),
                                                                               .border = palette::slate}))
        .show<Item>(palette::gold, 2, seen)
        .show<Monster>(palette::blood, 2, seen)
        .show<Hero>(palette::bone, 3, seen);
    app.on<pw::Paint>(draw_status);
    app.attach<pw::WidgetView>(pw::WidgetTheme{.veil = palette::night.faded(0.7F), .text_size = 8});
    app.attach<pw::WheelZoom>(0.33F, 3.F);
    app.on<pw::Stopped>([player](const pw::Stopped& end) {
        std::printf("Your score was %d\n", party_of(end.snapshot, *player).glory);
    });
}

}  // namespace arena
