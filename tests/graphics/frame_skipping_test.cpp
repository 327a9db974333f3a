#include "support/drawing_fixture.hpp"
#include "views/frame_builder.hpp"
#include "views/frame_change_detector.hpp"

BOOST_AUTO_TEST_SUITE(frame_skipping_test)

using namespace pw::colors;

namespace {

enum class Clock : std::uint8_t { paused, running };

/// Runs `view` for six frames, which is less than the longest skip, and counts those that would be rendered.
int count_rendered_frames(Clock clock, const std::function<void(const pw::Paint&)>& view) {
    pw::World world{std::make_shared<pw::GameInfo>()};
    pw::Bus bus;
    pw::FrameChangeDetector detector;
    int rendered_count = 0;
    pw::FrameBuilder builder{
        bus, {}, [&](const pw::RenderFrame& frame) { rendered_count += detector.is_redundant(frame) ? 0 : 1; }};
    const pw::Subscription subscription = bus.on<pw::Paint>(view);
    builder.resize({80, 60});
    for (int frame = 0; frame < 6; ++frame) {
        world.resource<pw::Elapsed>().ticks += clock == Clock::running ? 1 : 0;
        builder.reset_world(world.snapshot());
        bus.post(pw::Frame{1, 1.F / 60});
        bus.drain();
    }
    return rendered_count;
}

int count_rendered_frames(Clock clock, std::string_view shader_source) {
    return count_rendered_frames(clock, [&](const pw::Paint& paint) {
        paint.canvas.define_shader("shader", shader_source);
        paint.canvas.material({.shader = "shader"}).rect(paint.screen(), white);
    });
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_shader_is_rendered_whenever_a_time_that_it_reads_changes) {
    BOOST_TEST(count_rendered_frames(Clock::running, "uniform float lifetime;") == 1);
    BOOST_TEST(count_rendered_frames(Clock::running, "uniform float time;") == 6);
    BOOST_TEST(count_rendered_frames(Clock::paused, "uniform float time;") == 1);
    BOOST_TEST(count_rendered_frames(Clock::paused, "uniform float real_time;") == 6);
}

BOOST_AUTO_TEST_CASE(a_changed_uniform_or_blend_mode_is_rendered) {
    BOOST_TEST(count_rendered_frames(Clock::running, [](const pw::Paint& paint) {
                   paint.canvas.define_shader("shader", "");
                   const int step = static_cast<int>(paint.world.tick()) / 3;
                   paint.canvas.material({.shader = "shader", .uniforms = {{"step", step}}}).rect(paint.screen(), red);
               }) == 3);
    BOOST_TEST(count_rendered_frames(Clock::running, [](const pw::Paint& paint) {
                   const auto blend = paint.world.tick() < 3 ? pw::BlendMode::alpha : pw::BlendMode::add;
                   paint.canvas.material({blend}).rect(paint.screen(), red);
               }) == 2);
}

BOOST_AUTO_TEST_CASE(a_render_target_prevents_skipping_only_if_it_depends_on_the_previous_frame) {
    BOOST_TEST(count_rendered_frames(Clock::paused, [](const pw::Paint& paint) {
                   paint.canvas.render_target("a", {4, 4}).rect({0, 0, 2, 2}, red);
                   paint.passes.lights.emplace();
                   paint.passes.post_processes.resize(3);
               }) == 1);
    BOOST_TEST(count_rendered_frames(Clock::paused, [](const pw::Paint& paint) {
                   paint.canvas.render_target("a", {4, 4}, {.keep = true}).rect({0, 0, 2, 2}, red.faded(0.1F));
               }) == 6);
    BOOST_TEST(count_rendered_frames(Clock::paused, [](const pw::Paint& paint) {
                   const pw::Canvas first = paint.canvas.render_target("a", {4, 4});
                   paint.canvas.render_target("b", {4, 4}).image({1, 0, 4, 4}, "a");
                   first.image({0, 0, 4, 4}, "b");
               }) == 6);
}

BOOST_AUTO_TEST_SUITE_END()
