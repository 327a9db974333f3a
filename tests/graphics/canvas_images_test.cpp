#include <pinwheel/core/trigonometry.hpp>
#include "support/drawing_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(canvas_images_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(sprite_has_frames_scale_pivot_flip_rotation_and_tint) {
    const auto render_sprite = [&](auto change, float heading = 0) {
        pw::Sprite sprite{.image = "sheet", .frame_size = {2, 1}, .frame = 3, .scale = {4, 2}, .pivot = {0, 0}};
        change(sprite);
        const pw::Entity entity = world.spawn(pw::Position{40, 30}, sprite, pw::Heading{heading});
        const pw::Pixels pixels = draw([](const pw::Paint& paint) {
            paint.scene.define_image("sheet", pw::Pixels::from_rows({"bbbb", "bbbw"}, {{'b', blue}, {'w', white}}));
        });
        world.destroy(entity);
        return pixels;
    };
    CHECK_BOX(render_sprite([](pw::Sprite&) {}), white, 44, 30, 4, 2);
    CHECK_BOX(render_sprite([](pw::Sprite&) {}, pw::pi / 2), white, 38, 34, 2, 4);
    CHECK_BOX(render_sprite([](pw::Sprite& appearance) { appearance.rotation = pw::pi; }), white, 32, 28, 4, 2);
    CHECK_BOX(render_sprite([](pw::Sprite& appearance) { appearance.flip_x = true; }), white, 32, 30, 4, 2);
    CHECK_BOX(render_sprite([](pw::Sprite& appearance) { appearance.flip_y = true; }), white, 44, 28, 4, 2);
    CHECK_BOX(render_sprite([](pw::Sprite& appearance) { appearance.tint = red; }), red, 44, 30, 4, 2);
    CHECK_BOX(render_sprite([](pw::Sprite& appearance) { appearance.visible = false; }), white);
    BOOST_TEST(contains(error_of([&] { render_sprite([](pw::Sprite& appearance) { appearance.frame = 4; }); }),
                        "frames are 0 to 3"));
}

BOOST_AUTO_TEST_CASE(image_can_be_replaced_and_a_source_rectangle_is_clipped_to_it) {
    for (const auto& [side, color] : {std::pair{4, red}, {4, green}, {6, blue}}) {
        const pw::Pixels image{side, side, color};
        const pw::Pixels pixels = draw([&](const pw::Paint& paint) {
            paint.canvas.define_image("map", image);
            paint.canvas.image({0, 0, 40, 40}, "map", pw::Rect{-2, -2, 20, 20});
        });
        CHECK_BOX(pixels, color, 4, 4, to_float(2 * side), to_float(2 * side));
        BOOST_TEST(count_pixels(pixels, black) == 80 * 60 - 4 * side * side);
    }
}

BOOST_AUTO_TEST_SUITE_END()
