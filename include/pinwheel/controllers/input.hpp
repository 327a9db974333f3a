#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/state/game_info.hpp>
#include <vector>

namespace pinwheel {

/// Binds `control` to `action`.
struct Binding {
    Name action{};
    Control control{};
    int player = 0;  ///< The index among the players at this machine, from 0.

    friend bool operator==(const Binding&, const Binding&) = default;
};

/// Throws `Error` unless each of `bindings` has an action of `game` and a player from 0 to `max_players` - 1.
void check_bindings(const GameInfo& game, const std::vector<Binding>& bindings);

/// Returns `defaults` with the bindings file at `path` applied: an action that it names has only the controls that it
/// lists. Throws `Error`, with the path and line, if the file is unreadable, malformed or larger than 64 KiB.
std::vector<Binding> read_bindings(const std::string& path, const GameInfo& game, std::vector<Binding> defaults);

/// Replaces all bindings while the game runs. Delivery throws `Error` as `check_bindings` does.
struct Rebind {
    std::vector<Binding> bindings;
};

/// The options of an InputController.
struct InputOptions {
    float dead_zone = 0.35F;  ///< The fraction of its travel, from 0 to 1, at which a stick or trigger is pressed.
    bool pointer = true;      ///< Whether to post Pointed. If false, recordings and packets have no pointer.
    bool text = true;         ///< Whether to post Typed outside text entry. An App also needs a rule for Typed.
    bool networked = false;   ///< Only the first player's bindings apply. An App sets this from its flags.
};

/// Converts device events to Pressed, Released, Pointed and Typed commands. An additional local player joins with their
/// first press. `get_input_mode` selects the space of Pointed, and whether keys only type.
class InputController {
public:
    InputController(Bus& bus, std::vector<Binding> bindings, InputOptions options = {});
    InputController(const InputController&) = delete;
    InputController& operator=(const InputController&) = delete;
    ~InputController();

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
