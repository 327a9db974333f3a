// Saving and loading, against EnTT's snapshot with the plainest binary archive: no names, no checksum, no checks.

#include <cstring>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <fstream>
#include <pinwheel/state/save.hpp>
#include <pinwheel/state/world.hpp>
#include <pinwheel/tiles/labyrinth.hpp>
#include "compare.hpp"
#include "platform/files.hpp"
#include "support/process.hpp"

namespace {

namespace pw = pinwheel;

constexpr int entities = 100'000;

struct Place {
    float x = 0;
    float y = 0;
};
PINWHEEL_DESCRIBE(Place, x, y)
struct Speed {
    float x = 0;
    float y = 0;
};
PINWHEEL_DESCRIBE(Speed, x, y)
struct Health {
    int points = 0;
};
PINWHEEL_DESCRIBE(Health, points)

struct Output {
    template <class T>
    void operator()(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    std::string bytes;
};

struct Input {
    template <class T>
    void operator()(T& value) {
        std::memcpy(&value, next, sizeof value);
        next += sizeof value;
    }
    const char* next;
};

std::string entt_save(const entt::registry& registry) {
    Output out;
    entt::snapshot{registry}.get<entt::entity>(out).get<Place>(out).get<Speed>(out).get<Health>(out);
    return std::move(out.bytes);
}

void entt_load(entt::registry& registry, const std::string& bytes) {
    Input in{bytes.data()};
    entt::snapshot_loader{registry}.get<entt::entity>(in).get<Place>(in).get<Speed>(in).get<Health>(in);
}

void compare_entities() {
    pw::World world;
    entt::registry registry;
    pw::Random random{1};
    for (int i = 0; i < entities; ++i) {
        const Place place{random.real(), random.real()};
        const Speed speed{random.real(), random.real()};
        const pw::Entity ours = world.spawn(place, speed);
        const entt::entity theirs = registry.create();
        registry.emplace<Place>(theirs, place);
        registry.emplace<Speed>(theirs, speed);
        if (random.chance(0.5F)) {
            registry.emplace<Health>(theirs, world.add(ours, Health{i}));
        }
    }

    double our_sum = 0;
    double their_sum = 0;
    const auto ours = [&](const std::function<pw::Snapshot(const pw::Snapshot&)>& round_trip) {
        return [&, round_trip] {
            world.each([](Place&, Speed&, Health*) {});  // So that the snapshot has every page to copy.
            pw::World loaded;
            const double seconds = bench::timed([&] { loaded.restore(round_trip(world.snapshot())); });
            our_sum = 0;
            loaded.each([&](const Speed& speed, const Health& health) { our_sum += health.points + (speed.x > 0.5F); });
            return seconds;
        };
    };
    const auto theirs = [&](const std::function<std::string(std::string)>& round_trip) {
        return [&, round_trip] {
            entt::registry loaded;
            const double seconds = bench::timed([&] { entt_load(loaded, round_trip(entt_save(registry))); });
            their_sum = 0;
            loaded.view<Speed, Health>().each(
                [&](const Speed& speed, const Health& health) { their_sum += health.points + (speed.x > 0.5F); });
            return seconds;
        };
    };

    const TempDir directory;
    const std::string path = directory / "world";
    const auto our_file = [&](const pw::Snapshot& saved) {
        pw::write_save(path, saved);
        return pw::read_save(path, {});
    };
    const auto their_file = [&](const std::string& bytes) {
        std::ofstream{path + ".entt", std::ios::binary} << bytes;
        return pw::read_file(path + ".entt");
    };
    bench::compare("save and load 100,000 entities, by a file", 1,
                   {{"pinwheel, atomic and synced", ours(our_file)}, {"EnTT snapshot", theirs(their_file), 0.5}});
    bench::expect_equal("save and load", our_sum, their_sum);
    bench::compare(
        "save and load 100,000 entities, in memory", 1,
        {{"pinwheel", ours([](const pw::Snapshot& saved) { return pw::decode_save(pw::encode_save(saved), {}); })},
         {"EnTT snapshot", theirs([](std::string bytes) { return bytes; }), 0.5}});
}

void report_grid() {
    pw::World world;
    world.resource<pw::TileMap>() = pw::make_labyrinth({2000, 2000}, world.random()).map;
    const pw::Snapshot saved = world.snapshot();
    std::string bytes;
    pw::Snapshot loaded;
    bench::report("save a 2000x2000 labyrinth", 1e3 * bench::timed([&] { bytes = pw::encode_save(saved); }), "ms");
    bench::report("load it", 1e3 * bench::timed([&] { loaded = pw::decode_save(bytes, {}); }), "ms");
    bench::report("its size", static_cast<double>(bytes.size()) / 1e3, "KB");
    bench::expect_equal("a saved labyrinth", loaded.hash() == saved.hash(), 1);
}

}  // namespace

int main() {
    compare_entities();
    report_grid();
}
