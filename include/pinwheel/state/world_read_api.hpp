#pragma once

#include <pinwheel/state/field.hpp>
#include <pinwheel/state/input.hpp>
#include <pinwheel/state/query.hpp>
#include <pinwheel/state/time.hpp>

namespace pinwheel::detail {

/// The part of the API that World and Snapshot share.
class WorldReadApi {
public:
    /// Whether the entity exists.
    [[nodiscard]] bool alive(this const auto& self, Entity entity) { return self.template has<EntityAlive>(entity); }

    /// Whether the entity exists and has a T.
    template <class T>
    [[nodiscard]] bool has(this const auto& self, Entity entity) {
        return self.template find<const T>(entity) != nullptr;
    }

    /// The entity's T; an Error if it has none.
    template <class T>
    [[nodiscard]] const T& get(this const auto& self, Entity entity) {
        return self.present(self.template find<const T>(entity), entity);
    }

    /// How many entities have a T, or with no T how many there are.
    template <class T = EntityAlive>
    [[nodiscard]] std::size_t count(this const auto& self) {
        return self.count_of(named_type<std::remove_const_t<T>>());
    }

    /// The entity in the lowest slot that has a T, or a null Entity.
    template <class T>
    [[nodiscard]] Entity first(this const auto& self) {
        return self.first_of(named_type<std::remove_const_t<T>>());
    }

    /// The one entity that has a T; an Error if there are none or several.
    template <class T>
    [[nodiscard]] Entity single(this const auto& self) {
        if (const std::size_t found = self.template count<T>(); found != 1) {
            throw_not_single(named_type<std::remove_const_t<T>>(), found);
        }
        return self.template first<T>();
    }

    /// The world's one T, which is a default T until something writes it.
    template <class T>
    [[nodiscard]] const T& resource(this const auto& self) {
        return as<T>(self.read_resource(named_type<std::remove_const_t<T>>()));
    }

    /// What the game gave to `game.data`.
    template <class T>
    [[nodiscard]] const T& data(this const auto& self) {
        return as<T>(self.game().get_data(named_type<std::remove_const_t<T>>()).bytes());
    }

    /// The number of this tick.
    [[nodiscard]] TickNumber tick(this const auto& self) { return self.template resource<Elapsed>().ticks; }
    /// The playing field.
    [[nodiscard]] const Field& field(this const auto& self) { return self.template resource<Field>(); }
    /// One player's input, or with no player everyone's together.
    [[nodiscard]] Input input(this const auto& self, std::optional<int> player = {}) {
        return {self.game(), self.template resource<Inputs>(), player};
    }

protected:
    template <class T>
    T& present(this const auto& self, T* component, Entity entity) {
        if (component == nullptr) {
            throw_missing(entity, self.alive(entity), named_type<std::remove_const_t<T>>());
        }
        return *component;
    }
};

}  // namespace pinwheel::detail
