#include <algorithm>
#include "views.hpp"

namespace arena {

namespace {

constexpr int flash_ticks = 5;
constexpr int swing_ticks = 9;
constexpr int fog_layer = -50;
constexpr pw::Color hero_tint = pw::Color::hex(0xC8E0FF);  // It keeps a hero's own torch from overexposing the sprite.

float to_float(pw::TickNumber number) {
    return static_cast<float>(number);
}

/// Draws for one frame. Each hero of the party carries a torch.
class DungeonRenderer {
public:
    DungeonRenderer(const pw::Paint& paint, pw::Lighting& lighting)
        : paint_{paint},
          lighting_{lighting},
          world_{paint.world},
          scene_{paint.scene.layer(0)},
          map_{world_.resource<pw::TileMap>()},
          fog_{party_of(world_, paint.player).fog},
          party_{world_.resource<Seats>().of(paint.player).sheet.party},
          seconds_{to_float(world_.tick() % 36'000) / pw::ticks_per_second} {
        world_.each([&](pw::Entity entity, const Hero& hero) {
            if (hero.party == party_) {
                torches_.push_back(paint.position(entity));
            }
        });
        if (torches_.empty()) {
            for (const pw::Cell eye : fog_.eyes) {
                torches_.push_back(map_.centre(eye));
            }
        }
    }

    void draw() const {
        for_each_visible<Wall>([&](pw::Entity, pw::Vec2, const Wall& wall) {
            paint_.scene.layer(fog_layer - 1).image(map_.rect(wall.cell), "cracked.png");
        });
        draw_tiles();
        draw_torches();
        for_each_visible<Grave>(
            [&](pw::Entity, pw::Vec2 at, const Grave&) { draw_standing_sprite(at, {.image = "grave.png"}); });
        for_each_visible<Item>([&](pw::Entity entity, pw::Vec2 at, const Item& item) {
            const float bob = pw::sin(3 * seconds_ + to_float(entity.slot % 7));
            const pw::Color color = item.kind == Item::Kind::potion ? palette::blood : palette::gold;
            lighting_.draw_light(paint_, at, {.radius = 36 + 2 * bob, .color = color, .intensity = 0.9F});
            draw_glow(paint_, at, 14 + bob, color.faded(0.3F));
            draw_standing_sprite(at, {.image = get_item_image(item.kind)}, {0, bob});
            draw_health(entity, at, palette::steel);
        });
        for_each_visible<Monster>(
            [&](pw::Entity entity, pw::Vec2 at, const Monster& monster) { draw_monster(entity, at, monster); });
        for_each_visible<Hero>([&](pw::Entity entity, pw::Vec2 at, const Hero& hero) { draw_hero(entity, at, hero); });
        for_each_visible<Bolt>([&](pw::Entity, pw::Vec2 at, const Bolt&) {
            lighting_.draw_light(paint_, at, {.radius = 72, .color = palette::tide, .intensity = 2});
            draw_glow(paint_, at, 16, palette::tide);
            paint_.scene.circle(at, 2.5F, palette::bone);
        });
    }

private:
    template <class T, class Draw>
    void for_each_visible(Draw draw_one) const {
        const pw::Rect padded_view =
            pw::Rect::around(paint_.visible.centre(), paint_.visible.size() + pw::Vec2{64, 64});
        world_.each([&](pw::Entity entity, const pw::Position& at, const T& component) {
            if (padded_view.contains(at) && fog_.sight(map_.cell_at(at)) == pw::Sight::visible) {
                draw_one(entity, paint_.position(entity), component);
            }
        });
    }

    void draw_torches() const {
        const float flicker = 0.03F * (pw::sin(9 * seconds_) + pw::sin(23 * seconds_));
        // Torches that stand together share their brightness, so that a party does not overexpose the room.
        for (const pw::Vec2 torch : torches_) {
            float crowding = 0;
            for (const pw::Vec2 other : torches_) {
                crowding += std::max(1 - pw::length(other - torch) / (sight_tiles * tile_size), 0.F);
            }
            lighting_.draw_light(paint_, torch,
                                 {.radius = (sight_tiles + 3) * tile_size,
                                  .color = palette::torch,
                                  .intensity = (0.95F + flicker) / crowding});
        }
    }

    void draw_tiles() const {
        const pw::Cell first = map_.cell_at(paint_.visible.corner());
        const pw::Cell last = map_.cell_at(paint_.visible.corner() + paint_.visible.size());
        for (int y = std::max(first.y, 0); y <= std::min(last.y, map_.height() - 1); ++y) {
            for (int x = std::max(first.x, 0); x <= std::min(last.x, map_.width() - 1); ++x) {
                if (fog_.sight({x, y}) != pw::Sight::hidden) {
                    draw_tile({x, y});
                }
            }
        }
    }

    void draw_tile(pw::Cell cell) const {
        const pw::Canvas canvas = paint_.scene.layer(fog_layer);
        const pw::Rect area = map_.rect(cell);
        if (map_.tiles.get(cell) == exit_tile) {
            const float pulse = pw::sin(4 * seconds_);
            lighting_.draw_light(paint_, area.centre(),
                                 {.radius = 80 + 6 * pulse, .color = palette::gold, .intensity = 1.5F});
            draw_glow(paint_, area.centre(), 28 + 3 * pulse, palette::gold.faded(0.6F));
            return;
        }
        if (map_.passable(cell) && map_.opaque(cell - pw::Cell{0, 1})) {
            canvas.gradient({area.x, area.y, area.width, 7}, palette::night.faded(0.6F), palette::night.faded(0));
        }
        const auto get_vertex = [&](pw::Cell offset) {
            return pw::MeshVertex{map_.rect(cell + offset).corner(),
                                  pw::colors::black.faded(get_fog_opacity(cell + offset))};
        };
        std::array vertices{get_vertex({0, 0}), get_vertex({1, 0}), get_vertex({1, 1}), get_vertex({0, 1})};
        if (std::ranges::any_of(vertices, [](const pw::MeshVertex& vertex) { return vertex.color.a > 0; })) {
            if (vertices[0].color != vertices[2].color) {  // Splitting along the level diagonal avoids a crease.
                std::ranges::rotate(vertices, vertices.begin() + 1);
            }
            canvas.mesh(vertices, std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3});
        }
    }

