// The code in docs/drawing.md that stands in no example.

#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace drawing_page {

void attach_toolbar(pw::App& app) {
    app.on<pw::Aim>([](const pw::Aim& aim) { aim.insets.reserve_bottom(32); });
}

void draw_panel(const pw::Paint& paint, const pw::Rect& panel, float scroll) {
    paint.canvas.nine_slice(panel, "panel.png", {.left = 4, .top = 4, .right = 4, .bottom = 4});
    paint.canvas.clip(panel).text(panel.corner() - pw::Vec2{0, scroll}, "A long list");
}

void define_sheets(pw::App& app) {
    app.settings.window.sheets = {{.image = "tiles.png", .frame_size = {16, 16}, .margin = 1, .spacing = 2},
                                  {.image = "hero.png", .frames = {{0, 0, 12, 20}, {12, 0, 18, 20}}}};
}

}  // namespace drawing_page
