#pragma once

#include <pinwheel/core/random.hpp>
#include <pinwheel/core/trigonometry.hpp>
#include <pinwheel/state/query_scope.hpp>

namespace pinwheel {

/// All the state of a game: entities with components, and resources. Every call takes effect at once, inside
/// `each` too. The read-only calls are in world_read_api.hpp: alive, has, count, first, single, data, tick, field,
/// input. A world belongs to one thread; others read its snapshots.
class World : public detail::WorldReadApi {
public:
    /// An empty world of a game, or of none.
    explicit World(std::shared_ptr<const GameInfo> game = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Creates an entity with `components`, in the lowest free slot. Throws `Error` beyond 2^26 entities.
    template <class... Ts>
    Entity spawn(Ts... components) {
        const std::uint32_t slot = store_.spawn();
        (store_.put(slot, std::move(components)), ...);
        return {slot, store_.generation(slot).value};
    }

    /// Destroys `entity` and its components. Does nothing if it is not alive.
    void destroy(Entity entity) { store_.destroy(entity); }

    /// Destroys every entity that has a T.
    template <class T>
    void destroy_all() {
        each([this](Entity entity, const T&) { destroy(entity); });
    }

    /// How many components the entity has: 0 if it is not alive.
    [[nodiscard]] std::size_t component_count(Entity entity) const {
        return alive(entity) ? store_.component_count(entity.slot) : 0;
    }

    /// Adds `component` to `entity`, or replaces the one of its type. Throws `Error` if `entity` is not alive.
    template <class T>
    T& add(Entity entity, T component) {
        if (!alive(entity)) {
            throw_not_alive(entity, detail::named_type<T>());
        }
        return store_.put<true>(entity.slot, std::move(component));
    }

    /// Removes the entity's T, if it has one.
    template <class T>
    void remove(Entity entity) {
        if (detail::Page* page = find_component_page<T>(entity)) {
            store_.erase(*page, entity.slot);
        }
    }

    /// The entity's T, or null. The result is valid until that component goes, or the next `snapshot` or `restore`.
    /// Ask for a `const T` where you only read: the next snapshot then has less to copy.
    template <class T>
    [[nodiscard]] T* find(Entity entity) {
        detail::Page* page = find_component_page<T>(entity);
        if (page == nullptr) {
            return nullptr;
        }
        if constexpr (!std::is_const_v<T>) {
            store_.touch(*page);
        }
        return &page->at<T>(entity.slot);
    }
    template <class T>
    [[nodiscard]] const T* find(Entity entity) const {
        detail::Page* page = find_component_page<T>(entity);
        return page != nullptr ? &page->at<T>(entity.slot) : nullptr;
    }

    using WorldReadApi::get;
    /// As `find`, but an Error if the entity has no T.
    template <class T>
    T& get(Entity entity) {
        return present(find<T>(entity), entity);
    }

    /// Calls the function for each entity that has what its parameters ask for: `T&` or `const T&` for a component
    /// that it must have, `T*` for one that it may have, `Without<T>` for one that it must not, and `Entity` for its
    /// id. It visits those that matched when it began, in slot order, less those that have stopped matching.
    template <class F>
    void each(F function) {
        detail::visit(store_, function, detail::params_for<F>());
    }
    template <class F>
    void each(F function) const {
        static_assert(!decltype(detail::params_for<F>())::writes, "a const World gives only const components");
        detail::visit(store_, function, detail::params_for<F>());
    }

    /// As `each`, on all cores, with the same result for any number of them. The function must touch nothing but its
    /// parameters and constants: a change through the world is an Error. To look at other entities, it reads a
    /// snapshot taken before the loop.
    template <class F>
    void each_parallel(const F& function) {
        detail::visit_in_parallel(store_, function, detail::params_for<F>());
    }

    using WorldReadApi::resource;
    /// The world's one T, which starts as a default T. The result is valid until the next `snapshot` or `restore`.
    template <class T>
    T& resource() {
        return detail::as<T>(use_resource(detail::named_type<std::remove_const_t<T>>(), !std::is_const_v<T>));
    }

    /// The world's random numbers.
    Random& random() { return resource<Random>(); }

    /// A cache of any type. It is not saved, hashed or restored, so no result may depend on what it held before.
    template <class T>
    T& scratch() {
        const auto make = []() -> Scratch* { return new ScratchOf<T>; };
        return static_cast<ScratchOf<T>&>(scratch_of(detail::any_type<detail::Tag<T>>(), make)).value;
    }

    /// Emits `event`. Rules receive it as soon as this rule returns, and views once the tick ends.
    template <class Event>
    void emit(const Event& event) {
        emit_copy({detail::named_type<Event>(), detail::bytes_of(event)});
    }
    /// What has been emitted in this tick, in order.
    [[nodiscard]] const std::vector<Value>& emitted() const { return emitted_; }

    /// The world as it is now. This copies only the pages written since the last one.
    Snapshot snapshot();
    /// Replaces the whole state with `snapshot`. The same calls then give the same ids, order and hash as before.
    void restore(const Snapshot& snapshot);

    /// The game that this is a world of.
    [[nodiscard]] const GameInfo& game() const { return *game_; }

    /// The component storage, for the library's own use.
    [[nodiscard]] detail::Store& get_store() const { return store_; }

private:
    friend class detail::WorldReadApi;
    friend class Game;

    struct Resource;
    struct Scratch {
        Scratch() = default;
        Scratch(const Scratch&) = delete;
        Scratch& operator=(const Scratch&) = delete;
        virtual ~Scratch() = default;
    };
    template <class T>
    struct ScratchOf final : Scratch {
        T value{};
    };

    template <class T>
    [[nodiscard]] detail::Page* find_component_page(Entity entity) const {
        return store_.find_component_page(detail::number_of<typename detail::Param<T&>::Component>, entity);
    }
    [[nodiscard]] std::size_t count_of(const Type& type) const { return store_.count(type); }
    [[nodiscard]] Entity first_of(const Type& type) const { return store_.first(type); }
    [[nodiscard]] const std::byte* read_resource(const Type& type) const;
    std::byte* use_resource(const Type& type, bool writes);
    Scratch& scratch_of(const Type& type, Scratch* (*make)());
    void emit_copy(ValueRef event);
    [[noreturn]] static void throw_not_alive(Entity entity, const Type& type);

    mutable detail::Store store_;  // A loop that only reads still keeps its matches there.
    std::shared_ptr<const GameInfo> game_;
    std::vector<std::unique_ptr<Resource>> resources_;       // By Type::number.
    mutable std::vector<std::unique_ptr<Scratch>> scratch_;  // By Type::number. A const query may fill a cache.
    std::vector<Value> emitted_;
};

}  // namespace pinwheel
