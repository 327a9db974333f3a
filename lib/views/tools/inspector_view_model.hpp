#pragma once

#include <deque>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/events/tools.hpp>
#include <set>

namespace pinwheel {

/// The inspector's content as rows of text, independent of drawing.
class InspectorViewModel {
public:
    enum class Section { selected, resources, events, rules, entities };

    struct Row {
        std::string text{};
        std::optional<Section> heading{};  ///< Set if the row is the heading of a section.
        Entity entity{};                   ///< Set if the row lists an entity.
    };

    /// Records the last commands and events of `tick`.
    void record_tick(const Confirmed& tick);
    /// Discards the records of ticks after `tick`.
    void discard_events_after(TickNumber tick);
    /// Toggles the section of a heading, or selects the entity of `row`.
    void handle_click(const Row& row);
    /// Clamps `scroll`, and returns up to `max_row_count` rows from there, each of at most `column_count` bytes.
    std::vector<Row> build_rows(const Snapshot& world, std::size_t column_count, std::size_t max_row_count);

    Entity selected;
    float scroll = 0;  ///< In rows.
    ProfileReport profile;

private:
    struct EventRecord {
        TickNumber tick = 0;
        Value event;
    };

    bool add_heading(std::vector<Row>& rows, Section section, const std::string& title) const;
    void add_events(std::vector<Row>& rows, std::size_t column_count) const;
    void add_rules(std::vector<Row>& rows) const;

    std::set<Section> collapsed_sections_;
    std::deque<EventRecord> event_records_;
};

}  // namespace pinwheel
