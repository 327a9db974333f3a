#include "views/entity_renderer.hpp"
#include <pinwheel/components/material.hpp>
#include <pinwheel/state/save.hpp>
#include "graphics/texture_cache.hpp"
#include "support/drawing_fixture.hpp"
#include "views/visibility_index.hpp"

namespace {

using namespace pw::colors;

/// More frames than the index needs to insert every stationary entity.
constexpr int settling_frames = 18;

pw::Pixels make_gradient_image(int width, int height) {
    pw::Pixels image{width, height};
    for (int index = 0; index < width * height; ++index) {
        image.at(index % width, index / width) = pw::Color::hex(0x808080 + static_cast<std::uint32_t>(index) * 0x3517B);
    }
    return image;
}

/// The reference: draws every entity of `paint` through the Canvas, with no index and nothing retained.
void draw_by_brute_force(const pw::Paint& paint) {
    std::vector<pw::Entity> entities;
    paint.world.each([&](pw::Entity entity, const pw::Position&) { entities.push_back(entity); });
    std::ranges::stable_sort(entities, {}, [&](pw::Entity entity) {
        const auto* y_sort = paint.world.find<pw::YSort>(entity);
        return y_sort != nullptr ? paint.position(entity).y + y_sort->offset : -1e30F;
    });
    for (const pw::Entity entity : entities) {
        const auto* material = paint.world.find<pw::Material>(entity);
        const pw::Canvas canvas = material != nullptr ? paint.scene.material(*material) : paint.scene;
        const pw::Vec2 position = paint.position(entity);
        const float angle = paint.heading(entity);
        if (const auto* shape = paint.world.find<pw::Shape>(entity)) {
            canvas.layer(shape->layer).shape(position, *shape, angle);
        }
        if (const auto* sprite = paint.world.find<pw::Sprite>(entity)) {
            canvas.layer(sprite->layer).sprite(position, *sprite, angle);
        }
        if (const auto* text = paint.world.find<pw::Text>(entity)) {
            canvas.layer(text->layer)
                .text(position, text->text, {.size = text->size, .align = text->align, .rotation = angle});
        }
    }
}

/// Edits a world at random, and draws it both through the entity renderer and by brute force.
class RandomScene {
public:
    explicit RandomScene(std::uint64_t seed) : random_{seed} {
        // A block of plain sprites, which spans two pages and is dense enough to be retained.
        for (int index = 0; index < 1100; ++index) {
            pw::Sprite sprite = make_sprite();
            sprite.scale = {1, 1};
            entities_.push_back(actual_.world.spawn(pw::Position{random_.point_in({-60, -60, 220, 180})}, sprite));
        }
        for (int index = 0; index < 100; ++index) {
            spawn_entity();
        }
        actual_.view = [this](const pw::Paint& paint) {
            define_images(paint);
            world_ = paint.world;
            before_ = paint.before;
        };
        expected_.view = [this](pw::Paint paint) {
            define_images(paint);
            paint.world = world_;
            paint.before = before_;
            draw_by_brute_force(paint);
        };
        expected_.step();
        step();
    }

    void advance() {
        const int choice = random_.integer(0, 39);
        if (choice == 0) {
            // A rewind shares pages with the current world, and a load shares none.
            const pw::Snapshot earlier = history_[pick_index(history_.size())];
            actual_.world.restore(earlier);
            actual_.bus.post(pw::Restored{earlier});
        } else if (choice == 1) {
            const pw::Snapshot& saved = history_[pick_index(history_.size())];
            actual_.world.restore(pw::decode_save(pw::encode_save(saved), saved.storage().game));
            actual_.bus.post(pw::Restored{actual_.world.snapshot()});
        } else if (choice == 2) {
            is_resize_pending_ = random_.integer(0, 1) == 0;
        } else if (choice < 12) {
            viewports_.clear();
            for (int index = 0, count = random_.integer(1, 2); index < count; ++index) {
                const float width = 80 / static_cast<float>(count);
                viewports_.push_back(
                    {{width * static_cast<float>(index), 0, width, 60},
                     {.centre = random_.point_in({-40, -40, 180, 140}), .zoom = random_.real(0.5F, 1.5F)},
                     {.rotation = choice % 3 == 0 ? random_.real(0, 6) : 0}});
            }
        } else if (choice < 18) {
            *viewports_.front().camera.centre += pw::Vec2{0.7F, -0.4F};
        } else if (choice < 32) {
            for (int tick = random_.integer(1, 2); tick > 0; --tick) {
                for (int edit = random_.integer(0, 6); edit > 0; --edit) {
                    edit_entity();
                }
                step();
            }
        }
    }

