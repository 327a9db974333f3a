#pragma once

#include <optional>
#include <pinwheel/core/vec2.hpp>

namespace pinwheel {

class Snapshot;

/// How one player's pointer and keyboard are interpreted in one tick. It is computed from the world and never stored.
struct InputMode {
    /// The player's Pointed commands are in screen space, not in world space.
    bool is_pointer_in_screen_space = false;
    /// Keys that produce text send only Typed, even if the game has no rule for Typed.
    bool is_typing = false;
    /// The last screen-space Pointed that the plug-in stored. A replay shows it as `paint.pointer`.
    std::optional<Vec2> screen_pointer{};
};

/// Returns a plug-in's InputMode for `player`. It must depend only on its arguments, and must return `{}` for a world
/// that does not use the plug-in.
using InputModeProvider = InputMode (*)(const Snapshot& world, int player);

/// Registers `provider` for every game in the process, and returns true. Call it in the plug-in's header, as the
/// initialiser of an inline variable, so that it runs once and before `main`.
bool declare_input_mode(InputModeProvider provider);

/// Combines the results of all providers for `player`. A flag is set if any provider sets it, and `screen_pointer` is
/// that of the first provider that has one.
InputMode get_input_mode(const Snapshot& world, int player);

}  // namespace pinwheel
