#include "views/tools/inspector_view_model.hpp"
#include <algorithm>
#include "core/format.hpp"
#include "views/tools/value_text.hpp"

namespace pinwheel {
namespace {

using Row = InspectorViewModel::Row;

constexpr std::size_t max_event_records = 256;  // More than are shown, so that some remain after a rewind.
constexpr std::size_t max_event_rows = 8;

std::string format_microseconds(double seconds) {
    return format_text("{:7.1f} us", seconds * 1e6);
}

/// The game's types come first, because they identify the entity and the row may be truncated.
std::vector<ValueRef> get_sorted_components(const Snapshot& world, Entity entity) {
    std::vector<ValueRef> components = world.components(entity);
    std::ranges::stable_partition(components, [](ValueRef component) { return !component.type().builtin; });
    return components;
}

std::string format_entity_summary(const Snapshot& world, Entity entity) {
    std::string text = to_string(entity) + ' ';
    for (const ValueRef component : get_sorted_components(world, entity)) {
        (text += ' ') += component.name();
    }
    return text;
}

void add_records(std::vector<Row>& rows, const std::vector<ValueRef>& records, std::size_t column_count) {
    for (const ValueRef record : records) {
        for (std::string& line : format_record_lines(record, column_count)) {
            rows.push_back({.text = std::move(line)});
        }
    }
}

}  // namespace

void InspectorViewModel::record_tick(const Confirmed& tick) {
    for (const std::vector<Value>* list : {&tick.commands, &tick.events}) {
        for (const Value& event : std::span{*list}.last(std::min(list->size(), max_event_rows))) {
            // Pointed occurs in most ticks and would displace other events. The Inputs resource shows it.
            if (event.name() != "Pointed") {
                event_records_.push_back({tick.snapshot.tick(), event});
            }
        }
    }
    while (event_records_.size() > max_event_records) {
        event_records_.pop_front();
    }
}

void InspectorViewModel::discard_events_after(TickNumber tick) {
    std::erase_if(event_records_, [tick](const EventRecord& record) { return record.tick > tick; });
}

void InspectorViewModel::handle_click(const Row& row) {
    if (row.heading && collapsed_sections_.erase(*row.heading) == 0) {
        collapsed_sections_.insert(*row.heading);
    } else if (row.entity) {
        selected = row.entity;
        scroll = 0;
    }
}

std::vector<Row> InspectorViewModel::build_rows(const Snapshot& world, std::size_t column_count,
                                                std::size_t max_row_count) {
    std::vector<Row> rows;
    const bool alive = world.alive(selected);
    const std::string title =
        selected ? format_text("ENTITY {}{}", to_string(selected), alive ? "" : " (gone)") : "ENTITY: click one";
    if (add_heading(rows, Section::selected, title) && alive) {
        add_records(rows, get_sorted_components(world, selected), column_count);
    }
    if (add_heading(rows, Section::resources, "RESOURCES")) {
        add_records(rows, world.resources(), column_count);
    }
    add_events(rows, column_count);
    add_rules(rows);
    const bool lists_entities = add_heading(rows, Section::entities, format_text("ENTITIES {}", world.count()));

    // There may be a million entities, so rows are built only for the visible ones.
    std::size_t next_index = rows.size();
    scroll = std::clamp(
        scroll, 0.0F,
        static_cast<float>(std::max(next_index + (lists_entities ? world.count() : 0), max_row_count) - max_row_count));
    const auto first = static_cast<std::size_t>(scroll);
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(std::min(first, next_index)));
    if (lists_entities && rows.size() < max_row_count) {
        world.each([&](Entity entity, const detail::EntityAlive&) {
            if (next_index++ >= first && rows.size() < max_row_count) {
                rows.push_back({.text = format_entity_summary(world, entity), .entity = entity});
            }
        });
    }
    rows.resize(std::min(rows.size(), max_row_count));
    for (Row& row : rows) {
        row.text = truncate_text(std::move(row.text), column_count);
    }
    return rows;
}

bool InspectorViewModel::add_heading(std::vector<Row>& rows, Section section, const std::string& title) const {
    const bool is_expanded = !collapsed_sections_.contains(section);
    rows.push_back({.text = format_text("{} {}", is_expanded ? '-' : '+', title), .heading = section});
    return is_expanded;
}

void InspectorViewModel::add_events(std::vector<Row>& rows, std::size_t column_count) const {
    if (!add_heading(rows, Section::events, "EVENTS")) {
        return;
    }
    for (std::size_t i = 1; i <= std::min(event_records_.size(), max_event_rows); ++i) {
        const auto& [tick, event] = event_records_[event_records_.size() - i];
        rows.push_back({.text = format_text("{} {}  {}", tick, event.name(), format_fields(event, column_count))});
    }
}

void InspectorViewModel::add_rules(std::vector<Row>& rows) const {
    double total = 0;
    for (const ProfileReport::Entry& rule : profile.rules) {
        total += rule.seconds;
    }
    if (!add_heading(rows, Section::rules, format_text("RULES {} a tick", format_microseconds(total)))) {
        return;
    }
    for (const ProfileReport::Entry& rule : profile.rules) {
        if (rule.seconds > 0) {
            rows.push_back({.text = format_text("{}  {}", format_microseconds(rule.seconds), rule.name)});
        }
    }
}

}  // namespace pinwheel