    bool draws_the_same_picture() {
        const float blend = random_.integer(0, 1) == 0 ? 1 : random_.real(0, 1);
        image_width_ = is_resize_pending_ ? random_.integer(2, 14) : image_width_;
        const pw::Pixels actual = actual_.renderer.frame(blend);
        const pw::Pixels expected = expected_.renderer.frame(blend);
        is_resize_pending_ = false;
        return actual == expected && count_pixels(actual, black) < 80 * 60;
    }

private:
    std::size_t pick_index(std::size_t count) { return random_.next() % count; }

    void step() {
        actual_.step();
        history_.push_back(actual_.world.snapshot());
    }

    void define_images(const pw::Paint& paint) const {
        if (is_resize_pending_) {
            paint.scene.define_image("resizable", make_gradient_image(image_width_, 3));
        }
        if (!paint.scene.has_image("sheet")) {
            paint.scene.define_image("sheet", make_gradient_image(8, 8));
        }
    }

    pw::Sprite make_sprite() {
        const bool is_sheet = random_.integer(0, 1) == 0;
        return {.image = is_sheet ? "sheet" : "resizable",
                .frame_size = is_sheet ? pw::Vec2{4, 4} : pw::Vec2{},
                .frame = is_sheet ? random_.integer(0, 3) : 0,
                .rotation = random_.integer(0, 1) == 0 ? 0 : random_.real(0, 6),
                .scale = random_.integer(0, 19) == 0 ? pw::Vec2{90, 0.5F} : random_.point_in({-3, -3, 6, 6}),
                .flip_x = random_.integer(0, 1) == 0,
                .pivot = random_.point_in({-2, -2, 5, 5}),
                .layer = random_.integer(-1, 1),
                .visible = random_.integer(0, 9) != 0};
    }

    void spawn_entity() {
        entities_.push_back(actual_.world.spawn(pw::Position{random_.point_in({-60, -60, 220, 180})}, make_sprite()));
        edit_components(entities_.back());
    }

    /// Adds `component` to `entity`, or removes the one that it has.
    template <class T>
    void toggle(pw::Entity entity, T component) {
        if (actual_.world.has<T>(entity)) {
            actual_.world.remove<T>(entity);
        } else {
            actual_.world.add(entity, std::move(component));
        }
    }

    void edit_components(pw::Entity entity) {
        const pw::Color color = pw::Color::hex(static_cast<std::uint32_t>(random_.next()));
        switch (random_.integer(0, 7)) {
            case 0:
                return toggle(entity, pw::Shape::box(random_.point_in({1, 1, 30, 9}), color).outlined(1));
            case 1:
                return toggle(entity, pw::Shape::circle(random_.real(1, 9), color).on_layer(1));
            case 2:
                return toggle(entity, pw::Text{.text = "far\ntext", .size = 8, .align = pw::Align::right});
            case 3:
                return toggle(entity, pw::Heading{random_.real(0, 6)});
            case 4:
                return toggle(entity, pw::YSort{random_.real(-5, 5)});
            case 5:
                return toggle(entity, pw::Material{.blend = pw::BlendMode::add});
            case 6:
                return toggle(entity, pw::Position{random_.point_in({0, 0, 80, 60})});
            default:
                return toggle(entity, make_sprite());
        }
    }

    void edit_entity() {
        pw::World& world = actual_.world;
        const pw::Entity entity = entities_[pick_index(entities_.size())];
        const int choice = random_.integer(0, 7);
        if (!world.has<pw::Position>(entity)) {
            spawn_entity();
        } else if (choice == 0) {
            world.destroy(entity);
            spawn_entity();  // It reuses a slot.
        } else if (choice == 1) {
            pw::teleport(world, entity, random_.point_in({0, 0, 80, 60}));
        } else if (choice <= 3) {
            world.get<pw::Position>(entity) += random_.point_in({-150, -150, 300, 300});
        } else if (choice <= 5 && world.has<pw::Sprite>(entity)) {
            world.get<pw::Sprite>(entity) = make_sprite();
        } else {
            edit_components(entity);
        }
    }

