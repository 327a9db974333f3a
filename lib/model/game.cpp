#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/model/game.hpp>
#include <pinwheel/model/plugins/screens.hpp>
#include "core/format.hpp"
#include "model/rule_dispatcher.hpp"

namespace pinwheel {

Game::Game(std::string name, Vec2 size) : info_{std::make_shared<GameInfo>()}, size_{size} {
    info_->name = std::move(name);
    info_->commands = {&type_of<Pressed>(), &type_of<Released>(), &type_of<Pointed>(),
                       &type_of<Typed>(),   &type_of<Joined>(),   &type_of<Left>()};
}

Game::Game(const Game& other) = default;
Game& Game::operator=(const Game& other) = default;
Game::~Game() = default;

// Worlds and copies of the game share the info, and must not see it change.
GameInfo& Game::edit_info() {
    info_ = std::make_shared<GameInfo>(*info_);
    return *info_;
}

std::shared_ptr<const GameInfo> Game::info() const {
    return info_;
}

std::span<const Rule> Game::rules() const {
    return rules_;
}

void Game::actions(std::initializer_list<Name> names) {
    std::vector<Name>& known = edit_info().actions;
    for (const Name name : names) {
        if (std::ranges::find(known, name) == known.end()) {
            known.push_back(name);
        }
    }
}

void Game::version(std::string text) {
    edit_info().version = std::move(text);
}

void Game::lockstep() {
    edit_info().lockstep = true;
}

void Game::players(int min_count, int max_count) {
    if (min_count < 1 || min_count > max_count || max_count > max_players) {
        throw Error{format_text("game.players({}, {}): give the minimum and then the maximum, each from 1 to {}",
                                min_count, max_count, max_players)};
    }
    GameInfo& info = edit_info();
    info.min_player_count = min_count;
    info.max_player_count = max_count;
}

void Game::renamed(std::string from, std::string to) {
    edit_info().migrations.push_back({std::move(from), std::move(to)});
}

void Game::removed(std::string name) {
    renamed(std::move(name), "");
}

void Game::setup(std::function<void(World&)> step) {
    setups_.push_back(std::move(step));
}

void Game::use(void (*plugin)(Game&)) {
    use_on(plugin, scope_);
}

void Game::use_on(void (*plugin)(Game&), std::vector<Name> screens) {
    const auto used = std::ranges::find(plugins_, plugin, &Plugin::function);
    if (used == plugins_.end()) {
        const std::size_t index = plugins_.size();
        plugins_.push_back({plugin, open_rules_.size()});
        scope_.swap(screens);
        plugin(*this);
        scope_.swap(screens);
        plugins_[index].end = open_rules_.size();
        return;
    }
    for (std::size_t i = used->begin; i < used->end; ++i) {
        std::vector<Name>& present = rules_[open_rules_[i]].screens;
        if (present.empty() || screens.empty()) {
            present.clear();
        } else {
            present.insert(present.end(), screens.begin(), screens.end());
        }
    }
}

void Game::intercept(bool (*filter)(World&, ValueRef)) {
    filters_.push_back(filter);
}

void Game::add(Rule rule) {
    if (rule.screens.empty()) {
        rule.screens = scope_;
        open_rules_.push_back(rules_.size());
    }
    rules_by_event_.resize(std::max<std::size_t>(rules_by_event_.size(), rule.event->number + 1));
    rules_by_event_[rule.event->number].push_back(rules_.size());
    rules_.push_back(std::move(rule));
}

void Game::add_data(ValueRef value) {
    std::vector<Value>& all = edit_info().data;
    std::erase_if(all, [&](const Value& old) { return &old.type() == &value.type(); });
    all.emplace_back(value);
}

void Game::add_command(const Type& type) {
    if (std::ranges::find(info_->commands, &type) == info_->commands.end()) {
        edit_info().commands.push_back(&type);
    }
}

void Game::check() const {
    for (const Rule& rule : rules_) {
        try {
            if (!rule.action.empty()) {
                info_->check_action(rule.action);
            }
            for (const Name name : rule.screens) {
                info_->check_screen(name);
            }
        } catch (const Error& error) {
            throw Error{format_text("{}:{}: {}", rule.location.file_name(), rule.location.line(), error.what())};
        }
    }
    check_plugins([this](const Type& type) { return std::ranges::find(rules_, &type, &Rule::event) != rules_.end(); });
}

World Game::start(std::uint64_t seed) const {
    check();
    World world{info_};
    world.resource<Field>() = {size_.x, size_.y};
    world.random() = {seed};
    if (!info_->screens.empty()) {
        go_to(world, info_->screens.front());
    }
    RuleDispatcher dispatcher{*this, world};
    for (const auto& step : setups_) {
        dispatcher.run([&] { step(world); });
    }
    dispatcher.change_screen();
    world.emitted_.clear();
    return world;
}

void Game::step(World& world, std::span<Value> commands, std::span<double> seconds) const {
    const auto player = [](const Value& command) { return get_command_player(command); };
    if (!std::ranges::is_sorted(commands, {}, player)) {
        std::ranges::stable_sort(commands, {}, player);
    }
    world.emitted_.clear();
    ++world.resource<Elapsed>().ticks;
    if (!info_->screens.empty()) {
        ++world.resource<Screen>().ticks;
    }
    RuleDispatcher dispatcher{*this, world, seconds};
    dispatcher.clear_input_transitions();
    for (const Value& command : commands) {
        dispatcher.command(command);
    }
    dispatcher.event(BeforeTick{});
    dispatcher.event(Tick{});
    dispatcher.event(AfterTick{});
    dispatcher.change_screen();
    check_plugins([&](const Type& type) { return world.count_of(type) != 0; });
}

Snapshot Game::apply(const Snapshot& before, ValueRef event) const {
    check();
    World world{info_};
    world.restore(before);
    RuleDispatcher dispatcher{*this, world};
    if (std::ranges::find(info_->commands, &event.type()) != info_->commands.end()) {
        info_->check_command(event);
        dispatcher.command(event);
    } else {
        dispatcher.event(event);
    }
    dispatcher.change_screen();
    return world.snapshot();
}

}  // namespace pinwheel
