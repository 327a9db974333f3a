#include <algorithm>
#include <pinwheel/controllers/replay.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/time.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/events/tools.hpp>
#include "core/format.hpp"
#include "state/serialization/chunks.hpp"
#include "state/serialization/schema_changes.hpp"

namespace pinwheel {
namespace {

constexpr float keyframe_budget_seconds = 0.004F;  // A quarter of a frame.
/// The timeline has an entry for each submitted tick, so this bounds its memory in a long recording.
constexpr TickNumber max_look_ahead_ticks = TickNumber{3600} * ticks_per_second;

/// The likely cause of a divergence in `world`, for the take that began with `start`.
std::string describe_divergence(const Snapshot& start, const Snapshot& world) {
    constexpr std::size_t max_listed_changes = 8;
    std::vector<std::string> changes = list_schema_changes(start, world);
    if (changes.empty()) {
        return "the game has changed since it was recorded, or a rule keeps state outside the world, which --check "
               "finds";
    }
    std::string text = "the game's types have changed since it was recorded: " + changes.front();
    for (std::size_t i = 1; i < std::min(changes.size(), max_listed_changes); ++i) {
        text += format_text("; {}", changes[i]);
    }
    return changes.size() > max_listed_changes
               ? format_text("{}; and {} more", text, changes.size() - max_listed_changes)
               : text;
}

}  // namespace

class Replay::Impl {
public:
    Impl(Bus& bus, Recording recording);

private:
    [[nodiscard]] const Take& get_take() const { return recording_.takes[take_index_]; }
    void begin_take(std::size_t index);
    void submit_commands(TickNumber until);
    void seek(TickNumber tick);
    [[nodiscard]] std::optional<Snapshot> find_key_frame_before(TickNumber tick);
    void handle_restored(const Snapshot& world);
    void handle_confirmed(const Snapshot& world);
    void verify_hash(const Snapshot& world) const;
    void finish();
    void scrub(TickNumber position);
    void handle_frame();

