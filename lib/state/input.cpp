#include <algorithm>
#include <pinwheel/state/input.hpp>

namespace pinwheel {

std::span<const PlayerInput> Input::players() const {
    const std::span all{inputs_->players};
    if (!player_) {
        return all;
    }
    const auto index = static_cast<std::size_t>(*player_);
    return index < all.size() ? all.subspan(index, 1) : all.first(0);
}

bool Input::any(std::vector<Name> PlayerInput::* list, Name action) const {
    game_->check_action(action);
    return std::ranges::any_of(
        players(), [&](const PlayerInput& player) { return std::ranges::count(player.*list, action) != 0; });
}

float Input::axis(Name negative, Name positive) const {
    return (held(positive) ? 1.0F : 0.0F) - (held(negative) ? 1.0F : 0.0F);
}

Vec2 Input::pointer() const {
    return !player_ ? inputs_->pointer : players().empty() ? Vec2{} : players().front().pointer;
}

bool Input::joined() const {
    return std::ranges::any_of(players(), &PlayerInput::joined);
}

}  // namespace pinwheel
