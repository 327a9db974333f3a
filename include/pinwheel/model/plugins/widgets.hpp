#pragma once

#include <pinwheel/components/input_mode.hpp>
#include <pinwheel/components/widgets.hpp>
#include <pinwheel/model/game.hpp>

namespace pinwheel {

/// The plug-in for dialogs and Clickable entities. While a player has a dialog open, it intercepts their Pressed,
/// Pointed and Typed commands, so neither the game's rules nor `world.input()` see them.
void widgets(Game& game);
inline const bool is_widgets_declared = declare_plugin(
    {.plugin = widgets, .name = "pw::widgets", .types = list_types<Clickable, ButtonPushed, WidgetChanged>()});

/// While `player` has a dialog open, their pointer is in screen space, and they are typing if a text box has the focus.
InputMode get_dialog_input_mode(const Snapshot& world, int player);
inline const bool is_dialog_input_mode_declared = declare_input_mode(get_dialog_input_mode);

/// Opens `dialog` for `player`, replacing any open one, and releases the actions that the player holds. Throws `Error`
/// if `player` is not in 0 to `max_players` - 1, or if `default_button` or `cancel_button` is not a button's id.
void open_dialog(World& world, int player, Dialog dialog);
/// Closes the dialog of `player`. Does nothing if none is open.
void close_dialog(World& world, int player);
/// The open dialog of `player`, which a rule may modify. Throws `Error` if there is none.
Dialog& dialog_of(World& world, int player);

}  // namespace pinwheel
