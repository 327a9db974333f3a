#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/model/plugins/widgets.hpp>
#include <pinwheel/state/snapshot.hpp>
#include "core/format.hpp"

namespace pinwheel {

namespace {

// The characters that a player can enter without a keyboard.
constexpr std::string_view gamepad_alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 -";

int wrap_index(int index, std::ptrdiff_t size) {
    return static_cast<int>((index % size + size) % size);
}

bool is_utf8_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

bool is_below_limit(const TextBoxWidget& box) {
    return std::ssize(box.value) - std::ranges::count_if(box.value, is_utf8_continuation) < box.limit;
}

void erase_last_character(std::string& text) {
    while (!text.empty()) {
        const bool is_continuation = is_utf8_continuation(text.back());
        text.pop_back();
        if (!is_continuation) {
            return;
        }
    }
}

// Commands may come from a file or a peer, so control characters and malformed UTF-8 are rejected here.
bool is_printable(std::string_view character) {
    const auto first = static_cast<unsigned char>(character[0]);
    if (character.size() == 1) {
        return first >= 0x20 && first < 0x7F;
    }
    const auto second = static_cast<unsigned char>(character[1]);
    switch (character.size()) {
        case 2:
            return first >= 0xC2 && first < 0xE0 && (first != 0xC2 || second >= 0xA0);
        case 3:
            return first >= 0xE0 && first < 0xF0 && (first != 0xE0 || second >= 0xA0) &&
                   (first != 0xED || second < 0xA0);
        case 4:
            return first >= 0xF0 && first <= 0xF4 && (first != 0xF0 || second >= 0x90) &&
                   (first != 0xF4 || second < 0x90);
        default:
            return false;
    }
}

void apply_typed_text(TextBoxWidget& box, std::string_view text) {
    while (!text.empty()) {
        std::size_t size = 1;
        while (size < text.size() && is_utf8_continuation(text[size])) {
            ++size;
        }
        const std::string_view character = text.substr(0, size);
        if (character == "\b") {
            erase_last_character(box.value);
        } else if (is_printable(character) && is_below_limit(box)) {
            box.value += character;
        }
        text.remove_prefix(size);
    }
}

bool is_focusable(const Dialog& dialog, int index) {
    return index >= 0 && index < std::ssize(dialog.widgets) &&
           !std::holds_alternative<LabelWidget>(dialog.widgets[static_cast<std::size_t>(index)]);
}

void move_focus(Dialog& dialog, int step) {
    int index = dialog.focus;
    for (std::size_t attempt = 0; attempt < dialog.widgets.size(); ++attempt) {
        index = wrap_index(index + step, std::ssize(dialog.widgets));
        if (is_focusable(dialog, index)) {
            dialog.focus = index;
            return;
        }
    }
    dialog.focus = -1;
}

/// Applies one player's commands to that player's open dialog.
class DialogInputHandler {
public:
    DialogInputHandler(World& world, int player) : world_{world}, dialog_{dialog_of(world, player)}, player_{player} {}

    void handle_press(Name action) {
        const DialogActions& actions = world_.resource<const DialogActions>();
        if (action == actions.up || action == actions.down) {
            move_focus(dialog_, action == actions.up ? -1 : 1);
        } else if (action == actions.left || action == actions.right) {
            cycle_value(action == actions.left ? -1 : 1);
        } else if (action == actions.accept) {
            const auto* button = find_focused<ButtonWidget>();
            push_button(button != nullptr ? button->id : dialog_.default_button);
        } else if (action == actions.activate && dialog_.pointed_on == world_.tick()) {
            handle_click();
        } else if (action == actions.activate) {
            activate_focused();
        } else if (action == actions.cancel) {
            handle_cancel();
        }
    }

    void handle_pointer(Vec2 position) {
        dialog_.pointer = position;
        dialog_.pointed_on = world_.tick();
    }

    void handle_text(std::string_view text) {
        if (auto* box = find_focused<TextBoxWidget>()) {
            const std::string before = box->value;
            apply_typed_text(*box, text);
            if (box->value != before) {
                world_.emit(WidgetChanged{dialog_.id, box->id, player_});
            }
        }
    }

private:
    template <class T>
    T* find_focused() {
        const auto index = static_cast<std::size_t>(dialog_.focus);
        return index < dialog_.widgets.size() ? std::get_if<T>(&dialog_.widgets[index]) : nullptr;
    }

    void push_button(Name button) {
        if (!button.empty()) {
            world_.emit(ButtonPushed{dialog_.id, button, player_});
        }
    }

    void cycle_value(int step) {
        if (auto* choice = find_focused<ChoiceWidget>(); choice != nullptr && choice->options.size() > 1) {
            choice->chosen = wrap_index(choice->chosen + step, std::ssize(choice->options));
            world_.emit(WidgetChanged{dialog_.id, choice->id, player_});
        } else if (const auto* box = find_focused<TextBoxWidget>()) {
            const std::size_t current =
                box->value.empty() ? std::string_view::npos : gamepad_alphabet.find(box->value.back());
            const int next = current == std::string_view::npos ? 0 : static_cast<int>(current) + step;
            handle_text(std::string{
                '\b', gamepad_alphabet[static_cast<std::size_t>(wrap_index(next, std::ssize(gamepad_alphabet)))]});
        }
    }

