#pragma once

#include <set>
#include "physics/change_tracker.hpp"
#include "physics/dynamics/sleep_hash.hpp"
#include "physics/dynamics/step_state.hpp"

namespace pinwheel::detail {

/// Adds and removes Asleep. An island stays asleep exactly as long as it has all its members and the state hash of each
/// is right, which depends only on the world. What this class keeps between steps only spares it from testing every
/// island in every tick.
class SleepManager {
public:
    SleepManager();

    /// Wakes the islands that the world has changed under since they fell asleep.
    void wake_changed_islands(World& world);
    /// Wakes the islands of `bodies`. `wake_changed_islands` must have run in this step.
    void wake_islands_of(World& world, std::span<const Entity> bodies);
    /// Gives Asleep to the bodies of `state` that fall asleep and to their joints, and moves their contacts into it.
    void put_islands_to_sleep(World& world, const StepState& state);

private:
    /// What the index holds for one sleeping entity.
    struct Sleeper {
        Entity entity{};
        Entity island{};
        std::vector<std::uint32_t> dependencies;
    };

    void update_index(const World& world, std::uint32_t slot);
    void set_dependencies(std::uint32_t slot, std::span<const std::uint32_t> dependencies);
    void find_affected_sleepers(const World& world, CollisionWorld& collision, std::uint32_t slot);
    [[nodiscard]] bool is_unchanged(const World& world, CollisionWorld& collision, std::uint32_t slot);
    /// Wakes `islands_to_wake_`.
    void wake_islands(World& world);

    ChangeTracker sleep_tracker_;
    std::vector<ChangeTracker> trackers_;
    std::uint64_t resource_hash_ = 0;
    SlotSet changed_sleepers_;
    SlotSet changed_slots_;
    SlotSet suspects_;  // Sleepers whose hash must be tested. One that fails stays, in case a restore brings it back.

    // The index describes the world as it was at the last poll.
    std::vector<Sleeper> sleepers_;                                 // By slot.
    std::set<std::pair<Entity, std::uint32_t>> island_members_;     // An island, and a member's slot.
    std::set<std::pair<std::uint32_t, std::uint32_t>> dependents_;  // A slot, and that of a sleeper that depends on it.
    std::set<Entity> islands_to_count_;                             // One with a wrong count stays, as in `suspects_`.

    SleepHasher hasher_;
    std::vector<Entity> islands_to_wake_;
    std::vector<ProxyId> proxies_;
};

}  // namespace pinwheel::detail
