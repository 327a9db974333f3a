#include <pinwheel/components/collider.hpp>
#include <pinwheel/components/render_components.hpp>
#include <pinwheel/components/screen.hpp>
#include <pinwheel/model/plugins/motion.hpp>
#include <pinwheel/model/plugins/timers.hpp>
#include "support/world_fixture.hpp"

BOOST_AUTO_TEST_SUITE(motion_test)

using pw::Position;
using pw::Velocity;

namespace {

struct Egg {};
PINWHEEL_DESCRIBE(Egg)

struct MotionFixture : WorldFixture {
    MotionFixture() : WorldFixture{pw::timers, pw::motion} {}

    std::vector<int> record_frames(pw::Animation animation, int ticks) {
        const pw::Entity entity = world.spawn(pw::Sprite{}, animation);
        std::vector<int> frames;
        for (int i = 0; i < ticks; ++i) {
            step();
            frames.push_back(world.get<pw::Sprite>(entity).frame);
        }
        return frames;
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(motion, MotionFixture)

BOOST_AUTO_TEST_CASE(acceleration_acts_before_velocity_and_spin_stays_within_one_turn) {
    const pw::Entity stone =
        world.spawn(Position{}, Velocity{2, 0}, pw::Acceleration{0, 1}, pw::Heading{}, pw::Spin{1});
    step(4);
    BOOST_TEST(is_at(stone, {8, 10}));
    BOOST_TEST(world.get<pw::Heading>(stone).angle == 4 - 2 * pw::pi);
}

BOOST_AUTO_TEST_CASE(wrapping_loses_no_distance) {
    const pw::Entity near = world.spawn(Position{790, 5}, Velocity{60, -10}, pw::Wraps{});
    const pw::Entity far = world.spawn(Position{}, Velocity{-2450, 1800}, pw::Wraps{});
    step();
    BOOST_TEST(is_at(near, {50, 595}));
    BOOST_TEST(is_at(far, {750, 0}));
    BOOST_TEST((pw::wrapped({-1e-9F, 600}, world.field()) == pw::Vec2{}));
    BOOST_TEST((pw::wrapped_step({790, 10}, {10, 590}, world.field()) == pw::Vec2{20, -20}));
}

BOOST_AUTO_TEST_CASE(confined_collider_stops_or_bounces_at_the_edge) {
    const pw::Entity cart = world.spawn(Position{12, 50}, Velocity{-5, 1}, pw::Collider::box({20, 20}), pw::Confined{});
    const pw::Entity ball = world.spawn(Position{50, 598}, Velocity{0, 4}, pw::Confined{.bounce = 0.5F});
    step(2);
    BOOST_TEST(is_at(cart, {10, 52}));
    BOOST_TEST(is_at(ball, {50, 598}));
}

BOOST_AUTO_TEST_CASE(confined_ball_that_loses_speed_comes_to_rest) {
    const pw::Entity ball =
        world.spawn(Position{50, 500}, Velocity{}, pw::Acceleration{0, 0.5F}, pw::Confined{.bounce = 0.9F});
    step(1000);
    BOOST_TEST(is_at(ball, {50, 600}));
    BOOST_TEST(world.get<Velocity>(ball) == Velocity{});
}

BOOST_AUTO_TEST_CASE(entity_dies_once_wholly_off_the_field_but_not_on_its_way_in) {
    const pw::Entity out =
        world.spawn(Position{795, 9}, Velocity{5, 0}, pw::Collider::box({12, 12}), pw::DiesOffField{});
    const pw::Entity in = world.spawn(Position{-90, 9}, Velocity{5, 0}, pw::DiesOffField{});
    step(2);
    BOOST_TEST(world.alive(out));
    step();
    BOOST_TEST(!world.alive(out));
    BOOST_TEST(world.alive(in));
    BOOST_TEST(events<pw::LeftField>().size() == 1U);
}

BOOST_AUTO_TEST_CASE(children_move_turn_and_die_with_their_parent_whatever_their_slots) {
    const pw::Entity flame = world.spawn();
    const pw::Entity turret = world.spawn(pw::Heading{});
    const pw::Entity tank = world.spawn(Position{100, 100}, Velocity{1, 0}, pw::Heading{pw::pi / 2}, pw::Lifetime{2});
    world.add(turret, pw::ChildOf{tank, {10, 0}});
    world.add(flame, pw::ChildOf{turret, {5, 0}});
    step();
    BOOST_TEST(is_at(flame, {101, 115}));
    step();
    BOOST_TEST(world.count() == 0U);
}

BOOST_AUTO_TEST_CASE(one_axis_wraps_while_the_other_is_free_or_confined_and_children_follow) {
    const pw::Wraps sideways{.y = false};
    const pw::Entity flier = world.spawn(Position{790, 5}, Velocity{60, -10}, sideways);
    const pw::Entity child = world.spawn(pw::ChildOf{flier, {-60, -1}});
    const pw::Entity kept =
        world.spawn(Position{795, 5}, Velocity{6, -10}, pw::Collider::circle(4), sideways, pw::Confined{});
    step();
    BOOST_TEST(is_at(flier, {50, -5}));
    BOOST_TEST(is_at(child, {790, -6}));
    BOOST_TEST(is_at(kept, {1, 4}));
}

BOOST_AUTO_TEST_CASE(child_that_is_let_go_keeps_only_a_wraps_of_its_own) {
    const pw::Entity parent = world.spawn(pw::Position{5, 10}, pw::Wraps{});
    const pw::Entity plain = world.spawn(pw::ChildOf{parent}, pw::Velocity{-10, 0});
    const pw::Entity wrapping = world.spawn(pw::ChildOf{parent}, pw::Velocity{-10, 0}, pw::Wraps{});
    step();
    world.remove<pw::ChildOf>(plain);
    world.remove<pw::ChildOf>(wrapping);
    step();
    BOOST_TEST(is_at(plain, {-5, 10}));
    BOOST_TEST(is_at(wrapping, {795, 10}));
}

BOOST_AUTO_TEST_CASE(spent_timer_leaves_no_empty_entity_and_destroys_no_other) {
    const pw::Entity alone = world.spawn(pw::Timer::after(2));
    const pw::Entity owner = world.spawn(pw::Timer::after(2), pw::Position{});
    const pw::Entity on_screen = world.spawn(pw::Timer::after(2), pw::OnScreen{});
    const pw::Entity repeating = world.spawn(pw::Timer::every(2));
    const pw::Entity empty = world.spawn();
    step(2);
    BOOST_TEST(!world.alive(alone));
    BOOST_TEST(!world.alive(on_screen));
    BOOST_TEST((world.alive(owner) && world.alive(repeating) && world.alive(empty)));
}

BOOST_AUTO_TEST_CASE(child_wraps_and_teleports_with_its_parent) {
    const pw::Entity parent = world.spawn(Position{795, 10}, pw::Wraps{});
    const pw::Entity child = world.spawn(pw::ChildOf{parent, {10, 0}});
    step();
    BOOST_TEST(is_at(child, {5, 10}));
    BOOST_TEST(!world.has<pw::Teleports>(child));
    world.add(parent, pw::Tween::move({300, 300}, {0, 0}, 1, {}, pw::Playback::loop));
    step();
    BOOST_TEST(is_at(child, {310, 300}));
    BOOST_TEST(world.has<pw::Teleports>(child));
}

BOOST_AUTO_TEST_CASE(circle_of_parents_is_an_error) {
    const pw::Entity hen = world.spawn();
    world.add(hen, pw::ChildOf{world.spawn(pw::ChildOf{hen})});
    BOOST_TEST(contains(error_of([&] { step(); }), "its own ancestor"));
}

BOOST_AUTO_TEST_CASE(timer_rings_once_or_every_period) {
    const pw::Entity once = world.spawn(pw::Timer::after(3, "once"));
    world.spawn(pw::Timer::every(4));
    step(2);
    BOOST_TEST(events<pw::TimerRang>().empty());
    step();
    BOOST_TEST(events<pw::TimerRang>().at(0).name.text() == "once");
    BOOST_TEST(!world.has<pw::Timer>(once));
    step(9);
    BOOST_TEST(events<pw::TimerRang>().size() == 3U);
}

BOOST_AUTO_TEST_CASE(rule_can_read_an_expired_entity_and_give_it_more_time) {
    pw::Game game{"eggs", {10, 10}};
    game.use(pw::timers);
    game.on<pw::With<Egg, pw::Expired>>([](pw::World& nest, const pw::Expired& egg) {
        nest.remove<Egg>(egg.entity);
        nest.add(egg.entity, pw::Lifetime{5});
    });
    WorldFixture nest{game};
    nest.world.spawn(Egg{}, pw::Lifetime{3});
    nest.world.spawn(pw::Lifetime{3});
    nest.step(7);
    BOOST_TEST(nest.world.count() == 1U);
    nest.step();
    BOOST_TEST(nest.world.count() == 0U);
}

BOOST_AUTO_TEST_CASE(animation_loops_swings_or_ends_on_its_last_frame) {
    BOOST_TEST(record_frames({.frames = 2, .ticks_per_frame = 2, .first = 4}, 6) == (std::vector{4, 5, 5, 4, 4, 5}));
    BOOST_TEST(record_frames({.frames = 3, .playback = pw::Playback::back_and_forth}, 6) ==
               (std::vector{1, 2, 1, 0, 1, 2}));
    BOOST_TEST(record_frames({.frames = 3, .playback = pw::Playback::once}, 3) == (std::vector{1, 2, 2}));
    BOOST_TEST(events<pw::AnimationEnded>().size() == 1U);
    BOOST_TEST(contains(error_of([&] { record_frames({.ticks_per_frame = 0}, 1); }), "ticks_per_frame is 0"));
}

BOOST_AUTO_TEST_CASE(tweens_share_a_target_wait_for_their_delay_and_end_exactly) {
    const pw::Entity logo = world.spawn(pw::Sprite{}, pw::Tween::move({0, 0}, {0.1F, 40}, 4, pw::Ease::in));
    pw::Tween fade = pw::Tween::fade(1, 0, 2);
    fade.target = logo;
    fade.age = -2;
    const pw::Entity fader = world.spawn(fade);
    step(2);
    BOOST_TEST(is_at(logo, {0.025F, 10}));
    BOOST_TEST(world.get<pw::Sprite>(logo).tint.a == 255);
    step(2);
    BOOST_TEST((world.get<Position>(logo) == pw::Vec2{0.1F, 40}));
    BOOST_TEST(world.get<pw::Sprite>(logo).tint.a == 0);
    BOOST_TEST(events<pw::TweenEnded>().size() == 2U);
    BOOST_TEST((!world.alive(fader) && !world.has<pw::Tween>(logo)));
}

BOOST_AUTO_TEST_CASE(tween_goes_back_and_forth) {
    const pw::Entity heart = world.spawn(pw::Sprite{}, pw::Tween::scale(1, 3, 2, {}, pw::Playback::back_and_forth));
    for (const float scale : {2.0F, 3.0F, 2.0F, 1.0F, 2.0F}) {
        step();
        BOOST_TEST(world.get<pw::Sprite>(heart).scale.y == scale);
    }
}

BOOST_AUTO_TEST_CASE(every_ease_runs_from_0_to_1_without_a_jump) {
    using enum pw::Ease;
    for (const pw::Ease ease : {linear, in, out, in_out, overshoot, bounce}) {
        BOOST_TEST(pw::eased(ease, 0) == 0);
        BOOST_TEST(pw::eased(ease, 1) == 1);
        for (int i = 0; i < 100; ++i) {
            const float share = static_cast<float>(i) / 100;
            BOOST_TEST(std::abs(pw::eased(ease, share + 0.01F) - pw::eased(ease, share)) < 0.06F);
        }
    }
}

BOOST_AUTO_TEST_CASE(tween_with_no_duration_jumps_to_its_end) {
    const pw::Entity once = world.spawn(Position{}, pw::Tween::move({0, 0}, {3, 0}, 0));
    const pw::Entity looping =
        world.spawn(Position{}, pw::Tween::move({0, 0}, {5, 0}, 0, {}, pw::Playback::back_and_forth));
    step();
    BOOST_TEST(is_at(once, {3, 0}));
    BOOST_TEST(events<pw::TweenEnded>().size() == 1U);
    step(3);
    BOOST_TEST(is_at(looping, {5, 0}));
    BOOST_TEST(events<pw::TweenEnded>().empty());
    world.spawn(pw::Tween::turn(0, 1, -1));
    BOOST_TEST(contains(error_of([&] { step(); }), "Tween.ticks is -1; it must be 0 or more"));
}

BOOST_AUTO_TEST_CASE(repeating_timer_with_no_period_rings_on_every_tick) {
    world.spawn(pw::Timer::every(0));
    step(5);
    BOOST_TEST(events<pw::TimerRang>().size() == 5U);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(forgotten_plugin_is_an_error_that_names_it) {
    WorldFixture fixture{pw::timers};
    fixture.world.spawn(pw::Position{}, pw::Velocity{});
    BOOST_TEST(error_of([&] { fixture.step(); }) == "the game uses pw::Velocity, which needs game.use(pw::motion)");

    pw::Game game{"test", {800, 600}};
    game.on<pw::With<pw::Velocity, pw::Expired>>([](pw::World&) {});
    BOOST_TEST(error_of([&] { game.check(); }) == "the game uses pw::Expired, which needs game.use(pw::timers)");
    game.screens({"title", "play"});
    game.screen("play").use(pw::timers);
    BOOST_TEST(error_of([&] { game.check(); }) == "");
}

BOOST_AUTO_TEST_SUITE_END()
