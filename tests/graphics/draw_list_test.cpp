#include <algorithm>
#include "support/drawing_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(draw_list_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(order_is_layer_then_slot_and_all_of_it_is_one_batch) {
    const std::array colors{red, green, blue, yellow};
    view = [&](const pw::Paint& paint) {
        for (std::size_t i = 0; i < colors.size(); ++i) {
            paint.scene.define_image(std::to_string(i), {8, 8, colors[i]});
        }
    };
    pw::Random random{7};
    std::vector<std::tuple<int, pw::Rect, pw::Color>> expected;
    for (int i = 0; i < 200; ++i) {
        const pw::Vec2 at{to_float(random.integer(-10, 90)), to_float(random.integer(-10, 70))};
        const int layer = random.integer(-2, 2);
        const auto color_index = static_cast<std::size_t>(random.integer(0, 3));
        if (random.chance(0.5F)) {
            world.spawn(pw::Position{at}, pw::Sprite{.image = std::to_string(color_index), .layer = layer});
        } else {
            world.spawn(pw::Position{at}, pw::Shape::box({8, 8}, colors[color_index]).on_layer(layer));
        }
        expected.emplace_back(layer, pw::Rect::around(at, {8, 8}), colors[color_index]);
    }
    std::ranges::stable_sort(expected, {}, [](const auto& each) { return std::get<int>(each); });
    pw::Pixels reference{80, 60, black};
    for (const auto& [layer, area, color] : expected) {
        for (int i = 0; i < 80 * 60; ++i) {
            if (area.contains({to_float(i % 80), to_float(i / 80)})) {
                reference.at(i % 80, i / 80) = color;
            }
        }
    }
    BOOST_TEST((draw(view) == reference));
    BOOST_TEST((draw(view) == reference));
    BOOST_TEST(renderer.get_batch_count() == 1);
}

BOOST_AUTO_TEST_CASE(images_of_several_pages_keep_their_order_in_few_batches) {
    const std::array colors{red, green, blue};
    pw::Pixels reference{80, 60, black};
    const pw::Pixels pixels = draw([&](const pw::Paint& paint) {
        for (std::size_t i = 0; i < colors.size(); ++i) {
            paint.scene.define_image(std::to_string(i), {2100, 1, colors[i]});  // Each needs a page of its own.
        }
        pw::Random random{7};
        for (const pw::Canvas& canvas : {paint.canvas.layer(-1), paint.scene, paint.canvas}) {
            for (std::size_t i = 0; i < 400; ++i) {
                const pw::Rect area{to_float(random.integer(-3, 80)), to_float(random.integer(-3, 60)), 4, 3};
                canvas.image(area, std::to_string(i % 3));
                for (int at = 0; at < 80 * 60; ++at) {
                    if (area.contains({to_float(at % 80), to_float(at / 80)})) {
                        reference.at(at % 80, at / 80) = colors[i % 3];
                    }
                }
            }
        }
    });
    BOOST_TEST((pixels == reference));
    BOOST_TEST(renderer.get_batch_count() < 1200 / 8);
}

BOOST_AUTO_TEST_CASE(views_draw_over_entities_unless_they_pick_a_layer) {
    spawn_square({40, 30}, red);
    const pw::Pixels pixels = draw([](const pw::Paint& paint) {
        paint.canvas.rect({40, 30, 1, 1}, white);
        paint.scene.rect({40, 30, 2, 2}, yellow);
        paint.scene.layer(0).rect({30, 20, 20, 20}, green);
        paint.canvas.layer(-1).rect(paint.screen(), blue);
    });
    BOOST_TEST(count_pixels(pixels, white) == 1);
    BOOST_TEST(count_pixels(pixels, yellow) == 4 - 1);
    BOOST_TEST(count_pixels(pixels, red) == 64 - 4);
    BOOST_TEST(count_pixels(pixels, green) == 400 - 64);
    BOOST_TEST(count_pixels(pixels, blue) == 80 * 60 - 400);
}

BOOST_AUTO_TEST_CASE(distant_geometry_that_overlaps_the_screen_is_not_culled) {
    const pw::Pixels pixels = draw([](const pw::Paint& paint) {
        paint.scene.define_image("dot", {2, 2, red});
        paint.scene.sprite({-196, 30}, {.image = "dot", .pivot = {0, 100}}, pw::pi / 2);
        paint.scene.shape({40, -90}, pw::Shape::box({200, 2}, green), pw::pi / 2);
        paint.scene.text({-594, 50}, std::string(100, '-'), {.size = 8});
    });
    CHECK_BOX(pixels, red, 2, 30, 2, 2);
    BOOST_TEST((pixels.at(40, 8).g > 200 && pixels.at(40, 11).g == 0));
    BOOST_TEST(count_pixels(pixels, white) == 5);
}

BOOST_AUTO_TEST_SUITE_END()
