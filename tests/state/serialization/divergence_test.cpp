// A replay that diverges because a type has changed names the type and the field.

#include <pinwheel/pinwheel.hpp>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(divergence_test)

namespace {

enum class Ammo { lead, steel };
enum class ReorderedAmmo { steel, lead };

struct Bullet {
    int speed = 3;
    Ammo ammo = Ammo::lead;
};
PINWHEEL_DESCRIBE(Bullet, speed, ammo)

struct WithRange {
    int speed = 3;
    Ammo ammo = Ammo::lead;
    int range = 0;
};
PINWHEEL_DESCRIBE(WithRange, speed, ammo, range)

struct Reworked {
    ReorderedAmmo ammo = ReorderedAmmo::lead;
    double speed = 3;
};
PINWHEEL_DESCRIBE(Reworked, ammo, speed)

struct WithoutAmmo {
    int speed = 3;
};
PINWHEEL_DESCRIBE(WithoutAmmo, speed)

template <class Component>
pw::Game make_game(pw::TickNumber spawn_tick) {
    pw::Game game{"range", {100, 100}};
    game.data(pw::Elapsed{spawn_tick});
    const auto spawn = [](pw::World& world) {
        if (world.tick() == world.data<pw::Elapsed>().ticks) {
            world.spawn(Component{});
        }
    };
    game.setup(spawn);
    game.on<pw::Tick>(spawn);
    return game;
}

/// The error from replaying a recording of a game with Bullet on one in which `Later` replaces it.
template <class Later>
std::string get_replay_error(pw::TickNumber spawn_tick, const std::string& removed_field = "") {
    pw::Bus bus;
    pw::Recorder recorder{bus};
    const pw::Model model{bus, make_game<Bullet>(spawn_tick), {}};
    for (int tick = 0; tick < 60; ++tick) {
        bus.post(pw::Tick{});
        bus.drain();
    }
    pw::Game later = make_game<Later>(spawn_tick);
    if (!removed_field.empty()) {
        later.removed(removed_field);
    }
    // The new version has its own C++ name here, which the recording also lists as an unused type.
    later.removed(std::string{pw::type_of<Later>().name});
    later.renamed("Bullet", std::string{pw::type_of<Later>().name});
    return error_of([&] { pw::replay(later, pw::decode_recording(recorder.bytes(), later.info())); });
}

}  // namespace

BOOST_AUTO_TEST_CASE(added_field_is_named_whether_or_not_the_first_world_has_the_type) {
    for (const pw::TickNumber spawn_tick : {0, 40}) {
        const std::string error = get_replay_error<WithRange>(spawn_tick);
        BOOST_TEST(contains(error, "the replay diverges"));
        BOOST_TEST(contains(error, "the field WithRange.range was added"));
    }
}

BOOST_AUTO_TEST_CASE(removed_moved_retyped_and_renumbered_fields_are_named) {
    BOOST_TEST(contains(get_replay_error<WithoutAmmo>(0, "Bullet.ammo"), "the field WithoutAmmo.ammo was removed"));
    const std::string error = get_replay_error<Reworked>(0);
    BOOST_TEST(contains(error, "the type of Reworked.speed changed"));
    BOOST_TEST(contains(error, "the values of ReorderedAmmo, which Reworked.ammo uses, changed"));
    BOOST_TEST(contains(error, "the field Reworked.ammo was moved"));
}

BOOST_AUTO_TEST_SUITE_END()