    void activate_focused() {
        if (const auto* button = find_focused<ButtonWidget>()) {
            push_button(button->id);
        } else if (const auto* box = find_focused<TextBoxWidget>()) {
            handle_text(box->value.empty() ? "A" : "a");
        } else {
            cycle_value(1);
        }
    }

    void handle_click() {
        const int index = dialog_.hovered(world_.field());
        if (!is_focusable(dialog_, index)) {
            return;
        }
        dialog_.focus = index;
        if (const auto* button = find_focused<ButtonWidget>()) {
            push_button(button->id);
        } else if (const Rect box = dialog_.value_box(world_.field(), index);
                   !dialog_.typing() && box.contains(*dialog_.pointer)) {
            cycle_value(dialog_.pointer->x < box.x + box.width / 3 ? -1 : 1);
        }
    }

    void handle_cancel() {
        if (const auto* box = find_focused<TextBoxWidget>(); box != nullptr && !box->value.empty()) {
            handle_text("\b");
        } else {
            push_button(dialog_.cancel_button);
        }
    }

    World& world_;
    Dialog& dialog_;
    int player_;
};

/// Emits ButtonPushed for the Clickable under the player's pointer, and returns whether there was one. The highest slot
/// has priority.
bool click_entity(World& world, const Pressed& pressed) {
    if (pressed.action != world.resource<const DialogActions>().activate) {
        return false;
    }
    const Vec2 pointer = world.input(pressed.player).pointer();
    std::optional<Name> topmost;
    world.each([&](const Position& position, const Clickable& button) {
        if (Rect::around(position, button.size).contains(pointer)) {
            topmost = button.id;
        }
    });
    if (topmost) {
        world.emit(ButtonPushed{.button = *topmost, .player = pressed.player});
    }
    return topmost.has_value();
}

void check_clickables(World& world) {
    if (world.count<Clickable>() == 0) {
        return;
    }
    try {
        world.game().check_action(world.resource<const DialogActions>().activate);
    } catch (const Error& error) {
        throw Error{
            format_text("no action can activate a Clickable: {}. Add that action, or set DialogActions::activate to "
                        "one of these in setup",
                        error.what())};
    }
}

bool intercept_widget_input(World& world, ValueRef command) {
    check_clickables(world);
    // A press that a dialog intercepted never reached the game, so its release must not either.
    if (const auto* released = command.as<Released>()) {
        return !world.input(released->player).held(released->action);
    }
    const auto* pressed = command.as<Pressed>();
    const auto* pointed = command.as<Pointed>();
    const auto* typed = command.as<Typed>();
    if ((pressed == nullptr && pointed == nullptr && typed == nullptr) ||
        world.resource<const Dialogs>().of(get_command_player(command)) == nullptr) {
        return pressed != nullptr && click_entity(world, *pressed);
    }
    DialogInputHandler input{world, get_command_player(command)};
    if (pressed != nullptr) {
        input.handle_press(pressed->action);
    } else if (pointed != nullptr) {
        input.handle_pointer(pointed->at);
    } else {
        input.handle_text(typed->text);
    }
    return true;
}

void release_held_actions(World& world, int player) {
    std::vector<PlayerInput>& players = world.resource<Inputs>().players;
    if (player < std::ssize(players)) {
        PlayerInput& input = players[static_cast<std::size_t>(player)];
        for (const Name action : std::exchange(input.held, {})) {
            input.released.push_back(action);
            world.emit(Released{action, player});
        }
    }
}

}  // namespace

void widgets(Game& game) {
    game.intercept(intercept_widget_input);
    game.on<Left>([](World& world, const Left& left) { close_dialog(world, left.player); });
}

InputMode get_dialog_input_mode(const Snapshot& world, int player) {
    const Dialog* dialog = world.resource<Dialogs>().of(player);
    if (dialog == nullptr) {
        return {};
    }
    return {.is_pointer_in_screen_space = true, .is_typing = dialog->typing(), .screen_pointer = dialog->pointer};
}

void open_dialog(World& world, int player, Dialog dialog) {
    if (player < 0 || player >= max_players) {
        throw Error{format_text("open_dialog: there is no player {}; players are 0 to {}", player, max_players - 1)};
    }
    for (const Name button : {dialog.default_button, dialog.cancel_button}) {
        if (!button.empty()) {
            static_cast<void>(dialog.get<ButtonWidget>(button));
        }
    }
    if (!is_focusable(dialog, dialog.focus)) {
        dialog.focus = -1;
        move_focus(dialog, 1);
    }
    auto& dialogs = world.resource<Dialogs>().players;
    // One element for each player, so that opening a dialog never invalidates a reference to another.
    dialogs.resize(max_players);
    dialogs[static_cast<std::size_t>(player)] = std::move(dialog);
    release_held_actions(world, player);
}

void close_dialog(World& world, int player) {
    if (world.resource<const Dialogs>().of(player) != nullptr) {
        world.resource<Dialogs>().players[static_cast<std::size_t>(player)].reset();
    }
}

Dialog& dialog_of(World& world, int player) {
    if (world.resource<const Dialogs>().of(player) == nullptr) {
        throw Error{format_text("dialog_of: player {} has no open dialog; call open_dialog first", player)};
    }
    return *world.resource<Dialogs>().players[static_cast<std::size_t>(player)];
}

}  // namespace pinwheel
