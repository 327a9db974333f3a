#include "screens_view.hpp"

namespace invaders {
namespace {

constexpr pw::Color text_color = pw::Color::hex(0xDDE6FF);
constexpr pw::Color dim = pw::Color::hex(0x8088C8);
constexpr pw::Color gold = pw::Color::hex(0xFFC53D);
constexpr pw::Color pink = pw::Color::hex(0xFF63B0);
constexpr pw::Color night = pw::Color::hex(0x08081A);
constexpr pw::Color plum = pw::Color::hex(0x662868);

// Large letters stand on a copy of themselves, which gives them depth.
void draw_text(const pw::Paint& paint, float y, std::string_view text, pw::Color color, float size = 8) {
    const pw::Vec2 at{paint.size.x / 2, y};
    paint.canvas.text(at + pw::Vec2{0, size / 8}, text,
                      {.size = size, .color = size > 8 ? plum : night, .align = pw::Align::top});
    paint.canvas.text(at, text, {.size = size, .color = color, .align = pw::Align::top});
}

void draw_prompt(const pw::Paint& paint, float y) {
    if (paint.world.resource<pw::Screen>().ticks % 60 < 42) {
        draw_text(paint, y, "PRESS ENTER", text_color);
    }
}

// A pixel is lit where the one above it is gone, so each new hole gets a bright rim.
void draw_shield(const pw::Canvas& canvas, pw::Vec2 centre, const Shield& shield) {
    const pw::Rect area = pw::Rect::around(centre, {Shield::width, Shield::height});
    for (int y = 0; y < Shield::height; ++y) {
        const auto down = static_cast<float>(y);
        const pw::Color body = pw::lerp(pw::Color::hex(0x62E884), pw::Color::hex(0x1C8068), down / Shield::height);
        for (int x = 0; x < Shield::width; ++x) {
            if (shield.solid(x, y)) {
                canvas.rect({area.x + static_cast<float>(x), area.y + down, 1, 1},
                            shield.solid(x, y - 1) ? body : pw::Color::hex(0xD6FFD0));
            }
        }
    }
}

void draw_scores(const pw::Paint& paint, int best) {
    const pw::Canvas& canvas = paint.canvas;
    canvas.text({8, 5}, "SCORE", {.size = 8, .color = dim});
    canvas.text({8, 15}, std::to_string(paint.world.resource<Score>().points), {.size = 8, .color = text_color});
    canvas.text({216, 5}, "HISCORE", {.size = 8, .color = dim, .align = pw::Align::top_right});
    canvas.text({216, 15}, std::to_string(best), {.size = 8, .color = gold, .align = pw::Align::top_right});
}

void draw_battle(const pw::Paint& paint) {
    const auto& battle = paint.world.resource<Battle>();
    const bool on_top = paint.covered > 0;  // The time bar has the bottom row.
    for (int life = 0; life < battle.lives; ++life) {
        const pw::Vec2 first = on_top ? pw::Vec2{95, 19} : pw::Vec2{15, 249};
        paint.canvas.sprite(first + pw::Vec2{17 * static_cast<float>(life), 0}, {.image = "cannon.png"});
    }
    paint.canvas.text(on_top ? pw::Vec2{130, 5} : pw::Vec2{216, 245}, "WAVE " + std::to_string(battle.wave + 1),
                      {.size = 8, .color = dim, .align = pw::Align::top_right});
    if (paint.world.count<Invader>() == 0) {
        draw_text(paint, 104, "WAVE CLEAR", gold, 16);
    }
}

void draw_title(const pw::Paint& paint) {
    draw_text(paint, 48, "INVADERS", gold, 24);
    const int frame = paint.world.tick() % 60 < 30 ? 0 : 1;
    float y = 100;
    const auto draw_score_row = [&](pw::Name image, float width, std::string_view worth) {
        paint.canvas.sprite({82, y + 4}, {.image = image, .frame_size = {width, 8}, .frame = frame});
        paint.canvas.text({98, y}, worth, {.size = 8, .color = text_color});
        y += 16;
    };
    draw_score_row("saucer.png", 16, "50 TO 300");
    draw_score_row("watcher.png", 12, "30 POINTS");
    draw_score_row("moth.png", 12, "20 POINTS");
    draw_score_row("jelly.png", 12, "10 POINTS");
    draw_prompt(paint, 180);
    draw_text(paint, 245 - paint.covered, "ARROWS move   Z or SPACE fire", dim);
}

void draw_game_over(const pw::Paint& paint, int best) {
    const int score = paint.world.resource<Score>().points;
    const pw::Rect panel{44, 80, 136, 88};
    paint.canvas.rect(panel, night);
    paint.canvas.outline(panel, plum);
    draw_text(paint, 90, "GAME OVER", pink, 16);
    draw_text(paint, 116, "SCORE " + std::to_string(score), text_color);
    draw_text(paint, 128, "BEST " + std::to_string(best), score == best && score > 0 ? gold : dim);
    draw_prompt(paint, 150);
}

}  // namespace

void draw_screens(const pw::Paint& paint, int best) {
    const pw::Canvas behind = paint.scene.layer(-1);
    behind.image(paint.world.field().rect(), "sky.png");
    paint.world.each([&](const Shield& shield, const pw::Position& at) { draw_shield(behind, at, shield); });
    draw_scores(paint, best);

    const pw::Name screen = paint.world.resource<pw::Screen>().name;
    if (screen == "title") {
        draw_title(paint);
        return;
    }
    draw_battle(paint);
    if (screen == "reborn") {
        draw_text(paint, 40, "GET READY", text_color);
    } else if (screen == "over") {
        draw_game_over(paint, best);
    }
}

}  // namespace invaders
