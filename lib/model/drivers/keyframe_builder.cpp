#include "model/drivers/keyframe_builder.hpp"
#include <algorithm>
#include <chrono>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel {

KeyframeBuilder::KeyframeBuilder(const Game& game, Timeline& timeline, std::size_t memory_limit)
    : game_{game}, timeline_{timeline}, memory_limit_{memory_limit}, world_{game.info()} {}

void KeyframeBuilder::add_keyframe(const Snapshot& world, TickNumber target_tick) {
    const Snapshot from = timeline_.nearest(target_tick);
    const TickNumber to = world.tick();
    if (to <= from.tick() || to > target_tick) {
        return;
    }
    const auto covers = [to](const UnverifiedRange& range) { return range.from.tick() < to && to <= range.to.tick(); };
    if (std::ranges::none_of(unverified_ranges_, covers)) {
        UnverifiedRange& range = unverified_ranges_.emplace_back(UnverifiedRange{from, world, {}});
        for (TickNumber tick = from.tick() + 1; tick <= to; ++tick) {
            range.commands.push_back(timeline_.at(tick).commands);
        }
    }
    timeline_.keep(world);
}

void KeyframeBuilder::run_for(double seconds) {
    using Time = std::chrono::steady_clock;
    const auto deadline = Time::now() + std::chrono::duration<double>{seconds};
    const auto has_time = [deadline] { return Time::now() < deadline; };
    unverified_ranges_.empty() ? precompute_keyframes(has_time) : verify_first_range(has_time);
}

void KeyframeBuilder::verify_skipped_ticks() {
    while (!unverified_ranges_.empty()) {
        verify_first_range([] { return true; });
    }
}

void KeyframeBuilder::verify_first_range(const std::function<bool()>& has_time) {
    UnverifiedRange range = std::move(unverified_ranges_.front());
    unverified_ranges_.pop_front();
    world_.restore(range.from);
    do {
        game_.step(world_, range.commands.front());
        range.commands.pop_front();
        if (Timeline::is_keyframe(world_.tick()) && world_.tick() > timeline_.first() && has_memory()) {
            timeline_.keep(world_.snapshot());
        }
    } while (!range.commands.empty() && has_time());

    range.from = world_.snapshot();
    if (!range.commands.empty()) {
        unverified_ranges_.push_front(std::move(range));
    } else if (range.from.hash() != range.to.hash()) {
        throw Error{
            format_text("the replay diverges by tick {}, in ticks that a jump skipped; replay it with --headless to "
                        "learn at which, and why",
                        range.to.tick())};
    }
}

void KeyframeBuilder::precompute_keyframes(const std::function<bool()>& has_time) {
    TickNumber tick = timeline_.nearest(timeline_.last()).tick();
    if (tick == timeline_.last() || !has_memory()) {
        return;
    }
    world_.restore(timeline_.nearest(tick));
    for (bool more = true; more;) {
        try {
            game_.step(world_, timeline_.at(++tick).commands);
        } catch (...) {
            return;  // That is reported when play gets there.
        }
        more = tick < timeline_.last() && has_time();
        if (!more || Timeline::is_keyframe(tick)) {
            timeline_.keep(world_.snapshot());
        }
    }
}

}  // namespace pinwheel
