#include "screens_view.hpp"
#include <algorithm>

namespace asteroids {
namespace {

constexpr pw::Color text_color = pw::Color::hex(0xDDE6FF);
constexpr pw::Color dim = pw::Color::hex(0x8F96D0);
constexpr pw::Color gold = pw::Color::hex(0xFFD27A);
constexpr pw::Color rose = pw::Color::hex(0xFF4A78);
constexpr pw::Color night = pw::Color::hex(0x080818);
constexpr pw::Color plum = pw::Color::hex(0x7A2A66);

void draw_text(const pw::Paint& paint, float y, std::string_view text, float size, pw::Color color) {
    paint.canvas.text({paint.size.x / 2, y}, text,
                      {.size = size, .color = color, .align = pw::Align::centre, .shadow = night});
}

// Copies a pixel apart give the letters depth.
void draw_logo(const pw::Paint& paint, float y, std::string_view text, float size, pw::Color color) {
    for (int depth = 8; depth >= 0; --depth) {
        const auto back = static_cast<float>(depth);
        paint.canvas.text({paint.size.x / 2 + back / 2, y + back}, text,
                          {.size = size, .color = depth == 0 ? color : plum, .align = pw::Align::centre});
    }
}

void draw_prompt(const pw::Paint& paint, float y, std::string_view text) {
    if (paint.world.resource<pw::Screen>().ticks % 60 < 42) {
        draw_text(paint, y, text, 24, text_color);
    }
}

// These rocks are only scenery, so they are a function of time and not entities.
void draw_title_rocks(const pw::Paint& paint) {
    const float time = static_cast<float>(paint.world.tick() % 1'000'000) + paint.blend;
    const pw::Field extended_field{paint.size.x + 128, paint.size.y + 128};
    pw::Random random{5};
    for (int rock = 0; rock < 9; ++rock) {
        const pw::Vec2 start = random.point_in(extended_field.rect());
        const pw::Vec2 at = pw::wrapped(start + random.direction() * 0.4F * time, extended_field) - pw::Vec2{64, 64};
        const pw::Sprite sprite{.image = "rock" + std::to_string(rock % 3) + ".png",
                                .frame_size = {64, 64},
                                .frame = rock % 5,
                                .tint = dim};
        paint.canvas.sprite(at, sprite, random.real(-0.01F, 0.01F) * time);
    }
}

void draw_title(const pw::Paint& paint) {
    draw_title_rocks(paint);
    draw_logo(paint, 180, "ASTEROIDS", 80, gold);
    paint.canvas.sprite({paint.size.x / 2, 295}, {.image = "ship.png", .scale = {2, 2}}, -pw::pi / 2);
    draw_prompt(paint, 390, "PRESS ENTER");
    draw_text(paint, 480, "LEFT, RIGHT turn    UP thrust    Z or SPACE fire", 16, dim);
    draw_text(paint, 510, "TAB radar    WHEEL zoom    F10 mute", 16, dim);
}

void draw_game_over(const pw::Paint& paint, int best) {
    const int score = paint.world.resource<Score>().points;
    const float opacity = std::min(static_cast<float>(paint.world.resource<pw::Screen>().ticks) / 45, 1.0F);
    paint.canvas.rect(paint.screen(), night.faded(0.55F * opacity));
    draw_logo(paint, 200, "GAME OVER", 64, rose);
    draw_text(paint, 290, "SCORE " + std::to_string(score), 32, text_color);
    draw_text(paint, 335, "BEST " + std::to_string(best), 24, score == best && score > 0 ? gold : dim);
    draw_prompt(paint, 430, "PRESS ENTER TO PLAY AGAIN");
}

}  // namespace

ScreensView::ScreensView(pw::Bus& bus, const pw::BestScore& best)
    : best_{best},
      paint_{bus.on<pw::Paint>([this](const pw::Paint& paint) { draw(paint); })},
      meter_{bus},
      hud_{bus, {.color = text_color, .shadow = night}} {
    hud_.number(pw::Align::top_left, "SCORE", &Score::points);
    hud_.style({.color = gold, .shadow = night});
    hud_.label(pw::Align::top, [&best](const pw::Snapshot&) { return "HISCORE " + std::to_string(best.value()); });
    hud_.style({.color = dim, .shadow = night}).fps(pw::Align::top_right).label(pw::Align::top_right, meter_.label());
}

void ScreensView::draw(const pw::Paint& paint) const {
    paint.scene.layer(-1).image(paint.world.field().rect(), "sky.png");
    const pw::Name screen = paint.world.resource<pw::Screen>().name;
    if (screen == "title") {
        draw_title(paint);
    } else if (screen == "over") {
        draw_game_over(paint, best_.value());
    }
}

}  // namespace asteroids
