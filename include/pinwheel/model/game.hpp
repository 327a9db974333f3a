#pragma once

#include <functional>
#include <pinwheel/events/commands.hpp>
#include <pinwheel/events/lifecycle.hpp>
#include <pinwheel/events/time.hpp>
#include <pinwheel/model/plugin.hpp>
#include <pinwheel/state/world.hpp>
#include <source_location>

namespace pinwheel {

/// A function that the model runs for each event of one type.
struct Rule {
    std::function<void(World&, ValueRef)> run;
    const Type* event = nullptr;
    Name action{};                    ///< If set, only presses or releases of this action.
    std::source_location location{};  ///< Where it was registered. It names the rule in the inspector.
    std::vector<Name> screens{};      ///< If there are any, only on these screens.
};

class ScreenRules;

namespace detail {

/// The event behind `on<T>`: T itself, unless T picks among events as Between and With do.
template <class T>
struct EventOf {
    using type = T;
};
template <class T>
    requires requires { typename T::Picked; }
struct EventOf<T> {
    using type = typename T::Picked;
};

}  // namespace detail

/// A game's name, actions, setup and rules. It holds no state: that is all in a World.
class Game {
public:
    /// `size` becomes the resource Field.
    Game(std::string name, Vec2 size);
    Game(const Game& other);
    Game& operator=(const Game& other);
    ~Game();

    /// Names the actions. Any other name, in a rule, a binding or a script, is an error.
    void actions(std::initializer_list<Name> names);
    /// Sets the version that `--version` prints and that players in one network game must share.
    void version(std::string text);
    /// Over a network, waits for everyone's commands in place of predicting them. It suits turn-based games.
    void lockstep();
    /// Over a network, waits for `min_count` players before the first tick, and admits at most `max_count`.
    /// Throws `Error` unless 1 <= `min_count` <= `max_count` <= `max_players`.
    void players(int min_count, int max_count);
    /// Lets older saves load after a rename: `renamed("Hp", "Health")`, `renamed("Health.hp", "Health.points")`,
    /// `renamed("Mood.glad", "Mood.happy")`.
    void renamed(std::string from, std::string to);
    /// Lets older saves load without a type or field that is gone: `removed("Health.mana")`.
    void removed(std::string name);

    /// Adds a step that builds the first world. It runs once, and may capture options and read files.
    void setup(std::function<void(World&)> step);

    /// Gives the rules a constant, which they read with `world.data<T>()`.
    template <class T>
    void data(const T& value) {
        add_data({detail::named_type<T>(), detail::bytes_of(value)});
    }

    /// Adds a plug-in's rules. Using one twice adds them once.
    void use(void (*plugin)(Game&));

    /// Names the screens. The game starts on the first, unless setup calls `go_to`.
    void screens(std::initializer_list<Name> names);
    /// For adding rules that run only on one screen.
    [[nodiscard]] ScreenRules screen(Name name);
    /// For adding rules that run only on these screens.
    [[nodiscard]] ScreenRules screen(std::initializer_list<Name> names);

    /// Lets controllers send a command of the game's own.
    template <class Command>
    void accept() {
        static_assert(
            requires { requires std::is_same_v<decltype(Command::player), int>; },
            "a command needs the field `int player`");
        add_command(detail::named_type<Command>());
    }

    /// Adds a rule: `void(World&)` or `void(World&, const Event&)`, which captures nothing.
    /// An event with a member `bool stale(const World&) const` is skipped once that is true.
    template <class Event, class F>
    void on(F rule, std::source_location location = std::source_location::current()) {
        add(make_rule<Event>(rule, {}, location));
    }
    /// Adds a rule for presses of one action. It may take the `Pressed`.
    template <class F>
    void on_press(Name action, F rule, std::source_location location = std::source_location::current()) {
        add(make_rule<Pressed>(rule, action, location));
    }
    /// Adds a rule for releases of one action. It may take the `Released`.
    template <class F>
    void on_release(Name action, F rule, std::source_location location = std::source_location::current()) {
        add(make_rule<Released>(rule, action, location));
    }

    /// Lets a plug-in take commands before the input and the rules see them: `filter` returns true to consume one.
    void intercept(bool (*filter)(World& world, ValueRef command));

    /// Throws if a rule names an action or screen that the game does not have, or an event of a plug-in that it lacks.
    void check() const;
    /// The world after setup, at tick 0.
    [[nodiscard]] World start(std::uint64_t seed) const;
    /// Runs one tick: the commands' rules, by player and then in the order given, then the Tick rules.
    /// It sorts `commands` into that order. If `seconds` is not empty, each rule's time is added at its index.
    void step(World& world, std::span<Value> commands, std::span<double> seconds = {}) const;
    /// The world after one event's rules, and those of whatever they emit. It changes nothing else.
    [[nodiscard]] Snapshot apply(const Snapshot& before, ValueRef event) const;

