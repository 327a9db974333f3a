// Snapshots and hashes at several sizes, to show any cost that grows faster than its work.

#include <pinwheel/components/transform.hpp>
#include <pinwheel/state/world.hpp>
#include "compare.hpp"
#include "payloads.hpp"
#include "reflection/binary_codec.hpp"

namespace pw = pinwheel;

namespace {

/// Times a tick that writes every T, with its snapshot and hash.
template <class T>
void tick(const std::string& work, pw::World& world) {
    // An even number, as the allocator may give memory back to the system on every other tick.
    const int ticks = 2 * (1 + 5'000 / static_cast<int>(world.count()));
    std::uint64_t hash = 0;
    const auto run = [&] {
        for (int i = 0; i < ticks; ++i) {
            world.each([](T& component) { component.bump(); });
            const std::uint64_t last = std::exchange(hash, world.snapshot().hash());
            bench::expect_equal("a new hash", hash != last ? 1 : 0, 1);
        }
    };
    // The floor shows what the caches and fresh memory add at this size.
    std::vector<T> values(world.count());
    std::vector<T> kept;
    const auto bare = [&] {
        for (int i = 0; i < ticks; ++i) {
            for (T& value : values) {
                value.bump();
            }
            kept = std::vector<T>{values};
            hash += pw::hash_bytes({reinterpret_cast<const char*>(kept.data()), kept.size() * sizeof(T)});
        }
    };
    bench::compare("a tick, snapshot and hash, for each entity: " + work,
                   1.0 * ticks * static_cast<double>(world.count()),
                   {{"pinwheel", [&] { return bench::timed(run); }},
                    {"a plain vector, its copy and its hash", [&] { return bench::timed(bare); }}},
                   3);
}

template <class T>
pw::World filled(int entities) {
    pw::World world;
    for (int i = 0; i < entities; ++i) {
        world.spawn(T{});
    }
    return world;
}

template <class T>
void sizes(const std::string& kind) {
    for (const int entities : {100, 10'000, 100'000, 1'000'000}) {
        pw::World world = filled<T>(entities);
        tick<T>(std::to_string(entities) + " of " + kind, world);
    }
}

void thinned() {
    for (const bool scattered : {true, false}) {
        pw::World world = filled<Small>(1'000'000);
        world.each([&](pw::Entity entity) {
            if (scattered ? entity.slot % 10'000 != 0 : entity.slot >= 100) {
                world.destroy(entity);
            }
        });
        tick<Small>(scattered ? "100 scattered survivors of a million" : "the first 100 of a million", world);
    }
}

void parallel() {
    const auto heavy = [](pw::Position& at) {
        for (int i = 0; i < 20; ++i) {
            at = pw::rotated(at + pw::Vec2{1, 0}, at.y);
        }
    };
    pw::World ours = filled<pw::Position>(20'000);
    pw::World serial = filled<pw::Position>(20'000);
    bench::compare("a heavy rule, 20,000 entities", 1,
                   {{"each_parallel", [&] { return bench::timed([&] { ours.each_parallel(heavy); }); }},
                    {"each", [&] { return bench::timed([&] { serial.each(heavy); }); }, 1.7}});
    bench::expect_equal("each_parallel", ours.snapshot().hash() == serial.snapshot().hash() ? 1 : 0, 1);
}

}  // namespace

int main() {
    sizes<Small>("8 bytes");
    sizes<Large>("600 bytes");
    sizes<Wordy>("a number and a string");
    sizes<Listy>("a number and a vector");
    thinned();
    parallel();
}
