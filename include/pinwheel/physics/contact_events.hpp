#pragma once

#include <optional>
#include <pinwheel/reflection/grid.hpp>
#include <pinwheel/state/world.hpp>

namespace pinwheel {

/// The most pairs of entities that may collide in one tick, or overlap in one call of `overlaps`. More throw `Error`.
inline constexpr std::size_t max_contact_count = 1'000'000;

/// Two entities overlapped at some moment of this tick, or a solid stopped a mover. It comes once a tick for a pair,
/// the earliest first and then in slot order. Rules do not receive it once either entity has died.
struct Collided {
    Entity a{};
    Entity b{};
    Vec2 normal{};    ///< The unit vector along which `a` moves out of `b`.
    Vec2 point{};     ///< Where they met.
    float depth = 0;  ///< How far along the normal a was inside b.
    float time = 1;   ///< The fraction of the tick that had passed. It is 1 unless one of them is Swept.

    [[nodiscard]] bool stale(const World& world) const { return !world.alive(a) || !world.alive(b); }
    /// The same collision with a and b exchanged.
    [[nodiscard]] Collided swapped() const { return {b, a, -normal, point, depth, time}; }
};
PINWHEEL_DESCRIBE_BUILTIN(Collided, a, b, normal, point, depth, time)

/// Two entities collided that did not in the tick before. One of them has a Touching.
struct ContactBegan {
    Entity a{};
    Entity b{};
    Vec2 normal{};  ///< The unit vector along which `a` moves out of `b`.

    [[nodiscard]] bool stale(const World& world) const { return !world.alive(a) || !world.alive(b); }
    /// The same contact with a and b exchanged.
    [[nodiscard]] ContactBegan swapped() const { return {b, a, -normal}; }
};
PINWHEEL_DESCRIBE_BUILTIN(ContactBegan, a, b, normal)

/// Two entities no longer collide. One of them has a Touching, and the other may have died.
struct ContactEnded {
    Entity a{};
    Entity b{};

    /// The same contact with a and b exchanged.
    [[nodiscard]] ContactEnded swapped() const { return {b, a}; }
};
PINWHEEL_DESCRIBE_BUILTIN(ContactEnded, a, b)

/// A tile stopped a Blockable, or bounced it. It does not repeat while the mover stays pressed against that tile.
struct TileBumped {
    Entity entity{};
    Cell tile{};    ///< It may be just off the map.
    Vec2 normal{};  ///< From the tile towards the entity: (0, -1) for a landing.

    [[nodiscard]] bool stale(const World& world) const { return !world.alive(entity); }
};
PINWHEEL_DESCRIBE_BUILTIN(TileBumped, entity, tile, normal)

/// In place of an event, gives a rule only the contacts between an A and a B, with the A as `a`:
/// `game.on<Between<Bullet, Rock>>([](World& world, const Collided& hit) { world.destroy(hit.a); })`.
/// A B of `void` is anything, living or not.
template <class A, class B = void, class Contact = Collided>
struct Between {
    using Picked = Contact;

    static std::optional<Contact> pick(const World& world, const Contact& contact) {
        for (const Contact& ordered : {contact, contact.swapped()}) {
            if (matches<A>(world, ordered.a) && matches<B>(world, ordered.b)) {
                return ordered;
            }
        }
        return {};
    }

private:
    template <class T>
    static bool matches(const World& world, Entity entity) {
        if constexpr (std::is_void_v<T>) {
            return true;
        } else {
            return world.has<T>(entity);
        }
    }
};

}  // namespace pinwheel