    /// What views and controllers may know of the game.
    [[nodiscard]] std::shared_ptr<const GameInfo> info() const;
    /// The rules, in the order registered.
    [[nodiscard]] std::span<const Rule> rules() const;

private:
    class RuleDispatcher;
    friend class ScreenRules;

    /// A plug-in in use, and its part of `open_rules_`.
    struct Plugin {
        void (*function)(Game&) = nullptr;
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    template <class On, class Event, class... Params>
    static std::function<void(World&, ValueRef)> erase(void (*rule)(World&, Params...)) {
        return [rule](World& world, ValueRef any) {
            const auto& event = detail::as<Event>(any.bytes());
            if constexpr (requires { event.stale(world); }) {
                if (event.stale(world)) {
                    return;
                }
            }
            if constexpr (std::is_same_v<On, Event>) {
                rule(world, static_cast<Params>(event)...);
            } else if (const std::optional<Event> picked = On::pick(world, event)) {
                rule(world, static_cast<Params>(*picked)...);
            }
        };
    }

    template <class On, class F>
    static Rule make_rule(F rule, Name action, std::source_location location) {
        using Event = typename detail::EventOf<On>::type;
        Rule made{.run = {}, .event = &detail::named_type<Event>(), .action = action, .location = location};
        if constexpr (std::is_convertible_v<F, void (*)(World&, const Event&)>) {
            made.run = erase<On, Event, const Event&>(static_cast<void (*)(World&, const Event&)>(rule));
        } else if constexpr (std::is_convertible_v<F, void (*)(World&)>) {
            made.run = erase<On, Event>(static_cast<void (*)(World&)>(rule));
        } else if constexpr (std::is_pointer_v<F> || std::is_empty_v<F>) {
            static_assert(sizeof(F) == 0, "a rule is void(World&) or void(World&, const Event&)");
        } else {
            static_assert(sizeof(F) == 0, "a rule may capture nothing: keep its state in a resource, which is saved");
        }
        return made;
    }

    void add(Rule rule);
    void use_on(void (*plugin)(Game&), std::vector<Name> screens);
    void add_data(ValueRef value);
    void add_command(const Type& type);
    void check_plugins(const std::function<bool(const Type&)>& is_used) const;
    GameInfo& edit_info();

    std::shared_ptr<GameInfo> info_;
    Vec2 size_;
    std::vector<std::function<void(World&)>> setups_;
    std::vector<Plugin> plugins_;
    std::vector<Name> scope_;              // The screens of the plug-in that is being added.
    std::vector<std::size_t> open_rules_;  // Those that named no screen, and so follow their plug-in.
    std::vector<bool (*)(World&, ValueRef)> filters_;
    std::vector<Rule> rules_;
    std::vector<std::vector<std::size_t>> rules_by_event_;  // By Type::number.
};

/// Adds rules to a game that run only on some screens. It comes from `game.screen`, and must not outlive the game.
class ScreenRules {
public:
    /// As Game::on.
    template <class Event, class F>
    void on(F rule, std::source_location location = std::source_location::current()) const {
        add(Game::make_rule<Event>(rule, {}, location));
    }
    /// As Game::on_press.
    template <class F>
    void on_press(Name action, F rule, std::source_location location = std::source_location::current()) const {
        add(Game::make_rule<Pressed>(rule, action, location));
    }
    /// As Game::on_release.
    template <class F>
    void on_release(Name action, F rule, std::source_location location = std::source_location::current()) const {
        add(Game::make_rule<Released>(rule, action, location));
    }
    /// Adds a rule for when one of the screens begins. It may take the `ScreenEntered`.
    template <class F>
    void on_enter(F rule, std::source_location location = std::source_location::current()) const {
        on<ScreenEntered>(rule, location);
    }
    /// Adds a rule for when one of the screens ends. It may take the `ScreenLeft`.
    template <class F>
    void on_leave(F rule, std::source_location location = std::source_location::current()) const {
        on<ScreenLeft>(rule, location);
    }
    /// Adds a plug-in whose rules rest on other screens, as motion should while a game is paused.
    void use(void (*plugin)(Game&)) const;

private:
    friend class Game;
    ScreenRules(Game& game, std::vector<Name> screens);
    void add(Rule rule) const;

    Game* game_;
    std::vector<Name> screens_;
};

}  // namespace pinwheel
