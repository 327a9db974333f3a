#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/model/plugins/screens.hpp>
#include "model/plugins/hierarchy.hpp"
#include "model/rule_dispatcher.hpp"

namespace pinwheel {
namespace {

bool lists(const std::vector<Name>& names, Name name) {
    return std::ranges::find(names, name) != names.end();
}

}  // namespace

void go_to(World& world, Name screen) {
    world.resource<Screen>().next = screen;
}

void Game::screens(std::initializer_list<Name> names) {
    for (const Name name : names) {
        if (!lists(info_->screens, name)) {
            edit_info().screens.push_back(name);
        }
    }
}

ScreenRules Game::screen(Name name) {
    return {*this, {name}};
}

ScreenRules Game::screen(std::initializer_list<Name> names) {
    return {*this, names};
}

ScreenRules::ScreenRules(Game& game, std::vector<Name> screens) : game_{&game}, screens_{std::move(screens)} {}

void ScreenRules::add(Rule rule) const {
    rule.screens = screens_;
    game_->add(std::move(rule));
}

void ScreenRules::use(void (*plugin)(Game&)) const {
    game_->use_on(plugin, screens_);
}

bool Game::RuleDispatcher::on_screen(const Rule& rule) const {
    return lists(rule.screens, std::as_const(world_).resource<Screen>().name);
}

void Game::RuleDispatcher::change_screen() {
    const Screen old = std::as_const(world_).resource<Screen>();
    if (old.next.empty()) {
        return;
    }
    game_.info_->check_screen(old.next);
    world_.resource<Screen>().next = {};
    if (!old.name.empty()) {
        run([&] { world_.emit(ScreenLeft{old.name, old.next}); });
        world_.each([&](Entity entity, const OnScreen& on) {
            std::ranges::for_each(on.names, [&](Name name) { game_.info_->check_screen(name); });
            if (old.next == old.name || !lists(on.names, old.next)) {
                world_.destroy(entity);
            }
        });
    }
    world_.resource<Screen>().name = old.next;
    world_.resource<Screen>().ticks = 0;
    detail::follow_parents(world_);  // The children of what left are gone before the hooks look.
    run([&] { world_.emit(ScreenEntered{old.next, old.name}); });
    detail::follow_parents(world_);  // Those that the hooks made are in place for the first frame.
}

}  // namespace pinwheel
