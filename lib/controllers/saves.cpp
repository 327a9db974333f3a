#include <algorithm>
#include <pinwheel/controllers/saves.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/time.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/state/save.hpp>
#include "core/format.hpp"
#include "platform/data_directory.hpp"
#include "platform/exit_hook.hpp"
#include "platform/output_file.hpp"

namespace pinwheel {

class Saves::Impl {
public:
    Impl(Bus& bus, SaveOptions options)
        : bus_{bus},
          options_{std::move(options)},
          subscriptions_{bus.on<Started>([this](const Started& started) {
                             is_headless_ = started.headless;
                             is_replaying_ = started.replaying;
                         }),
                         bus.on<ScriptedInputIntervals>([this](const auto&) { is_scripted_ = true; }),
                         bus.on<Stepped>([this](const Stepped& event) { stepped_tick_ = event.snapshot.tick(); }),
                         bus.on<Tick>([this](const Tick&) { recent_ticks_.clear(); }),
                         bus.on<Restored>([this](const Restored& event) {
                             stepped_tick_ = event.snapshot.tick();
                             world_ = event.snapshot;
                             recent_ticks_.clear();
                             write_pending_saves();
                         }),
                         bus.on<Confirmed>([this](const Confirmed& event) {
                             has_confirmed_tick_ = true;
                             world_ = event.snapshot;
                             recent_ticks_.add(event);
                             write_pending_saves();
                         }),
                         bus.on<SaveGame>([this](const SaveGame& request) { report([&] { queue_save(request); }); }),
                         bus.on<LoadGame>([this](const LoadGame& request) { report([&] { load(request.path); }); }),
                         bus.on<Stopped>([this](const Stopped& event) { write_final_saves(event.snapshot); })} {}

private:
    /// A request that waits until its tick is confirmed.
    struct PendingSave {
        std::string path;
        TickNumber tick = 0;
        const Type* cause = nullptr;  // If set, the request stands only if the confirmed tick emitted such an event.
    };

    /// The ticks confirmed since the last Tick. A request may arrive after the Confirmed of the tick that caused it.
    struct RecentTicks {
        std::vector<Snapshot> worlds;
        std::vector<EventCause> events;

        void add(const Confirmed& tick) {
            worlds.push_back(tick.snapshot);
            for (const Value& event : tick.events) {
                events.push_back({&event.type(), tick.snapshot.tick()});
            }
        }
        void clear() {
            worlds.clear();
            events.clear();
        }
    };

    /// Calls `operation`, and posts its Error as a Notice.
    void report(const std::function<void()>& operation) {
        try {
            operation();
        } catch (const Error& error) {
            bus_.post(Notice{error.what()});
        }
    }

    [[nodiscard]] std::string get_quick_save_path() const {
        if (is_headless_) {
            throw Error{"a headless run has no quick save; give SaveGame or LoadGame a path"};
        }
        return format_text("{}/quick.sav", get_data_directory(world_.game().name));
    }

    void queue_save(const SaveGame& request) {
        if (is_replaying_) {
            throw Error{"saving is off in a replay"};
        }
        std::string path = request.path;
        if (path.empty()) {
            path = get_quick_save_path();
            if (is_scripted_ && !request.is_from_key) {
                throw Error{"a scripted run does not replace the quick save; give SaveGame a path"};
            }
            create_data_directory(world_.game().name);
        }
        const EventCause cause = bus_.get_event_cause().value_or(EventCause{nullptr, stepped_tick_});
        pending_saves_.push_back({std::move(path), cause.tick, cause.type});
        write_pending_saves();
    }

    /// Carries out each request whose tick is confirmed.
    void write_pending_saves() {
        if (pending_saves_.empty()) {
            return;
        }
        for (PendingSave& pending : std::exchange(pending_saves_, {})) {
            if (pending.tick > world_.tick()) {
                pending_saves_.push_back(std::move(pending));
                continue;
            }
            const auto recent = std::ranges::find(recent_ticks_.worlds, pending.tick,
                                                  [](const Snapshot& world) { return world.tick(); });
            const bool is_recent = recent != recent_ticks_.worlds.end();
            if (is_recent && pending.cause != nullptr &&
                !std::ranges::contains(recent_ticks_.events, EventCause{pending.cause, pending.tick})) {
                continue;  // The event was mispredicted.
            }
            const Snapshot& world = is_recent ? *recent : world_;
            report([&] {
                write_save(pending.path, world);
                bus_.post(Notice{format_text("saved tick {}", world.tick())});
            });
        }
    }

    void load(const std::string& requested_path) {
        if (!options_.load_disabled_reason.empty()) {
            throw Error{options_.load_disabled_reason};
        }
        const std::string path = requested_path.empty() ? get_quick_save_path() : requested_path;
        const Snapshot world = read_save(path, world_.storage().game);
        register_input(path);
        bus_.post(Load{world});
        bus_.post(Notice{format_text("loaded tick {}", world.tick())});
    }

    /// Writes `world` once to `options_.at_exit` and to each pending path. Throws the first Error after trying all.
    void write_final_saves(const Snapshot& world) {
        std::vector<std::string> paths;
        if (!options_.at_exit.empty()) {
            paths.push_back(std::exchange(options_.at_exit, {}));
        }
        for (PendingSave& pending : std::exchange(pending_saves_, {})) {
            // The event that caused a request was never confirmed if the request is still pending.
            if (pending.cause == nullptr && !std::ranges::contains(paths, pending.path)) {
                paths.push_back(std::move(pending.path));
            }
        }
        std::exception_ptr first_error;
        for (const std::string& path : paths) {
            try {
                write_save(path, world);
            } catch (const Error&) {
                first_error = first_error ? first_error : std::current_exception();
            }
        }
        if (first_error) {
            std::rethrow_exception(first_error);
        }
    }

    Bus& bus_;
    SaveOptions options_;
    bool is_headless_ = true;
    bool is_replaying_ = false;
    bool is_scripted_ = false;
    bool has_confirmed_tick_ = false;
    Snapshot world_;
    TickNumber stepped_tick_ = 0;  // In a network game it is ahead of `world_`.
    std::vector<PendingSave> pending_saves_;
    RecentTicks recent_ticks_;
    std::array<Subscription, 9> subscriptions_;
    // A run that fails has no Stopped. One that fails before its first tick has nothing worth replacing a save with.
    ExitHook exit_hook_{[this] {
        if (has_confirmed_tick_ && !is_replaying_) {
            write_final_saves(world_);
        }
    }};
};

Saves::Saves(Bus& bus, SaveOptions options) : impl_{std::make_shared<Impl>(bus, std::move(options))} {}

Saves::~Saves() = default;

}  // namespace pinwheel
