// Compares the cost of a tick in a mostly static world, and of many area queries, with Box2D's.

#include <box2d/box2d.h>
#include <cmath>
#include <pinwheel/model/plugins/collision.hpp>
#include <pinwheel/model/plugins/motion.hpp>
#include "compare.hpp"
namespace pw = pinwheel;

namespace {

constexpr float metres_per_pixel = 1.0F / 16;  // Box2D's margins are tuned for shapes about a metre wide.
constexpr float time_step = 1.0F / 60;

b2Vec2 to_metres(pw::Vec2 pixels) {
    return {pixels.x * metres_per_pixel, pixels.y * metres_per_pixel};
}

b2Body* create_box(b2World& world, b2BodyType type, pw::Vec2 centre, pw::Vec2 size) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = to_metres(centre);
    definition.fixedRotation = true;
    b2PolygonShape shape;
    shape.SetAsBox(to_metres(size).x / 2, to_metres(size).y / 2);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    b2Body* body = world.CreateBody(&definition);
    body->CreateFixture(&fixture);
    return body;
}

/// Floors of 200 blocks, with one walker above each of the first 300 groups of blocks. The walkers are spawned among
/// the blocks, so that every page of positions is written in every tick.
struct PlatformScene {
    static constexpr int mover_count = 300;
    static constexpr pw::Vec2 block_size{16, 16};
    static constexpr pw::Vec2 mover_size{12, 24};
    static constexpr float gravity = 0.5F;

    template <class AddBlock, class AddMover>
    void generate(AddBlock add_block, AddMover add_mover) const {
        const int blocks_per_mover = block_count / mover_count;
        for (int index = 0; index < block_count; ++index) {
            const int row = index / 200;
            const pw::Vec2 centre{static_cast<float>(index % 200) * 16 + 8, static_cast<float>(row) * 96 + 8};
            add_block(centre);
            if (index % blocks_per_mover == 5) {
                add_mover(centre - pw::Vec2{0, 30});
            }
        }
    }

    /// The walkers turn round every 32 ticks.
    static float get_speed(int tick) { return tick / 32 % 2 == 0 ? 2 : -2; }

    int block_count = 0;
};

class PinwheelPlatforms {
public:
    explicit PinwheelPlatforms(const PlatformScene& scene) : game_{make_game(scene)}, world_{game_.start(1)} {}

    void tick() { game_.step(world_, {}); }
    [[nodiscard]] double sum_heights() const {
        double sum = 0;
        world_.each([&](const pw::Position& position, const pw::Blockable&) { sum += std::round(position.y); });
        return sum;
    }

private:
    static pw::Game make_game(const PlatformScene& scene) {
        pw::Game game{"platforms", {800, 600}};
        game.setup([scene](pw::World& world) {
            scene.generate(
                [&](pw::Vec2 centre) {
                    world.spawn(pw::Position{centre}, pw::Collider::box(scene.block_size), pw::Solid{});
                },
                [&](pw::Vec2 centre) {
                    world.spawn(pw::Position{centre}, pw::Collider::box(scene.mover_size), pw::Velocity{},
                                pw::Acceleration{0, scene.gravity}, pw::Blockable{});
                });
        });
        game.on<pw::Tick>([](pw::World& world) {
            const float speed = PlatformScene::get_speed(static_cast<int>(world.tick()) - 1);
            world.each([&](pw::Velocity& velocity) { velocity.x = speed; });
        });
        game.use(pw::motion);
        game.use(pw::collision);
        return game;
    }

    pw::Game game_;
    pw::World world_;
};

class Box2dPlatforms {
public:
    /// With `shares_static_body`, all blocks are fixtures of one body, which is the fastest way to use Box2D.
    Box2dPlatforms(const PlatformScene& scene, bool shares_static_body) {
        const b2BodyDef definition;
        b2Body* ground = world_.CreateBody(&definition);
        const auto add_block = [&](pw::Vec2 centre) {
            if (shares_static_body) {
                b2PolygonShape shape;
                shape.SetAsBox(0.5F, 0.5F, to_metres(centre), 0);
                ground->CreateFixture(&shape, 0);
            } else {
                create_box(world_, b2_staticBody, centre, scene.block_size);
            }
        };
        scene.generate(add_block, [&](pw::Vec2 centre) {
            movers_.push_back(create_box(world_, b2_dynamicBody, centre, scene.mover_size));
        });
    }

    void tick() {
        const float speed = PlatformScene::get_speed(tick_++) * metres_per_pixel / time_step;
        for (b2Body* mover : movers_) {
            mover->SetLinearVelocity({speed, mover->GetLinearVelocity().y});
        }
        world_.Step(time_step, 8, 3);
    }
    [[nodiscard]] double sum_heights() const {
        double sum = 0;
        for (const b2Body* mover : movers_) {
            sum += std::round(mover->GetPosition().y / metres_per_pixel);
        }
        return sum;
    }

private:
    b2World world_{{0, PlatformScene::gravity * metres_per_pixel / time_step / time_step}};
    std::vector<b2Body*> movers_;
    int tick_ = 0;
};

constexpr int ticks_per_round = 8;

template <class Runner>
bench::Side make_side(const std::string& name, Runner& runner, double target = 0) {
    const auto run = [&runner] {
        for (int tick = 0; tick < ticks_per_round; ++tick) {
            runner.tick();
        }
    };
    run();
    return {name, [run] { return bench::timed(run); }, target};
}

