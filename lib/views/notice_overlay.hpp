#pragma once

#include <array>
#include <deque>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/paint.hpp>

namespace pinwheel {

class StringTable;

/// Shows each Notice for a few seconds, at the bottom of the screen and outside the ScreenInsets. A load or a seek
/// removes those that rules emitted.
class NoticeOverlay {
public:
    explicit NoticeOverlay(Bus& bus);
    NoticeOverlay(const NoticeOverlay&) = delete;
    NoticeOverlay& operator=(const NoticeOverlay&) = delete;
    ~NoticeOverlay() = default;

    /// `strings` translates the notices, unless it is null.
    void draw(const Paint& paint, const StringTable* strings);

private:
    struct VisibleNotice {
        std::string text;
        float remaining_seconds = 0;
        bool is_from_rule = false;
    };

    void add(const std::string& text, bool is_from_rule);

    std::deque<VisibleNotice> notices_;
    std::optional<int> local_player_;  // If empty, every player is at this machine.
    std::array<Subscription, 3> subscriptions_;
};

}  // namespace pinwheel