    /// Returns the opacity of the fog at the top left corner of `cell`: that of the least known tile which meets it.
    [[nodiscard]] float get_fog_opacity(pw::Cell cell) const {
        const pw::Sight sight = std::min({fog_.sight(cell), fog_.sight(cell - pw::Cell{1, 0}),
                                          fog_.sight(cell - pw::Cell{0, 1}), fog_.sight(cell - pw::Cell{1, 1})});
        return sight == pw::Sight::hidden ? 1 : sight == pw::Sight::remembered ? 0.25F : 0;
    }

    void draw_standing_sprite(pw::Vec2 at, const pw::Sprite& sprite, pw::Vec2 offset = {}) const {
        scene_.shape(at + pw::Vec2{0, 5}, {pw::Shape::Form::ellipse, {11, 4}, palette::night.faded(0.5F)});
        scene_.sprite(at + offset - pw::Vec2{0, 2}, sprite);
    }

    void draw_agent(pw::Entity entity, pw::Vec2 at, std::string_view image, pw::Sprite sprite, pw::Vec2 lunge) const {
        const bool flashes = world_.tick() - world_.get<Health>(entity).hurt_on < flash_ticks;
        const auto* before = paint_.before.find<pw::Position>(entity);
        const bool walks = before != nullptr && pw::length(*before - world_.get<pw::Position>(entity)) > 0.1F;
        const float stride = walks ? pw::sin(16 * seconds_ + to_float(entity.slot % 5)) : 0;
        sprite.image = std::string{image} + (flashes ? "_hit.png" : ".png");
        sprite.flip_x = world_.get<Agent>(entity).facing.x < 0;
        draw_standing_sprite(at, sprite, lunge - pw::Vec2{0, stride * stride * 1.5F});
    }

    void draw_health(pw::Entity entity, pw::Vec2 at, pw::Color color) const {
        if (const auto& health = world_.get<Health>(entity); health.points < health.most) {
            draw_bar(paint_.scene, pw::Rect::around(at - pw::Vec2{0, 13}, {14, 3.4F}), health.points, health.most,
                     color);
        }
    }

