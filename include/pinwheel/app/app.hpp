#pragma once

#include <pinwheel/controllers/clock.hpp>
#include <pinwheel/controllers/input.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/model/game.hpp>
#include <pinwheel/views/window_options.hpp>

namespace pinwheel {

/// The options that a game may set before `App::run`.
struct Settings {
    WindowOptions window{};
    InputOptions input{};
    int frames_per_second = 60;  ///< At least 1. The model runs 60 ticks a second at any value.
    bool tools = true;           ///< Enables the keys for the inspector, pausing, rewinding, saving and loading.
};

namespace detail {

struct Option;

/// Owns objects of any type, and destroys them in reverse order of construction.
class ObjectStack {
public:
    ObjectStack();
    ObjectStack(const ObjectStack&) = delete;
    ObjectStack& operator=(const ObjectStack&) = delete;
    ~ObjectStack();

    template <class T, class... Args>
    T& emplace(Args&&... args) {
        auto* holder = new HolderOf<T>{std::forward<Args>(args)...};
        take_ownership(*holder);
        return holder->value;
    }

private:
    struct Holder {
        Holder() = default;
        Holder(const Holder&) = delete;
        Holder& operator=(const Holder&) = delete;
        virtual ~Holder() = default;
    };
    template <class T>
    struct HolderOf final : Holder {
        template <class... Args>
        explicit HolderOf(Args&&... args) : value(std::forward<Args>(args)...) {}
        T value;
    };

    void take_ownership(Holder& holder);

    std::vector<std::unique_ptr<Holder>> holders_;
};

}  // namespace detail

/// Connects a game to its views and controllers, and provides the standard command line.
class App {
public:
    /// `game` must outlive the app.
    explicit App(Game& game);
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    /// `run` reads these.
    Settings settings;

    /// Binds a key, mouse button or gamepad control to `action`. A `player` above 0 is another player at this machine.
    /// `run` reports an action that the game has not declared.
    void bind(Name action, Control control, int player = 0);
    void bind(Name action, std::initializer_list<Control> controls, int player = 0);

    /// Adds `flag`, such as "--traps". `run` writes `value` before the game's setup runs, and leaves it unchanged if
    /// the flag is absent. `help` is its line in --help. If a string names an existing file, no output flag may replace
    /// it.
    void option(std::string_view flag, bool& value, std::string_view help);
    void option(std::string_view flag, int& value, std::string_view help);
    void option(std::string_view flag, float& value, std::string_view help);
    void option(std::string_view flag, std::string& value, std::string_view help);

    /// Calls `listener(const Event&)` for each such event, for the lifetime of the app.
    template <class Event, class F>
    void on(F listener) {
        keep_subscription(bus_.on<Event>(std::move(listener)));
    }

    /// Constructs `Part(bus, args...)`, a view or a controller. The app owns it, and destroys the newest first.
    template <class Part, class... Args>
    Part& attach(Args&&... args) {
        return parts_.emplace<Part>(bus_, std::forward<Args>(args)...);
    }

    /// For posting events, and for subscriptions that end before the app does.
    [[nodiscard]] Bus& bus() { return bus_; }

    /// Parses the command line and runs the game. Returns the exit status: 0 for success, 1 for an error, 2 for a usage
    /// error. It throws nothing, and prints each error to standard error.
    int run(int argc, const char* const* argv);

private:
    void keep_subscription(Subscription subscription);

    Game& game_;
    Bus bus_;
    std::vector<Binding> bindings_;
    std::vector<detail::Option> options_;
    detail::ObjectStack parts_;
};

}  // namespace pinwheel
