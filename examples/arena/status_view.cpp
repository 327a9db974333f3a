#include <algorithm>
#include <pinwheel/pinwheel.hpp>
#include "views.hpp"

namespace arena {

namespace {

using std::to_string;

constexpr int message_ticks = 8 * pw::ticks_per_second;
constexpr int banner_ticks = 2 * pw::ticks_per_second;
constexpr int max_visible_messages = 5;

void draw_text(const pw::Canvas& canvas, pw::Vec2 at, std::string_view text, pw::Color color = palette::bone,
               pw::Align align = pw::Align::left, float size = 8) {
    canvas.text(at, text, {.size = size, .color = color, .align = align, .shadow = {0, 0, 0, color.a}});
}

void draw_panel(const pw::Canvas& canvas, const pw::Rect& area) {
    canvas.rect(area, palette::night.faded(0.8F));
    canvas.outline(area, palette::slate);
}

pw::Sprite make_portrait(const Hero& hero, float scale) {
    return {.image = std::string{stats_of(hero.calling).image} + ".png", .scale = {scale, scale}};
}

void draw_title(const pw::Paint& paint, const Hero& sheet) {
    const pw::Canvas canvas = paint.canvas.layer(pw::Canvas::front + 200);
    const float middle = paint.size.x / 2;
    for (const auto& [drop, color] : {std::pair{3.F, palette::blood}, std::pair{0.F, palette::gold}}) {
        canvas.text({middle, 58 + drop}, "ARENA", {.size = 48, .color = color, .align = pw::Align::centre});
    }
    draw_text(canvas, {middle, 100}, "Go down. Get glory. Die once.", palette::steel, pw::Align::centre);
    canvas.sprite({100, 204}, make_portrait(sheet, 6));
    canvas.sprite({paint.size.x - 100, 204}, {.image = "ogre.png", .scale = {6, 6}, .flip_x = true});
    draw_text(canvas, {middle, 322}, "Arrows or WASD move   Space attacks and digs   E drinks   Enter accepts",
              palette::steel, pw::Align::centre);
    draw_text(canvas, {middle, 336}, "Tab hides the map   The wheel zooms   F10 mutes", palette::slate,
              pw::Align::centre);
}

void draw_hero(const pw::Canvas& canvas, const Hero& hero, const Health& health) {
    draw_panel(canvas, {6, 6, 176, 60});
    canvas.sprite({26, 26}, make_portrait(hero, 2));
    draw_text(canvas, {46, 16}, hero.name, palette::party(hero.party));
    draw_text(canvas, {176, 16}, "Level " + to_string(hero.level), palette::bone, pw::Align::right);
    draw_bar(canvas, {45, 22, 132, 13}, health.points, health.most, palette::blood);
    draw_text(canvas, {111, 29}, to_string(health.points) + "/" + to_string(health.most), palette::bone,
              pw::Align::centre);
    draw_bar(canvas, {45, 36, 132, 5}, hero.experience, get_required_experience(hero.level), palette::gold);
    float x = 20;
    for (const auto& [kind, text] : {std::pair{Item::Kind::weapon, to_string(hero.damage())},
                                     std::pair{Item::Kind::armour, to_string(hero.hardness())},
                                     std::pair{Item::Kind::potion, to_string(hero.potions) + " (E)"}}) {
        canvas.sprite({x, 54}, {.image = get_item_image(kind)});
        draw_text(canvas, {x + 11, 54}, text);
        x += 50;
    }
}

void draw_party_members(const pw::Paint& paint, const Hero& local_hero) {
    float y = 76;
    paint.world.each([&](const Hero& hero, const Health& health) {
        if (hero.party == local_hero.party && hero.player != local_hero.player) {
            draw_bar(paint.canvas, {6, y - 3, 40, 6}, health.points, health.most, palette::moss);
            draw_text(paint.canvas, {50, y}, hero.name);
            y += 11;
        }
    });
}

void draw_messages(const pw::Paint& paint) {
    const std::vector<Message>& messages = paint.world.resource<MessageLog>().messages;
    int shown = 0;
    for (auto message = messages.rbegin(); message != messages.rend() && shown < max_visible_messages; ++message) {
        const auto remaining = static_cast<float>(message->tick + message_ticks - paint.world.tick());
        if (remaining > 0 && message->player.value_or(paint.player) == paint.player) {
            const pw::Color color = message->player ? palette::bone : palette::gold;
            draw_text(paint.canvas, {8, paint.size.y - 12 - 11 * static_cast<float>(shown++)}, message->text,
                      color.faded(std::min(1.F, remaining / pw::ticks_per_second)));
        }
    }
}

// Shows the direction and the distance of the nearest exit.
void draw_compass(const pw::Paint& paint, pw::Vec2 from) {
    const auto& map = paint.world.resource<pw::TileMap>();
    const auto distance = [&](pw::Cell exit) { return pw::length(map.centre(exit) - from); };
    const pw::Cell exit = std::ranges::min(paint.world.resource<Stage>().exits, {}, distance);
    const pw::Vec2 at{paint.size.x - 16, 96};
    paint.canvas.shape(at, pw::Shape::triangle({12, 7}, palette::gold), pw::angle_of(map.centre(exit) - from));
    draw_text(paint.canvas, at - pw::Vec2{11, 0}, "Exit " + to_string(static_cast<int>(distance(exit) / tile_size)),
              palette::steel, pw::Align::right);
}

void draw_stage(const pw::Paint& paint, int party) {
    const auto& stage = paint.world.resource<Stage>();
    const float middle = paint.size.x / 2;
    paint.canvas.layer(pw::Canvas::front - 1)
        .gradient({0, 0, paint.size.x, 56}, palette::night.faded(0.8F), palette::night.faded(0));
    draw_text(paint.canvas, {middle, 12}, stage.label, palette::steel, pw::Align::centre);
    draw_text(paint.canvas, {middle, 28}, "Glory " + to_string(paint.world.resource<Parties>().of(party).glory),
              palette::gold, pw::Align::centre, 16);
    const float remaining = 1 - static_cast<float>(paint.world.tick() - stage.began_on) / banner_ticks;
    if (remaining > 0 && stage.number > 1) {
        paint.canvas.rect(paint.screen(), palette::night.faded(std::max(0.F, 3 * remaining - 2)));
        draw_text(paint.canvas, {middle, 120}, stage.label, palette::gold.faded(std::min(1.F, 3 * remaining)),
                  pw::Align::centre, 24);
    }
}

}  // namespace

void draw_status(const pw::Paint& paint) {
    const Seat& seat = paint.world.resource<Seats>().of(paint.player);
    if (paint.world.alive(seat.hero)) {
        const auto& hero = paint.world.get<Hero>(seat.hero);
        draw_hero(paint.canvas, hero, paint.world.get<Health>(seat.hero));
        draw_party_members(paint, hero);
        draw_compass(paint, paint.position(seat.hero));
    } else if (!seat.died_on) {
        draw_title(paint, seat.sheet);
        return;
    }
    draw_stage(paint, seat.sheet.party);
    draw_messages(paint);
}

}  // namespace arena