    void draw_monster(pw::Entity entity, pw::Vec2 at, const Monster& monster) const {
        const SpeciesStats& stats = stats_of(monster.species);
        const auto* hunting = world_.find<Hunting>(entity);
        const float tension =
            hunting != nullptr && hunting->wind_up > 0 ? 1 - to_float(hunting->wind_up) / to_float(stats.wind_up) : 0;
        const pw::Vec2 facing = world_.get<Agent>(entity).facing;
        if (tension > 0) {
            const float angle = pw::angle_of(facing);
            scene_.arc(at, 8 + 12 * tension, angle - 0.8F, angle + 0.8F, palette::blood.faded(0.7F * tension), 2);
        }
        draw_agent(entity, at, stats.name, {.tint = pw::lerp(pw::colors::white, palette::blood, tension * 0.6F)},
                   facing * (-3 * tension));
        draw_health(entity, at, palette::blood);
    }

    void draw_hero(pw::Entity entity, pw::Vec2 at, const Hero& hero) const {
        const auto& agent = world_.get<Agent>(entity);
        const float swing = to_float(world_.tick() - agent.ready_on + hero.cooldown()) / swing_ticks;
        const bool swings = agent.ready_on > 0 && swing < 1;
        scene_.shape(at + pw::Vec2{0, 5},
                     {pw::Shape::Form::ellipse, {15, 7}, palette::party(hero.party).faded(0.8F), 0.7F});
        draw_agent(entity, at, stats_of(hero.calling).image, {.tint = hero_tint},
                   swings ? agent.facing * (4 * (1 - swing)) : pw::Vec2{});
        if (swings) {
            draw_swing(at, agent.facing, hero.calling, swing);
        }
        draw_health(entity, at, palette::moss);
        if (hero.player != paint_.player) {
            paint_.canvas.text(
                paint_.to_screen(at - pw::Vec2{0, 16}), hero.name,
                {.size = 8, .color = palette::party(hero.party), .align = pw::Align::bottom, .shadow = palette::night});
        }
    }

    void draw_swing(pw::Vec2 at, pw::Vec2 facing, Calling calling, float progress) const {
        const pw::Color glint = palette::bone.faded(1 - progress * progress);
        const float angle = pw::angle_of(facing);
        if (calling == Calling::warrior) {
            const float tip = angle - 0.4F + 1.9F * progress;
            scene_.arc(at, 23, angle - 1.5F + 1.5F * progress, tip, glint.faded(0.35F), 10);
            scene_.arc(at, 23, angle - 1.2F + 1.5F * progress, tip, glint, 2);
        } else if (calling == Calling::rogue) {
            scene_.shape(at + facing * (13 + 5 * progress), pw::Shape::triangle({14, 4}, glint), angle);
        } else {
            scene_.ring(at + facing * 8, 3 + 6 * progress, palette::tide.faded(1 - progress));
        }
    }

    const pw::Paint& paint_;
    pw::Lighting& lighting_;
    const pw::Snapshot& world_;
    pw::Canvas scene_;
    const pw::TileMap& map_;
    const pw::TileFog& fog_;
    int party_;
    float seconds_;
    std::vector<pw::Vec2> torches_;
};

}  // namespace

bool is_in_sight(const pw::Snapshot& world, int player, pw::Vec2 at) {
    return party_of(world, player).fog.sight(world.resource<pw::TileMap>().cell_at(at)) == pw::Sight::visible;
}

void draw_bar(const pw::Canvas& canvas, const pw::Rect& area, int part, int whole, pw::Color color) {
    const pw::Rect inside = pw::Rect::around(area.centre(), area.size() - pw::Vec2{2, 2});
    canvas.rect(area, palette::night);
    canvas.rect(inside, color.faded(0.2F));
    canvas.rect({inside.x, inside.y, inside.width * to_float(part) / to_float(whole), inside.height}, color);
}

pw::Name get_item_image(Item::Kind kind) {
    return std::array{"weapon.png", "armour.png", "potion.png"}.at(static_cast<std::size_t>(kind));
}

void draw_glow(const pw::Paint& paint, pw::Vec2 centre, float radius, pw::Color color) {
    paint.scene.material({.blend = pw::BlendMode::add})
        .image(pw::Rect::around(centre, {2 * radius, 2 * radius}), "glow.png", color);
}

void draw_dungeon(const pw::Paint& paint, pw::Lighting& lighting) {
    DungeonRenderer{paint, lighting}.draw();
}

}  // namespace arena
