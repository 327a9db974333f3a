#include "support/drawing_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(frame_passes_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(a_frame_has_a_render_target_only_if_a_pass_reads_the_scene) {
    spawn_square({40, 30}, red);
    draw();
    BOOST_TEST(renderer.get_off_screen_pass_count() == 0);

    const pw::Pixels covered =
        draw([](const pw::Paint& paint) { paint.passes.post_processes.push_back({.input = {}}); });
    BOOST_TEST(count_pixels(covered, white) == 80 * 60);
    BOOST_TEST(renderer.get_off_screen_pass_count() == 0);

    const pw::Pixels copied = draw([](const pw::Paint& paint) { paint.passes.post_processes.emplace_back(); });
    CHECK_BOX(copied, red, 36, 26, 8, 8);
    BOOST_TEST(renderer.get_off_screen_pass_count() > 0);

    BOOST_TEST((draw() == copied));
    BOOST_TEST(renderer.get_off_screen_pass_count() == 0);
}

BOOST_AUTO_TEST_CASE(an_overbright_light_pass_doubles_the_product) {
    spawn_square({40, 30}, {100, 100, 100});
    const pw::Pixels pixels =
        draw([](const pw::Paint& paint) { paint.passes.lights = {.ambient = {255, 128, 0}, .overbright = true}; });
    CHECK_BOX(pixels, (pw::Color{200, 100, 0}), 36, 26, 8, 8);
}

BOOST_AUTO_TEST_CASE(blend_modes_split_batches_only_where_quads_overlap) {
    const pw::Pixels pixels = draw([](const pw::Paint& paint) {
        for (int index = 0; index < 48; ++index) {
            const pw::Rect area{to_float(index % 8 * 10), to_float(index / 8 * 10), 5, 5};
            paint.scene.rect(area, red);
            paint.scene.material({pw::BlendMode::add}).rect(area, green);
        }
    });
    BOOST_TEST(count_pixels(pixels, yellow) == 48 * 25);
    BOOST_TEST(renderer.get_batch_count() == 2);
}

BOOST_AUTO_TEST_CASE(invalid_input_is_an_error_that_names_the_values) {
    const auto check_error = [this](void (*invalid_view)(const pw::Paint&), const std::string& expected) {
        BOOST_TEST(contains(error_of([&] { draw(invalid_view); }), expected));
    };
    draw([](const pw::Paint& paint) { paint.canvas.define_image("sheet", {8, 4, red}); });
    check_error([](const pw::Paint& paint) { paint.passes.lights = {.scale = 0}; }, "the light pass has scale 0");
    check_error([](const pw::Paint& paint) { paint.passes.post_processes.push_back({.output = "a", .scale = 2}); },
                R"(the post-process to "a" has scale 2)");
    check_error([](const pw::Paint& paint) { paint.canvas.render_target("a", {4, 4}).image({0, 0, 4, 4}, "a"); },
                R"(cannot read the render target "a" while drawing to it)");
    check_error([](const pw::Paint& paint) { paint.canvas.render_target("b", {0, 4}).rect({}, red); },
                R"(the render target "b" is 0x4)");
    check_error(
        [](const pw::Paint& paint) {
            paint.canvas.render_target("c", {2, 2}).rect({}, red);
            paint.canvas.render_target("c", {4, 4}).rect({}, red);
        },
        "use two names");
    check_error([](const pw::Paint& paint) { paint.scene.pane(1).rect({}, red); }, "the index is 1");
    check_error([](const pw::Paint& paint) { paint.scene.material({.shader = "missing.frag"}).rect({}, red); },
                "missing.frag");
    check_error([](const pw::Paint& paint) { paint.scene.mesh(std::array<pw::MeshVertex, 2>{}); },
                "the number of vertices is 2");
    check_error(
        [](const pw::Paint& paint) {
            paint.scene.mesh(std::array<pw::MeshVertex, 3>{}, std::array<std::uint32_t, 3>{0, 3, 1});
        },
        "indices[1] is 3");
    check_error([](const pw::Paint& paint) { paint.scene.nine_slice({}, "sheet", {4, 0, 4, 0}); }, R"("sheet" is 8x4)");
    check_error(
        [](const pw::Paint& paint) {
            paint.scene.define_sheet({.image = "sheet", .frames = {{6, 0, 4, 4}}});
            paint.scene.tile({}, "sheet", {}, 0);
        },
        R"("sheet" has frame 0 at {6, 0, 4, 4})");
    check_error(
        [](const pw::Paint& paint) {
            paint.scene.define_sheet({.image = "sheet", .frame_size = {2, 2}, .margin = 1, .spacing = 1});
            paint.scene.tile({}, "sheet", {}, 2);
        },
        "its frames are 0 to 1");
}

BOOST_AUTO_TEST_SUITE_END()
