#include "controllers/multiplayer/network_simulation.hpp"
#include "rules.hpp"
#include "support/world_fixture.hpp"

BOOST_AUTO_TEST_SUITE(sandbox_test)

namespace {

/// Returns the body that `player` is dragging, or none.
pw::Entity find_dragged_body(const pw::Snapshot& world, int player) {
    pw::Entity body;
    world.each([&](const sandbox::Grab& grab, const pw::MouseJoint& joint) {
        body = grab.player == player ? joint.body : body;
    });
    return body;
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_scene_keeps_its_bodies_on_the_field) {
    WorldFixture fixture{sandbox::make_game()};
    for (const sandbox::Scene& scene : sandbox::get_scenes()) {
        BOOST_TEST_INFO_SCOPE(scene.title);
        fixture.step(1, {pw::Pressed{scene.action}});
        const std::size_t body_count = fixture.world.count<pw::RigidBody>();
        fixture.step(80);
        BOOST_TEST(fixture.world.count<pw::RigidBody>() == body_count);
        fixture.world.each([](const pw::RigidBody&, const pw::Position& position) {
            BOOST_TEST((pw::Rect{0, 0, 960, 540}.contains(position)));
        });
    }
}

BOOST_AUTO_TEST_CASE(the_car_drives_and_the_character_pushes_a_crate_uphill) {
    WorldFixture fixture{sandbox::make_game()};
    const pw::World& world = fixture.world;
    fixture.step(150, {pw::Pressed{"car"}, pw::Pressed{"right"}});
    BOOST_TEST(world.get<pw::Position>(world.first<pw::CompoundCollider>()).x > 300);

    fixture.step(1, {pw::Pressed{"crates"}});
    const pw::Entity crate = pw::entities_at(world, {140, 525}).at(0);
    fixture.step(130);
    BOOST_TEST(world.get<pw::Position>(crate).y < 490);
    BOOST_TEST(world.get<pw::Position>(world.single<sandbox::Walker>()).y < 500);
}

BOOST_AUTO_TEST_CASE(two_players_share_the_sandbox_through_a_lossy_link_with_a_late_join) {
    NetworkSimulation simulation{sandbox::make_game(),
                                 {.loss = 0.1F, .duplication = 0.05F, .min_delay = 20, .max_delay = 70}};
    SimulatedPeer& host = simulation.add_host();
    BOOST_REQUIRE(simulation.run_until([&] { return host.has_slot(); }));
    host.bus.post(pw::Pressed{"crates"});
    simulation.run_for(1000);
    host.bus.post(pw::Pointed{{140, 525}});
    host.bus.post(pw::Pressed{"grab"});
    simulation.run_for(100);
    host.bus.post(pw::Pointed{{150, 300}});

    SimulatedPeer& guest = simulation.add_client(host);
    std::map<pw::TickNumber, std::uint64_t> hashes;
    int comparison_count = 0;
    const auto compare_hash = [&](const pw::Confirmed& confirmed) {
        const auto [entry, is_new] = hashes.emplace(confirmed.snapshot.tick(), confirmed.snapshot.hash());
        comparison_count += is_new ? 0 : 1;
        BOOST_TEST(entry->second == confirmed.snapshot.hash());
    };
    host.subscribe<pw::Confirmed>(compare_hash);
    guest.subscribe<pw::Confirmed>(compare_hash);
    BOOST_REQUIRE(simulation.run_until([&] { return guest.has_slot(); }));
    simulation.run_for(500);
    guest.bus.post(pw::Pointed{{490, 426}});
    guest.bus.post(pw::Pressed{"grab"});
    simulation.run_for(200);
    guest.bus.post(pw::Pointed{{700, 200}});
    simulation.run_for(2500);

    BOOST_TEST(host.error + guest.error == "");
    BOOST_TEST(comparison_count > 120);
    for (const pw::Snapshot& world : {host.confirmed, guest.confirmed}) {
        BOOST_TEST(pw::length(world.get<pw::Position>(find_dragged_body(world, 0)) - pw::Vec2{150, 300}) < 10);
        BOOST_TEST(pw::length(world.get<pw::Position>(find_dragged_body(world, 1)) - pw::Vec2{700, 200}) < 10);
    }
}

BOOST_AUTO_TEST_SUITE_END()
