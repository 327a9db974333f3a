#pragma once

#include <pinwheel/pinwheel.hpp>
#include "events.hpp"

namespace arena {

/// Adds all the game's views.
void attach_views(pw::App& app);

namespace palette {
inline constexpr pw::Color night = pw::Color::hex(0x0B0912);
inline constexpr pw::Color slate = pw::Color::hex(0x5A5878);
inline constexpr pw::Color steel = pw::Color::hex(0x9CA3BE);
inline constexpr pw::Color bone = pw::Color::hex(0xF2EEE3);
inline constexpr pw::Color blood = pw::Color::hex(0xD9434F);
inline constexpr pw::Color ember = pw::Color::hex(0xF08A3C);
inline constexpr pw::Color gold = pw::Color::hex(0xFFD166);
inline constexpr pw::Color moss = pw::Color::hex(0x8FCB5A);
inline constexpr pw::Color tide = pw::Color::hex(0x58A6E8);
inline constexpr pw::Color dusk = pw::Color::hex(0xA875D9);
inline constexpr pw::Color stone = pw::Color::hex(0x8A7468);
inline constexpr pw::Color gloom = pw::Color::hex(0x70749C);
inline constexpr pw::Color torch = pw::Color::hex(0xFFBE68);

constexpr pw::Color party(int number) {
    return std::array{ember, moss, tide, dusk}.at(static_cast<std::size_t>(number));
}
}  // namespace palette

/// Whether a player's party can see a point now.
bool is_in_sight(const pw::Snapshot& world, int player, pw::Vec2 at);
/// Draws a bar that is filled to the fraction `part / whole`.
void draw_bar(const pw::Canvas& canvas, const pw::Rect& area, int part, int whole, pw::Color color);
/// Adds a soft spot of `color` to the scene.
void draw_glow(const pw::Paint& paint, pw::Vec2 centre, float radius, pw::Color color);
pw::Name get_item_image(Item::Kind kind);

/// Draws the fog, the lights, and all that the party can see on the tiles.
void draw_dungeon(const pw::Paint& paint, pw::Lighting& lighting);
/// Draws the title, or the hero's statistics, the party and the message log.
void draw_status(const pw::Paint& paint);

/// Turns the events that this machine's player can see into sparks, flashes, numbers, shakes and sounds.
class Effects {
public:
    Effects(pw::Bus& bus, pw::Lighting& lighting);

private:
    struct FloatingText {
        std::string text;
        pw::Vec2 at;
        pw::Color color;
        float age = 0;
    };

    struct Flash {
        pw::Vec2 at;
        float radius = 0;
        pw::Color color;
        pw::TickNumber start_tick = 0;
    };

    template <class Event>
    void subscribe_if_visible();
    void show(const Attacked& attacked);
    void show(const Hurt& hurt);
    void show(const Destroyed& destroyed);
    void show(const PickedUp& picked);
    void show(const Drank& drank);
    void show(const LevelGained& gained);
    void add_flash(pw::Vec2 at, float radius, pw::Color color);
    void draw_flashes(const pw::Paint& paint) const;
    void draw_floating_texts(const pw::Paint& paint);
    [[nodiscard]] bool is_local_hero(pw::Entity entity) const;

    pw::Bus& bus_;
    pw::Lighting& lighting_;
    pw::Audio audio_;
    pw::Particles particles_;
    pw::Snapshot world_;
    int player_ = 0;
    std::vector<FloatingText> floating_texts_;
    std::vector<Flash> flashes_;
    std::vector<pw::Subscription> subscriptions_;
};

}  // namespace arena