    pw::Random random_;
    DrawingFixture actual_;
    DrawingFixture expected_;
    std::vector<pw::Entity> entities_;
    std::vector<pw::Snapshot> history_;
    pw::Snapshot world_;
    pw::Snapshot before_;
    int image_width_ = 2;
    bool is_resize_pending_ = true;
    std::vector<pw::Viewport> viewports_{{{0, 0, 80, 60}, {.centre = pw::Vec2{40, 30}}}};
    std::function<void(const pw::Aim&)> aim_ = [this](const pw::Aim& aim) { aim.viewports = viewports_; };
    pw::Subscription actual_aim_subscription_ = actual_.bus.on<pw::Aim>(aim_);
    pw::Subscription expected_aim_subscription_ = expected_.bus.on<pw::Aim>(aim_);
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(entity_renderer_test, DrawingFixture)

BOOST_AUTO_TEST_CASE(random_edits_rewinds_and_loads_draw_the_same_as_brute_force) {
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        RandomScene scene{seed};
        for (int frame = 0; frame < 150; ++frame) {
            BOOST_TEST_REQUIRE(scene.draws_the_same_picture(), "seed " << seed << ", frame " << frame);
            scene.advance();
        }
    }
}

BOOST_AUTO_TEST_CASE(candidates_are_only_the_visible_and_the_moving_entities) {
    std::vector<pw::Entity> entities;
    for (int index = 0; index < 5000; ++index) {
        entities.push_back(spawn_square({to_float(index) * 20 + 10, 30}, red));
    }
    pw::TextureCache textures;
    pw::VisibilityIndex index;
    const auto count_candidates = [&](const pw::Snapshot& before) {
        index.update(world.snapshot(), before, textures);
        int count = 0;
        for (const auto& page : index.find_candidates(std::array{pw::Pane{.world = {0, 0, 80, 60}}}, 0)) {
            pw::detail::for_each_slot(page.slots, [&](std::uint32_t) { ++count; });
        }
        return count;
    };
    const auto settle = [&] {
        for (int frame = 0; frame < settling_frames; ++frame) {
            count_candidates(world.snapshot());
        }
        return count_candidates(world.snapshot());
    };
    BOOST_TEST(settle() == 4);
    const pw::Snapshot before = world.snapshot();
    for (const std::size_t moved : {900U, 1900U, 2900U}) {
        world.get<pw::Position>(entities[moved]).x += 1;
    }
    BOOST_TEST(count_candidates(before) == 7);
    BOOST_TEST(settle() == 4);
    const pw::Snapshot before_shift = world.snapshot();
    for (const pw::Entity entity : std::span{entities}.subspan(2)) {
        world.get<pw::Position>(entity).y += 100;
    }
    BOOST_TEST(count_candidates(before_shift) == 5000);
    BOOST_TEST(settle() == 2);
}

BOOST_AUTO_TEST_CASE(unchanged_sprites_are_retained_until_one_changes) {
    pw::Entity last;
    for (int index = 0; index < 200; ++index) {
        last = world.spawn(pw::Position{to_float(index % 20) * 4 + 2, to_float(index / 20) * 4 + 2},
                           pw::Sprite{.image = "dot"});
    }
    pw::EntityRenderer entity_renderer;
    // Returns the number of quads that one frame of `entity_renderer` generates.
    const auto draw_frame = [&] {
        std::size_t quad_count = 0;
        draw([&](pw::Paint paint) {
            if (!paint.scene.has_image("dot")) {
                paint.scene.define_image("dot", make_gradient_image(2, 2));
            }
            paint.before = paint.world;
            entity_renderer.draw(paint, paint.scene.get_draw_list(), {});
            quad_count = paint.scene.get_draw_list().get_quads().size();
        });
        return quad_count;
    };
    BOOST_TEST(draw_frame() == 200U);
    draw_frame();
    BOOST_TEST(draw_frame() == 0U);
    world.get<pw::Sprite>(last).tint = red;
    BOOST_TEST(draw_frame() == 200U);
    BOOST_TEST(draw_frame() == 1U);
}

BOOST_AUTO_TEST_CASE(y_sort_orders_within_a_layer_by_the_interpolated_position) {
    const pw::Entity walker = spawn_square({40, 32}, red);
    world.add(walker, pw::YSort{});
    world.add(spawn_square({40, 29}, green), pw::YSort{.offset = 1});
    spawn_square({40, 33}, blue);  // It has no YSort, so it is behind both.
    BOOST_TEST((draw().at(40, 30) == red));
    world.get<pw::Position>(walker).y = 28;
    step();
    BOOST_TEST((renderer.frame(0.25F).at(40, 30) == red));
    BOOST_TEST((renderer.frame(0.75F).at(40, 30) == green));
    world.get<pw::Shape>(walker).layer = 1;
    BOOST_TEST((draw().at(40, 30) == red));
}

BOOST_AUTO_TEST_CASE(material_applies_to_its_entity_only) {
    spawn_square({10, 10}, {100, 0, 0});
    world.add(spawn_square({14, 10}, {0, 50, 0}), pw::Material{.blend = pw::BlendMode::add});
    spawn_square({10, 14}, {0, 0, 20});
    const pw::Pixels pixels = draw();
    CHECK_BOX(pixels, (pw::Color{100, 50, 0}), 10, 6, 4, 4);
    CHECK_BOX(pixels, (pw::Color{0, 0, 20}), 6, 10, 8, 8);
}

BOOST_AUTO_TEST_SUITE_END()