    Bus& bus_;
    Recording recording_;
    std::vector<TickNumber> offsets_;  // The position at which each take begins, and then the whole length.
    std::size_t take_index_ = 0;
    TickNumber tick_ = 0;
    std::optional<TickNumber>
        submitted_tick_;  // The model has the take's commands up to this tick. Empty before the take starts.
    std::optional<TickNumber> seek_target_;  // The tick that a pending scrub seeks.
    std::optional<Snapshot> key_frame_;      // The last one decoded, which a drag of the bar asks for again.
    bool is_user_controlled_ = false;        // The user has paused, rewound or scrubbed.
    std::vector<Subscription> subscriptions_;
};

Replay::Replay(Bus& bus, Recording recording) : impl_{std::make_shared<Impl>(bus, std::move(recording))} {}

Replay::~Replay() = default;

Replay::Impl::Impl(Bus& bus, Recording recording) : bus_{bus}, recording_{std::move(recording)}, offsets_{0} {
    for (const Take& each : recording_.takes) {
        offsets_.push_back(offsets_.back() + each.last_tick() - each.start.tick());
    }
    bus.post(Seated{recording_.seat});
    subscriptions_.push_back(bus.on<Restored>([this](const Restored& event) { handle_restored(event.snapshot); }));
    subscriptions_.push_back(bus.on<Confirmed>([this](const Confirmed& tick) { handle_confirmed(tick.snapshot); }));
    subscriptions_.push_back(bus.on<Scrub>([this](const Scrub& event) { scrub(event.position); }));
    subscriptions_.push_back(
        bus.on<TimeMode>([this](const TimeMode& mode) { is_user_controlled_ |= mode.speed <= 0; }));
    subscriptions_.push_back(bus.on<Frame>([this](const Frame&) { handle_frame(); }));
}

void Replay::Impl::begin_take(std::size_t index) {
    take_index_ = index;
    submitted_tick_.reset();
    key_frame_.reset();
    bus_.post(Load{get_take().start});
}

void Replay::Impl::submit_commands(TickNumber until) {
    until = std::min(until, get_take().last_tick());
    while (*submitted_tick_ < until) {
        // A tick with no Amend has no commands. The last Amend sets the end of the timeline.
        if (const RecordedTick& tick = get_take().at(++*submitted_tick_);
            !tick.commands.empty() || submitted_tick_ == until) {
            bus_.post(Amend{*submitted_tick_, tick.commands});
        }
    }
}

void Replay::Impl::seek(TickNumber tick) {
    submit_commands(tick);
    bus_.post(Seek{tick, find_key_frame_before(tick)});
}

std::optional<Snapshot> Replay::Impl::find_key_frame_before(TickNumber tick) {
    const auto after = std::ranges::upper_bound(get_take().key_frames, tick, {}, &KeyFrame::tick);
    if (after == get_take().key_frames.begin()) {
        return {};
    }
    if (const KeyFrame& key = *std::prev(after); !key_frame_ || key_frame_->tick() != key.tick) {
        const auto decode = [&] {
            return decode_save(get_take().read_key_frame(key), get_take().start.storage().game);
        };
        key_frame_ = prefix_errors_with_path(recording_.name, decode);
    }
    return key_frame_;
}

void Replay::Impl::handle_restored(const Snapshot& world) {
    if (!submitted_tick_) {
        submitted_tick_ = get_take().start.tick();
        bus_.post(Allow{get_take().last_tick()});
        bus_.post(Confirm{get_take().last_tick()});
        if (seek_target_) {
            seek(*std::exchange(seek_target_, {}));
            return;
        }
    } else if (seek_target_ && world.tick() > seek_target_) {
        begin_take(take_index_);  // The timeline no longer reaches back to `seek_target_`.
        return;
    }
    seek_target_.reset();
    handle_confirmed(world);
}

void Replay::Impl::handle_confirmed(const Snapshot& world) {
    if (!submitted_tick_) {
        return;  // `world` precedes the pending Load.
    }
    verify_hash(world);
    tick_ = world.tick();
    submit_commands(tick_ + 1);
    if (tick_ == get_take().last_tick()) {
        take_index_ + 1 < recording_.takes.size() ? begin_take(take_index_ + 1) : finish();
    }
}

void Replay::Impl::verify_hash(const Snapshot& world) const {
    const TickNumber tick = world.tick();
    if (tick == get_take().start.tick() || get_take().at(tick).matches(world)) {
        return;
    }
    TickNumber last_verified_tick = std::min(tick_, tick - 1);
    while (last_verified_tick > get_take().start.tick() && get_take().at(last_verified_tick).hash_mask == 0) {
        --last_verified_tick;
    }
    const std::string when = last_verified_tick == tick - 1
                                 ? format_text("at tick {}", tick)
                                 : format_text("between ticks {} and {}", last_verified_tick + 1, tick);
    throw Error{format_text("{}: the replay diverges {}; {}", recording_.name, when,
                            describe_divergence(get_take().start, world))};
}

void Replay::Impl::finish() {
    if (is_user_controlled_) {
        return;
    }
    if (recording_.ending == Recording::Ending::truncated) {
        throw Error{format_text("{}: it is truncated, and plays only up to tick {}", recording_.name, tick_)};
    }
    if (recording_.ending == Recording::Ending::killed) {
        bus_.post(Notice{
            format_text("{} stops at tick {}, as the recorded run did not end normally", recording_.name, tick_)});
    } else if (recording_.ending == Recording::Ending::failed) {
        bus_.post(Notice{format_text("tick {} failed when it was recorded, and did not now", tick_)});
    }
    bus_.post(Quit{});
}

void Replay::Impl::scrub(TickNumber position) {
    if (!submitted_tick_ || seek_target_) {
        return;  // The last jump is still in the queue.
    }
    is_user_controlled_ = true;
    // Stop before a tick that throws, so that its input can be inspected.
    const TickNumber last = offsets_.back() - (recording_.ending == Recording::Ending::failed ? 1 : 0);
    position = std::clamp<TickNumber>(position, 0, last);
    const auto index = static_cast<std::size_t>(std::upper_bound(offsets_.begin(), offsets_.end() - 1, position) -
                                                offsets_.begin() - 1);
    seek_target_ = recording_.takes[index].start.tick() + position - offsets_[index];
    if (index != take_index_) {
        begin_take(index);
    } else {
        seek(*seek_target_);
    }
}

void Replay::Impl::handle_frame() {
    if (submitted_tick_) {
        submit_commands(tick_ + max_look_ahead_ticks);
        bus_.post(PrecomputeKeyframes{keyframe_budget_seconds});
        bus_.post(ReplayProgress{offsets_[take_index_] + tick_ - get_take().start.tick(), offsets_.back()});
    }
}

}  // namespace pinwheel
