#include "model/rule_dispatcher.hpp"
#include <algorithm>
#include <chrono>
#include <pinwheel/core/error.hpp>

namespace pinwheel {
namespace {

constexpr int max_chain = 1000;
constexpr std::size_t max_events = 4'000'000;

Name action_of(ValueRef event) {
    const auto* press = event.as<Pressed>();
    return press != nullptr ? press->action : event.as<Released>()->action;
}

void include(std::vector<Name>& actions, Name action) {
    if (std::ranges::find(actions, action) == actions.end()) {
        actions.push_back(action);
    }
}

}  // namespace

std::span<const std::size_t> Game::RuleDispatcher::rules_for(const Type& type) const {
    const auto& table = game_.rules_by_event_;
    return type.number < table.size() ? table[type.number] : std::span<const std::size_t>{};
}

void Game::RuleDispatcher::clear_input_transitions() {
    const auto has_edges = [](const PlayerInput& input) { return !input.pressed.empty() || !input.released.empty(); };
    if (std::ranges::any_of(world_.resource<const Inputs>().players, has_edges)) {
        for (PlayerInput& input : world_.resource<Inputs>().players) {
            input.pressed.clear();
            input.released.clear();
        }
    }
}

void Game::RuleDispatcher::command(ValueRef command) {
    if (const auto* left = command.as<Left>()) {
        const auto& players = world_.resource<const Inputs>().players;
        const auto index = static_cast<std::size_t>(left->player);
        for (const Name action : index < players.size() ? players[index].held : std::vector<Name>{}) {
            this->command(Released{action, left->player});
        }
    }
    bool taken = false;
    for (const auto filter : game_.filters_) {
        run([&] { taken = taken || filter(world_, command); });
    }
    if (!taken) {
        update_input(command);
        event(command);
    }
}

void Game::RuleDispatcher::update_input(ValueRef command) {
    const auto input = [&]() -> PlayerInput& {
        std::vector<PlayerInput>& players = world_.resource<Inputs>().players;
        const auto index = static_cast<std::size_t>(get_command_player(command));
        players.resize(std::max(players.size(), index + 1));
        return players[index];
    };
    if (const auto* press = command.as<Pressed>()) {
        include(input().held, press->action);
        include(input().pressed, press->action);
    } else if (const auto* release = command.as<Released>()) {
        std::erase(input().held, release->action);
        include(input().released, release->action);
    } else if (const auto* move = command.as<Pointed>()) {
        world_.resource<Inputs>().pointer = input().pointer = move->at;
    } else if (command.as<Joined>() != nullptr || command.as<Left>() != nullptr) {
        input().joined = command.as<Joined>() != nullptr;
    }
}

void Game::RuleDispatcher::event(ValueRef event) {
    using Time = std::chrono::steady_clock;
    for (const std::size_t index : rules_for(event.type())) {
        const Rule& rule = game_.rules_[index];
        if ((!rule.action.empty() && rule.action != action_of(event)) || (!rule.screens.empty() && !on_screen(rule))) {
            continue;
        }
        run([&] {
            const Time::time_point start = seconds_.empty() ? Time::time_point{} : Time::now();
            rule.run(world_, event);
            if (!seconds_.empty()) {
                seconds_[index] += std::chrono::duration<double>(Time::now() - start).count();
            }
        });
    }
}

void Game::RuleDispatcher::dispatch_emitted_events(std::size_t first) {
    const std::vector<Value>& emitted = world_.emitted_;
    const std::size_t end = emitted.size();
    ++depth_;
    for (std::size_t i = first; i < end; ++i) {
        if (depth_ > max_chain || (depth_ > 2 && emitted.size() > max_events)) {
            throw Error{"rules keep emitting " + std::string{emitted[i].name()} +
                        " in answer to each other, so the tick would never end"};
        }
        if (!rules_for(emitted[i].type()).empty()) {
            event(Value{emitted[i]});  // A copy, since its rules may make the list grow.
        }
    }
    --depth_;
}

}  // namespace pinwheel
