#pragma once

#include <pinwheel/app/app.hpp>
#include <pinwheel/model/model.hpp>
#include "platform/signals.hpp"

namespace pinwheel {

/// The flags that every game gets. An empty path is a flag that was not given.
struct CommandLineOptions {
    bool headless = false;
    std::optional<TickNumber> ticks;
    std::optional<std::uint64_t> seed;
    std::string script, log, dump, screenshot, bindings;
    std::string save, load, record, replay;
    bool check = false;
    std::string host, join, code;
    std::optional<int> players, seat;
    std::vector<std::string> arguments;  ///< The command line as it was given, with the program first.

    [[nodiscard]] bool is_networked() const { return !host.empty() || !join.empty(); }
};

/// One run of an App. The configure functions add views and controllers, and set the options of the model and clock.
struct Session {
    const Game& game;
    Bus& bus;
    const Settings& settings;
    const std::vector<Binding>& bindings;
    const CommandLineOptions& flags;
    ModelOptions model{};
    ClockOptions clock{};
    std::optional<ScopedSignalHandlers> signal_handlers{};  ///< They outlive `parts`, whose destructors write files.
    detail::ObjectStack parts{};                            ///< Destroyed when the run ends, with or without an error.

    /// Builds `Part(bus, args...)` and owns it.
    template <class Part, class... Args>
    Part& attach(Args&&... args) {
        return parts.emplace<Part>(bus, std::forward<Args>(args)...);
    }
};

// App calls these in this order. Started is already in the queue, and nothing has been drained.

/// --load, --replay and --check; the time-travel keys and the inspector.
void configure_timeline(Session& session);
/// --save, --record and --dump, and the crash report. It checks the path of every output flag.
void configure_outputs(Session& session);
/// --host, --join, --code and --players.
void configure_network(Session& session);
/// The window and --screenshot.
void configure_window(Session& session);
/// The input controller and --bindings.
void configure_input(Session& session);

}  // namespace pinwheel
