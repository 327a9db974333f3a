#pragma once

// Dialogs are part of the world, so they work headless, in a replay and over a network.

#include <optional>
#include <pinwheel/components/transform.hpp>
#include <string>
#include <variant>
#include <vector>

namespace pinwheel {

/// A line of text. It never takes the focus.
struct LabelWidget {
    Name id{};
    std::string text{};
};
PINWHEEL_DESCRIBE_BUILTIN(LabelWidget, id, text)

/// A button with the caption `text`. Emits ButtonPushed.
struct ButtonWidget {
    Name id{};
    std::string text{};
};
PINWHEEL_DESCRIBE_BUILTIN(ButtonWidget, id, text)

/// A selection from `options`, which wraps at both ends. `text` is its caption. Emits WidgetChanged.
struct ChoiceWidget {
    Name id{};
    std::string text{};
    std::vector<std::string> options{};
    int chosen = 0;  ///< An index into `options`.
};
PINWHEEL_DESCRIBE_BUILTIN(ChoiceWidget, id, text, options, chosen)

/// A single-line text field with the caption `text`. Emits WidgetChanged.
struct TextBoxWidget {
    Name id{};
    std::string text{};
    std::string value{};  ///< UTF-8, with no control characters.
    int limit = 16;       ///< The maximum length of `value`, in code points.
};
PINWHEEL_DESCRIBE_BUILTIN(TextBoxWidget, id, text, value, limit)

/// One row of a dialog.
using Widget = std::variant<LabelWidget, ButtonWidget, ChoiceWidget, TextBoxWidget>;

/// A titled column of widgets. Its layout depends on no font, so a click hits the same row on every machine.
struct Dialog {
    Name id{};
    std::string title{};
    std::vector<Widget> widgets{};
    Name default_button{};  ///< Pushed by `accept` when the focus is not on a button.
    Name cancel_button{};   ///< Pushed by `cancel`.
    float width = 320;      ///< In logical pixels.
    float row_height = 24;  ///< Of the title and of each widget, in logical pixels.
    Vec2 offset{};          ///< From the centre of the field, in logical pixels.

    int focus = -1;                 ///< The index of the focused widget, or -1 for none.
    std::optional<Vec2> pointer{};  ///< The player's last Pointed, in screen space.
    TickNumber pointed_on = -1;     ///< The tick of that Pointed. An `activate` in the same tick is a click.

    /// The T whose id is `widget`. Throws `Error`, with the valid ids, if there is none.
    template <class T>
    [[nodiscard]] auto& get(this auto&& self, Name widget) {
        return std::get<T>(self.widgets[self.find_index(widget, Widget{T{}})]);
    }

    /// The bounds of the dialog in screen space.
    [[nodiscard]] Rect panel(const Field& field) const;
    /// The bounds of the widget at `index` in screen space. Index -1 is the title.
    [[nodiscard]] Rect row(const Field& field, int index) const;
    /// The part of row `index` that shows the value of a choice or a text box.
    [[nodiscard]] Rect value_box(const Field& field, int index) const;
    /// The index of the widget under the pointer, or -1.
    [[nodiscard]] int hovered(const Field& field) const;
    /// Whether the focus is on a text box.
    [[nodiscard]] bool typing() const;

private:
    [[nodiscard]] std::size_t find_index(Name widget, const Widget& prototype) const;
};
PINWHEEL_DESCRIBE_BUILTIN(Dialog, id, title, widgets, default_button, cancel_button, width, row_height, offset, focus,
                          pointer, pointed_on)

/// The resource that holds each player's open dialog.
struct Dialogs {
    std::vector<std::optional<Dialog>> players;  ///< Indexed by player.

    /// The open dialog of `player`, or null.
    [[nodiscard]] const Dialog* of(int player) const;
};
PINWHEEL_DESCRIBE_BUILTIN(Dialogs, players)

/// The resource that maps the game's actions to dialog operations. An action that the game lacks is never triggered.
struct DialogActions {
    Name up = "up";
    Name down = "down";
    Name left = "left";
    Name right = "right";
    Name accept = "start";
    Name activate = "click";  ///< Activates the widget under the pointer if it is a click, or else the focused one.
    Name cancel = "cancel";
};
PINWHEEL_DESCRIBE_BUILTIN(DialogActions, up, down, left, right, accept, activate, cancel)

/// Makes an entity a button. A click in a box of `size` world units centred on its Position emits ButtonPushed, and the
/// game's rules do not see the click. It is invisible without a Shape, Sprite or Text.
struct Clickable {
    Name id{};
    Vec2 size{};
};
PINWHEEL_DESCRIBE_BUILTIN(Clickable, id, size)

/// A player pushed a button. A dialog stays open until a rule closes it.
struct ButtonPushed {
    Name dialog{};  ///< Empty for a Clickable.
    Name button{};
    int player = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(ButtonPushed, dialog, button, player)

/// A player changed a choice or a text box.
struct WidgetChanged {
    Name dialog{};
    Name widget{};
    int player = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(WidgetChanged, dialog, widget, player)

}  // namespace pinwheel
