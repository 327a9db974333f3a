#include <pinwheel/components/widgets.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/reflection/value.hpp>
#include "core/format.hpp"

namespace pinwheel {

namespace {

constexpr float caption_width_fraction = 0.35F;

float get_dialog_margin(const Dialog& dialog) {
    return dialog.row_height / 2;
}

}  // namespace

Rect Dialog::panel(const Field& field) const {
    const auto row_count = static_cast<float>(widgets.size() + (title.empty() ? 0 : 1));
    return Rect::around(field.centre() + offset, {width, row_count * row_height + 2 * get_dialog_margin(*this)});
}

Rect Dialog::row(const Field& field, int index) const {
    const Rect bounds = panel(field);
    const auto rows_above = static_cast<float>(index + (title.empty() ? 0 : 1));
    const float margin = get_dialog_margin(*this);
    return {bounds.x + margin, bounds.y + margin + rows_above * row_height, bounds.width - 2 * margin, row_height};
}

Rect Dialog::value_box(const Field& field, int index) const {
    const Rect bounds = row(field, index);
    const float caption_width = bounds.width * caption_width_fraction;
    return {bounds.x + caption_width, bounds.y, bounds.width - caption_width, bounds.height};
}

int Dialog::hovered(const Field& field) const {
    for (int index = 0; pointer && index < std::ssize(widgets); ++index) {
        if (row(field, index).contains(*pointer)) {
            return index;
        }
    }
    return -1;
}

bool Dialog::typing() const {
    const auto index = static_cast<std::size_t>(focus);
    return index < widgets.size() && std::holds_alternative<TextBoxWidget>(widgets[index]);
}

std::size_t Dialog::find_index(Name widget, const Widget& prototype) const {
    std::vector<std::string> valid_ids;
    for (std::size_t index = 0; index < widgets.size(); ++index) {
        const Name found = std::visit([](const auto& any) { return any.id; }, widgets[index]);
        if (widgets[index].index() != prototype.index()) {
            continue;
        }
        if (found == widget) {
            return index;
        }
        if (!found.empty()) {
            valid_ids.push_back(found.text());
        }
    }
    const std::string type{std::visit([](const auto& any) { return ValueRef{any}.name(); }, prototype)};
    throw Error{format_text("the dialog \"{}\" has no {} \"{}\"; it has: {}", id.text(), type, widget.text(),
                            list_choices(valid_ids))};
}

const Dialog* Dialogs::of(int player) const {
    const auto index = static_cast<std::size_t>(player);
    return index < players.size() && players[index] ? &*players[index] : nullptr;
}

}  // namespace pinwheel
