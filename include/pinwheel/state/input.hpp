#pragma once

#include <pinwheel/core/vec2.hpp>
#include <pinwheel/state/game_info.hpp>
#include <vector>

namespace pinwheel {

/// What one player is doing.
struct PlayerInput {
    bool joined = false;
    Vec2 pointer{};
    std::vector<Name> held;
    std::vector<Name> pressed;   ///< In this tick.
    std::vector<Name> released;  ///< In this tick.
};
PINWHEEL_DESCRIBE_BUILTIN(PlayerInput, joined, pointer, held, pressed, released)

/// The resource behind `world.input()`. The model keeps it, from the commands.
struct Inputs {
    std::vector<PlayerInput> players;  ///< By player number.
    Vec2 pointer{};                    ///< Where any player last pointed.
};
PINWHEEL_DESCRIBE_BUILTIN(Inputs, players, pointer)

/// Answers questions about one player's input, or everyone's. An action that the game does not have is an Error.
class Input {
public:
    Input(const GameInfo& game, const Inputs& inputs, std::optional<int> player)
        : game_{&game}, inputs_{&inputs}, player_{player} {}

    /// Whether the action is down now.
    [[nodiscard]] bool held(Name action) const { return any(&PlayerInput::held, action); }
    /// Whether it went down in this tick, even if it has come up again.
    [[nodiscard]] bool pressed(Name action) const { return any(&PlayerInput::pressed, action); }
    /// Whether it came up in this tick.
    [[nodiscard]] bool released(Name action) const { return any(&PlayerInput::released, action); }
    /// -1, 0 or 1, from two opposite held actions.
    [[nodiscard]] float axis(Name negative, Name positive) const;
    /// The pointer, in world coordinates.
    [[nodiscard]] Vec2 pointer() const;
    /// Whether the player is in the game.
    [[nodiscard]] bool joined() const;

private:
    [[nodiscard]] std::span<const PlayerInput> players() const;
    [[nodiscard]] bool any(std::vector<Name> PlayerInput::* list, Name action) const;

    const GameInfo* game_;
    const Inputs* inputs_;
    std::optional<int> player_;
};

}  // namespace pinwheel