void compare_static_worlds() {
    const std::string work = "a tick of 300 movers among 60,000 static solids";
    PinwheelPlatforms ours{{60'000}};
    PinwheelPlatforms fewer{{6'000}};
    PinwheelPlatforms more{{600'000}};
    Box2dPlatforms box2d{{60'000}, false};
    Box2dPlatforms shared{{60'000}, true};
    bench::compare(work, ticks_per_round,
                   {make_side("pinwheel", ours), make_side("Box2D 2.4 Step", box2d, 20),
                    make_side("Box2D 2.4 Step, with one static body", shared), make_side("pinwheel among 6,000", fewer),
                    make_side("pinwheel among 600,000", more)});
    bench::expect_equal(work, ours.sum_heights(), box2d.sum_heights());
    bench::expect_equal(work, ours.sum_heights(), shared.sum_heights());
}

struct MovingBox {
    pw::Vec2 position;
    pw::Vec2 velocity;
};

constexpr pw::Vec2 box_size{12, 12};
constexpr pw::Vec2 area_size{64, 64};

/// Coordinates are multiples of 1/16 px, so that both sides compute the same positions.
std::vector<MovingBox> scatter_boxes(int count) {
    pw::Random random{1};
    const auto draw = [&](int min, int max) { return static_cast<float>(random.integer(16 * min, 16 * max)) / 16; };
    const auto side = static_cast<int>(40 * std::sqrt(count));
    std::vector<MovingBox> boxes;
    for (int index = 0; index < count; ++index) {
        boxes.push_back({{draw(0, side), draw(0, side)}, {draw(-1, 1), draw(-1, 1)}});
    }
    return boxes;
}

struct Checksum {
    std::uint32_t sum = 0;
};
PINWHEEL_DESCRIBE(Checksum, sum)

void query_area(pw::World& world, pw::Vec2 centre) {
    std::uint32_t& sum = world.resource<Checksum>().sum;
    for (const pw::Entity entity : pw::entities_in(world, pw::Rect::around(centre, area_size))) {
        sum += entity.slot;
    }
}

/// The time includes moving the boxes and bringing the index up to date.
class PinwheelQueries {
public:
    /// With `writes_between_queries`, the rule that queries also moves each box.
    PinwheelQueries(const std::vector<MovingBox>& boxes, bool writes_between_queries) {
        game_.setup([boxes](pw::World& world) {
            for (const MovingBox& box : boxes) {
                world.spawn(pw::Position{box.position}, pw::Velocity{box.velocity}, pw::Collider::box(box_size));
            }
        });
        game_.use(pw::motion);
        if (writes_between_queries) {
            game_.on<pw::Tick>([](pw::World& world) {
                world.each([&](pw::Position& position, const pw::Velocity& velocity) {
                    query_area(world, position);
                    position -= velocity / 2;
                });
            });
        } else {
            game_.on<pw::Tick>([](pw::World& world) {
                world.each([&](const pw::Position& position) { query_area(world, position); });
            });
        }
        world_ = game_.start(1);
    }

    void tick() { game_.step(world_, {}); }
    [[nodiscard]] std::uint32_t get_checksum() const { return world_.resource<Checksum>().sum; }

private:
    pw::Game game_{"queries", {800, 600}};
    pw::World world_;
};

/// Box2D reports enlarged bounds, so the callback makes the exact test. It builds no list and sorts nothing.
class Box2dQueries : b2QueryCallback {
public:
    explicit Box2dQueries(std::vector<MovingBox> boxes) : boxes_{std::move(boxes)} {
        for (std::size_t index = 0; index < boxes_.size(); ++index) {
            bodies_.push_back(create_box(world_, b2_kinematicBody, boxes_[index].position, box_size));
            bodies_.back()->GetFixtureList()->GetUserData().pointer = index;
        }
    }

    void move_boxes() {
        for (std::size_t index = 0; index < boxes_.size(); ++index) {
            boxes_[index].position += boxes_[index].velocity;
            bodies_[index]->SetTransform(to_metres(boxes_[index].position), 0);
        }
    }
    void query_all() {
        for (const MovingBox& box : boxes_) {
            area_ = pw::Rect::around(box.position, area_size);
            world_.QueryAABB(this, {to_metres(area_.corner()), to_metres(area_.corner() + area_size)});
        }
    }

    std::uint32_t checksum = 0;

private:
    bool ReportFixture(b2Fixture* fixture) override {
        const std::uintptr_t index = fixture->GetUserData().pointer;
        if (area_.overlaps(pw::Rect::around(boxes_[index].position, box_size))) {
            checksum += static_cast<std::uint32_t>(index);
        }
        return true;
    }

    std::vector<MovingBox> boxes_;
    b2World world_{{0, 0}};
    std::vector<b2Body*> bodies_;
    pw::Rect area_;
};

void compare_queries() {
    const std::string work = "4,000 moving entities each call entities_in";
    const std::vector<MovingBox> boxes = scatter_boxes(4000);
    PinwheelQueries ours{boxes, false};
    PinwheelQueries writing{boxes, true};
    Box2dQueries box2d{boxes};
    // Only Box2D's queries are timed, and not the update of its tree.
    const auto run_box2d = [&] {
        double seconds = 0;
        for (int tick = 0; tick < ticks_per_round; ++tick) {
            box2d.move_boxes();
            seconds += bench::timed([&] { box2d.query_all(); });
        }
        return seconds;
    };
    run_box2d();
    bench::compare(work, ticks_per_round,
                   {make_side("pinwheel", ours),
                    {"Box2D 2.4 QueryAABB", run_box2d, 2},
                    make_side("pinwheel, with a write after each query", writing)});
    bench::expect_equal(work, ours.get_checksum(), box2d.checksum);
}

}  // namespace

int main() {
    compare_static_worlds();
    compare_queries();
}
