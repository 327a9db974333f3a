#pragma once

#include <pinwheel/reflection/type_of.hpp>
#include <string_view>
#include <vector>

namespace pinwheel {

class Game;

/// Which components and events a plug-in serves. A game that uses one of them without the plug-in gets an Error that
/// names it, where it would otherwise only stand still.
struct PluginDeclaration {
    void (*plugin)(Game&) = nullptr;
    std::string_view name{};                  ///< As written in `game.use`, such as "pw::motion". It is not copied.
    std::vector<const Type*> types{};         ///< These do nothing without the plug-in.
    std::vector<const Type*> shared_types{};  ///< Types of another plug-in that this one is also sufficient for.
};

/// The run-time descriptions of some types, for a PluginDeclaration.
template <class... Ts>
std::vector<const Type*> list_types() {
    return {&type_of<Ts>()...};
}

/// Registers `declaration` for every game in the process, and returns true. Call it in the plug-in's header, as the
/// initialiser of an inline variable, so that it runs once and before `main`.
bool declare_plugin(PluginDeclaration declaration);

}  // namespace pinwheel
