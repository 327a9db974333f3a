#include "reflection/type_names.hpp"
#include <algorithm>
#include <array>
#include <pinwheel/reflection/type_of.hpp>

namespace pinwheel {
namespace {

constexpr std::string_view builtin_prefix = "pw::";
constexpr std::string_view game_prefix = "game::";

// Existing files and hashes depend on this list. Never change it, and never add a new built-in type to it.
constexpr auto format2_builtin_names = std::to_array<std::string_view>({"Acceleration",
                                                                        "AfterTick",
                                                                        "Animation",
                                                                        "AnimationEnded",
                                                                        "BeforeTick",
                                                                        "Blockable",
                                                                        "BoxSides",
                                                                        "ButtonPushed",
                                                                        "ButtonWidget",
                                                                        "Camera",
                                                                        "CameraShake",
                                                                        "CameraTarget",
                                                                        "Cell",
                                                                        "ChildOf",
                                                                        "ChoiceWidget",
                                                                        "Clickable",
                                                                        "Collided",
                                                                        "Collider",
                                                                        "Color",
                                                                        "Confined",
                                                                        "ContactBegan",
                                                                        "ContactEnded",
                                                                        "Dialog",
                                                                        "DialogActions",
                                                                        "Dialogs",
                                                                        "DiesOffField",
                                                                        "Elapsed",
                                                                        "EntityAlive",
                                                                        "EntityGeneration",
                                                                        "Expired",
                                                                        "Field",
                                                                        "Heading",
                                                                        "Inputs",
                                                                        "Joined",
                                                                        "LabelWidget",
                                                                        "Left",
                                                                        "LeftField",
                                                                        "Lifetime",
                                                                        "MoreColliders",
                                                                        "Notice",
                                                                        "OnScreen",
                                                                        "OneWay",
                                                                        "Online",
                                                                        "PlayerInput",
                                                                        "Pointed",
                                                                        "Position",
                                                                        "Pressed",
                                                                        "Quit",
                                                                        "Random",
                                                                        "Rect",
                                                                        "Released",
                                                                        "Screen",
                                                                        "ScreenEntered",
                                                                        "ScreenLeft",
                                                                        "Shape",
                                                                        "Solid",
                                                                        "Spin",
                                                                        "Sprite",
                                                                        "Swept",
                                                                        "Teleports",
                                                                        "Text",
                                                                        "TextBoxWidget",
                                                                        "Tick",
                                                                        "TileBumped",
                                                                        "TileFog",
                                                                        "TileKind",
                                                                        "TileMap",
                                                                        "TileMarker",
                                                                        "Timer",
                                                                        "TimerRang",
                                                                        "Touching",
                                                                        "Tween",
                                                                        "TweenEnded",
                                                                        "Typed",
                                                                        "Vec2",
                                                                        "Velocity",
                                                                        "WidgetChanged",
                                                                        "Wraps",
                                                                        "WrapsWithParent"});
static_assert(std::ranges::is_sorted(format2_builtin_names));

}  // namespace

ScopedName parse_scoped_name(std::string_view text) {
    if (text.starts_with(builtin_prefix)) {
        return {TypeScope::builtin, text.substr(builtin_prefix.size())};
    }
    if (text.starts_with(game_prefix)) {
        return {TypeScope::game, text.substr(game_prefix.size())};
    }
    return {TypeScope::unspecified, text};
}

std::string qualify_name(std::string_view name, bool builtin) {
    return std::string{builtin ? builtin_prefix : game_prefix}.append(name);
}

bool is_format2_builtin_name(std::string_view name) {
    return std::ranges::binary_search(format2_builtin_names, name);
}

bool detail::is_builtin_spelling(std::string_view qualified_name) {
    return qualified_name.starts_with("pinwheel::");
}

}  // namespace pinwheel
