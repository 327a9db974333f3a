#include <cstdio>
#include <cstdlib>
#include <exception>
#include <pinwheel/controllers/script.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/time.hpp>
#include <pinwheel/views/logger.hpp>
#include <random>
#include "app/command_line.hpp"
#include "core/format.hpp"
#include "platform/exit_hook.hpp"
#include "platform/process.hpp"
#include "platform/signals.hpp"

namespace pinwheel {
namespace {

void print_message(const GameInfo& game, std::string_view message) {
    print_error_line(format_text("{}: {}", game.name, message));
}

[[noreturn]] void handle_terminate();

// A game reads its levels and builds its rules before `run`, where nothing catches an Error.
const std::terminate_handler previous_terminate_handler = std::set_terminate(handle_terminate);

void handle_terminate() {
    run_exit_hooks();
    try {
        if (const std::exception_ptr uncaught = std::current_exception()) {
            std::rethrow_exception(uncaught);
        }
    } catch (const Error& error) {
        print_error_line(format_text("error: {}", error.what()));
        std::fflush(nullptr);
        std::_Exit(1);
    } catch (...) {  // Any other exception is a bug, for which a core dump is more useful.
    }
    previous_terminate_handler();
    std::abort();
}

std::uint64_t generate_seed() {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>{}(device);
}

/// Drains the whole queue, so that one listener's exception does not cost the others their last events.
/// Returns the first exception, if any.
std::exception_ptr drain_past_errors(Bus& bus) {
    constexpr int max_error_count = 1000;
    std::exception_ptr first_error;
    for (int error_count = 0; error_count < max_error_count; ++error_count) {
        try {
            bus.drain();
            break;
        } catch (...) {
            first_error = first_error ? first_error : std::current_exception();
        }
    }
    return first_error;
}

void configure_session(Session& session) {
    const CommandLineOptions& flags = session.flags;
    session.model = {.seed = flags.seed ? *flags.seed : generate_seed(), .last_tick = flags.ticks};
    if (flags.headless) {
        session.model.memory = 0;  // There are no rewind keys.
    }
    session.clock = {!flags.headless, !flags.headless, session.settings.frames_per_second};
    if (!flags.script.empty()) {
        session.attach<Script>(*session.game.info(), flags.script, flags.is_networked());
    }
    configure_timeline(session);
    configure_outputs(session);
    configure_network(session);
    configure_window(session);
    configure_input(session);
}

void handle_termination_request(Bus& bus) {
    switch (get_termination_request()) {
        case TerminationRequest::interrupt:
            bus.post(Quit{});
            break;
        case TerminationRequest::broken_pipe:
            throw Error{"cannot write to a pipe whose reader has closed it (SIGPIPE)"};
        case TerminationRequest::none:
            break;
    }
}

void run_session(Session& session) {
    Bus& bus = session.bus;
    Snapshot confirmed_world;
    bool has_tick_failed = false;
    const std::array subscriptions{bus.on<Restored>([&](const Restored& event) { confirmed_world = event.snapshot; }),
                                   bus.on<Confirmed>([&](const Confirmed& event) { confirmed_world = event.snapshot; }),
                                   bus.on<TickFailed>([&](const TickFailed&) { has_tick_failed = true; }),
                                   bus.on<Poll>([&](const Poll&) { handle_termination_request(bus); }),
                                   bus.on<Notice>([&](const Notice& notice) {
                                       if (bus.get_event_origin() != EventOrigin::rule) {
                                           print_message(*session.game.info(), notice.text);
                                       }
                                   })};

    bus.post(Started{session.game.info(), session.flags.headless, !session.flags.replay.empty()});
    configure_session(session);
    Clock clock{bus, session.clock};
    session.signal_handlers.emplace();  // Until now a signal ends the process, so it can cancel a join.
    const Model model{bus, session.game, session.model};
    if (!session.flags.log.empty()) {
        session.attach<Logger>(session.flags.log);  // Last, so that a run that cannot start leaves an older log whole.
    }
    try {
        clock.run();
    } catch (...) {
        if (confirmed_world.tick() > 0 || has_tick_failed) {
            drain_past_errors(bus);  // Later errors follow from this one.
        }
        throw;
    }
    bus.post(Stopped{confirmed_world});
    if (const std::exception_ptr error = drain_past_errors(bus)) {
        std::rethrow_exception(error);
    }
}

}  // namespace

detail::ObjectStack::ObjectStack() = default;

detail::ObjectStack::~ObjectStack() {
    while (!holders_.empty()) {
        holders_.pop_back();
    }
}

void detail::ObjectStack::take_ownership(Holder& holder) {
    holders_.emplace_back(&holder);
}

App::App(Game& game) : game_{game} {
    reserve_standard_streams();
}

App::~App() = default;

void App::bind(Name action, Control control, int player) {
    bindings_.push_back({action, control, player});
}

void App::bind(Name action, std::initializer_list<Control> controls, int player) {
    for (const Control control : controls) {
        bind(action, control, player);
    }
}

void App::option(std::string_view flag, bool& value, std::string_view help) {
    options_.emplace_back(flag, value, help);
}

void App::option(std::string_view flag, int& value, std::string_view help) {
    options_.emplace_back(flag, value, help);
}

void App::option(std::string_view flag, float& value, std::string_view help) {
    options_.emplace_back(flag, value, help);
}

void App::option(std::string_view flag, std::string& value, std::string_view help) {
    options_.emplace_back(flag, value, help);
}

void App::keep_subscription(Subscription subscription) {
    parts_.emplace<Subscription>(std::move(subscription));
}

int App::run(int argc, const char* const* argv) {
    try {
        const auto flags = parse_command_line(*game_.info(), options_, {argv, static_cast<std::size_t>(argc)});
        if (!flags) {
            return flags.error().value;
        }
        const ScopedExitHandler exit_handler;
        Session session{game_, bus_, settings, bindings_, *flags};
        run_session(session);
        return 0;
    } catch (const std::exception& error) {
        print_message(*game_.info(), error.what());
    } catch (...) {
        print_message(*game_.info(),
                      "something threw a value that is not a std::exception; throw a pw::Error, with a message");
    }
    return 1;
}

}  // namespace pinwheel
