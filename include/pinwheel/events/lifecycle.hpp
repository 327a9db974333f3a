#pragma once

// Events in the life cycle of entities and screens. Rules do not receive an event that has become `stale`.

#include <optional>
#include <pinwheel/components/transform.hpp>
#include <pinwheel/state/world.hpp>

namespace pinwheel {

/// For rules only: it comes after a tick's commands and before its Tick rules.
struct BeforeTick {};
PINWHEEL_DESCRIBE_BUILTIN(BeforeTick)

/// For rules only: it comes last in a tick, before any change of screen.
struct AfterTick {};
PINWHEEL_DESCRIBE_BUILTIN(AfterTick)

/// A screen is ending. Its entities are still there.
struct ScreenLeft {
    Name screen{};
    Name to{};
};
PINWHEEL_DESCRIBE_BUILTIN(ScreenLeft, screen, to)

/// A screen has begun.
struct ScreenEntered {
    Name screen{};
    Name from{};  ///< Empty for the first screen.
};
PINWHEEL_DESCRIBE_BUILTIN(ScreenEntered, screen, from)

/// An entity with DiesOffField is off the field. It is destroyed next, unless a rule brings it back.
struct LeftField {
    Entity entity{};

    [[nodiscard]] bool stale(const World& world) const { return !world.alive(entity); }
};
PINWHEEL_DESCRIBE_BUILTIN(LeftField, entity)

/// An entity's Lifetime is over. It is destroyed next, unless a rule gives it more.
struct Expired {
    Entity entity{};

    [[nodiscard]] bool stale(const World& world) const { return !world.alive(entity); }
};
PINWHEEL_DESCRIBE_BUILTIN(Expired, entity)

/// An entity's Timer reached 0.
struct TimerRang {
    Entity entity{};
    Name name{};

    [[nodiscard]] bool stale(const World& world) const { return !world.alive(entity); }
};
PINWHEEL_DESCRIBE_BUILTIN(TimerRang, entity, name)

/// An Animation that plays once has shown its last frame for its full time.
struct AnimationEnded {
    Entity entity{};

    [[nodiscard]] bool stale(const World& world) const { return !world.alive(entity); }
};
PINWHEEL_DESCRIBE_BUILTIN(AnimationEnded, entity)

/// A Tween that plays once has brought an entity to its end.
struct TweenEnded {
    Entity entity{};

    [[nodiscard]] bool stale(const World& world) const { return !world.alive(entity); }
};
PINWHEEL_DESCRIBE_BUILTIN(TweenEnded, entity)

/// In place of an event, gives a rule only those whose `entity` has a T: `game.on<With<Egg, Expired>>(hatch)`.
template <class T, class Event>
struct With {
    using Picked = Event;

    /// The event, if the rule should receive it.
    static std::optional<Event> pick(const World& world, const Event& event) {
        return world.has<T>(event.entity) ? std::optional{event} : std::nullopt;
    }
};

}  // namespace pinwheel
