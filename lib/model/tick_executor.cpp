#include "model/tick_executor.hpp"
#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/state/changes.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

std::optional<std::string> first_difference(const std::vector<Value>& a, const std::vector<Value>& b) {
    const auto [in_a, in_b] = std::ranges::mismatch(a, b);
    if (in_a == a.end() && in_b == b.end()) {
        return {};
    }
    const auto text = [](auto event, const std::vector<Value>& all) {
        return event == all.end() ? "nothing" : std::string{event->name()} + " " + event->json();
    };
    return format_text("event {}: {} against {}", in_a - a.begin() + 1, text(in_a, a), text(in_b, b));
}

std::string describe_rule(const Rule& rule) {
    const std::string_view path = rule.location.file_name();
    return format_text("{}:{} {}{}{}", path.substr(path.find_last_of('/') + 1), rule.location.line(),
                       rule.event->display_name, rule.action.empty() ? "" : " ", rule.action.text());
}

}  // namespace

Snapshot TickExecutor::step(World& world, const Snapshot& before, std::span<Value> commands) {
    game_.step(world, commands, seconds_);
    timed_ticks_ += seconds_.empty() ? 0 : 1;
    const Snapshot after = world.snapshot();
    if (check_) {
        const std::vector<Value> events = world.emitted();
        world.restore(before);
        game_.step(world, commands);
        std::optional<std::string> difference = first_difference(after, world.snapshot());
        difference = difference ? difference : first_difference(events, world.emitted());
        if (difference) {
            throw Error{
                format_text("tick {} ran twice and came out differently: {}; a rule uses something outside the world, "
                            "such as a static, the time or rand()",
                            after.tick(), *difference)};
        }
    }
    return after;
}

void TickExecutor::set_profiling(bool on) {
    seconds_.assign(on ? game_.rules().size() : 0, 0);
    timed_ticks_ = 0;
    ticks_per_report_ = 1;  // The first figures come at once, and later ones slowly enough to read.
}

std::optional<ProfileReport> TickExecutor::take_report() {
    if (timed_ticks_ < ticks_per_report_) {
        return {};
    }
    ProfileReport times;
    for (std::size_t i = 0; i < seconds_.size(); ++i) {
        times.rules.push_back({describe_rule(game_.rules()[i]), std::exchange(seconds_[i], 0) / timed_ticks_});
    }
    timed_ticks_ = 0;
    ticks_per_report_ = ticks_per_second / 2;
    return times;
}

}  // namespace pinwheel
