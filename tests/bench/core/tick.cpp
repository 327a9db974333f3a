// A tick with its snapshot: move, keep the state, and let a view read what changed.

#include <cstring>
#include <deque>
#include <entt/entt.hpp>
#include <pinwheel/state/changes.hpp>
#include "compare.hpp"
#include "components.hpp"

namespace {

using bench::warm;

/// An EnTT snapshot in memory. Its buffer is used again, so it allocates nothing.
struct Archive {
    std::vector<std::byte> bytes = std::vector<std::byte>(population * 40);
    std::size_t at = 0;

    void save(const entt::registry& registry) {
        at = 0;
        auto write = [this](const auto& value) {
            std::memcpy(&bytes[std::exchange(at, at + sizeof value)], &value, sizeof value);
        };
        entt::snapshot{registry}.get<entt::entity>(write).get<Place>(write).get<Speed>(write).get<Life>(write);
    }
    void load(entt::registry& registry) {
        at = 0;
        auto read = [this](auto& value) {
            std::memcpy(&value, &bytes[std::exchange(at, at + sizeof value)], sizeof value);
        };
        registry.clear();
        registry.storage<entt::entity>().clear();
        entt::snapshot_loader{registry}.get<entt::entity>(read).get<Place>(read).get<Speed>(read).get<Life>(read);
    }
};

void tick_and_changes(int percent) {
    Twins twins{static_cast<float>(percent) / 100};
    pw::Snapshot seen = twins.world.snapshot();
    std::uint64_t our_ids = 0;
    const auto ours = [&] {
        twins.world.each(move);
        const pw::Snapshot now = twins.world.snapshot();
        std::uint64_t ids = 0;
        for (const pw::Entity entity : pw::changes<Place>(seen, now).changed) {
            ids += entity.slot;
        }
        our_ids = ids;
        seen = now;
    };

    auto& changed = twins.registry.storage<entt::reactive>();
    changed.on_update<Place>();
    std::uint64_t their_ids = 0;
    const auto tracking = [&] {
        auto& places = twins.registry.storage<Place>();
        twins.registry.view<const Speed>().each(
            [&](entt::entity entity, const Speed& by) { places.patch(entity, [&](Place& at) { advance(at, by); }); });
        std::uint64_t ids = 0;
        for (const entt::entity entity : changed) {
            ids += entt::to_entity(entity);
        }
        their_ids = ids;
        changed.clear();
    };
    Archive archive;
    const auto with_snapshot = [&] {
        tracking();
        archive.save(twins.registry);
    };
    // The least that a snapshot and a comparison can cost, on the same slots.
    std::vector<Place> places(population);
    std::vector<Speed> speeds(population);
    std::array copies{places, places};
    const auto bare = [&] {
        for (std::size_t i = 0; i < population; ++i) {
            advance(places[i], speeds[i]);
        }
        copies[0].swap(copies[1]);
        copies[1] = places;
        std::uint64_t ids = 0;
        for (std::size_t i = 0; i < population; ++i) {
            ids += std::bit_cast<std::uint64_t>(copies[0][i]) != std::bit_cast<std::uint64_t>(copies[1][i]) ? i : 0;
        }
        bench::expect_equal("changes", static_cast<double>(our_ids), static_cast<double>(ids));
    };
    // Both EnTT sides move one registry, so pinwheel runs twice to keep in step.
    std::vector<bench::Side> sides{
        {"pinwheel", [&] { return warm(ours), warm(ours); }},
        {"EnTT reactive storage and snapshot", [&] { return warm(with_snapshot); }, 2},
        {"EnTT reactive storage alone", [&] { return warm(tracking); }, percent == 100 ? 5.0 : 0.0}};
    if (percent == 100) {
        sides.push_back({"plain vectors: move, copy, compare", [&] { return warm(bare); }});
    }
    bench::compare("a tick, its snapshot and its changes, " + std::to_string(percent) + "% move", 1, sides, 51);
    bench::expect_equal("changes", static_cast<double>(our_ids), static_cast<double>(their_ids));
    bench::expect_equal("tick", twins.our_sum(), twins.their_sum());
}

void rollback() {
    constexpr int depth = 8;
    Twins twins;
    std::vector<pw::Snapshot> snapshots(depth + 1, twins.world.snapshot());
    const auto ours = [&] {
        twins.world.restore(snapshots[0]);
        for (int tick = 1; tick <= depth; ++tick) {
            twins.world.each(move);
            snapshots[tick] = twins.world.snapshot();
        }
    };
    std::vector<Archive> archives(depth + 1);
    archives[0].save(twins.registry);
    const auto theirs = [&] {
        archives[0].load(twins.registry);
        for (int tick = 1; tick <= depth; ++tick) {
            twins.registry.view<Place, const Speed>().each(move);
            archives[tick].save(twins.registry);
        }
    };
    std::vector<Place> places(population);
    const std::vector<Speed> speeds(population);
    std::vector copies(depth + 1, places);
    const auto bare = [&] {
        places = copies[0];
        for (int tick = 1; tick <= depth; ++tick) {
            for (std::size_t i = 0; i < places.size(); ++i) {
                advance(places[i], speeds[i]);
            }
            copies[tick] = places;
        }
    };
    bench::compare("roll back 8 ticks and run forward", 1,
                   {{"pinwheel", [&] { return warm(ours); }},
                    {"EnTT snapshot and loader", [&] { return warm(theirs); }, 15},
                    {"a plain vector and its copies", [&] { return warm(bare); }}});
    bench::expect_equal("rollback", twins.our_sum(), twins.their_sum());
}

}  // namespace

int main() {
    for (const int percent : {100, 50, 10, 1}) {
        tick_and_changes(percent);
    }
    rollback();
}
