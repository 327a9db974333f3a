#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace pinwheel {

/// The id of an entity in a World. A default one is null, and is never alive.
struct Entity {
    static constexpr std::uint32_t no_slot = 0xFFFF'FFFF;

    std::uint32_t slot = no_slot;
    std::uint32_t generation = 0;  ///< How many entities have died in this slot before.

    /// Whether this is not null. World::alive says whether the entity still exists.
    constexpr explicit operator bool() const { return slot != no_slot; }
    friend constexpr auto operator<=>(Entity, Entity) = default;
};

/// "slot:generation", or "nobody" for a null entity.
std::string to_string(Entity entity);

}  // namespace pinwheel
