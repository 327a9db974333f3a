#include "rules_internal.hpp"

namespace arena {

pw::Game make_game(const Options& options) {
    pw::Game game{"arena", {640, 360}};
    game.actions({"up", "down", "left", "right", "attack", "use", "start"});
    game.setup([&options](pw::World& world) {
        world.resource<Campaign>() = read_campaign(options);
        begin_stage(world, 1);
    });
    game.use(add_player_rules);
    game.use(add_hero_rules);
    game.use(add_item_rules);
    game.use(add_stage_rules);
    game.use(add_monster_rules);
    game.use(add_damage_rules);  // Last, because it removes what the others' Destroyed rules still read.
    return game;
}

}  // namespace arena
