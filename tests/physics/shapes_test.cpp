#include <limits>
#include "physics/collision_fixture.hpp"
#include "physics/tile_edges.hpp"

BOOST_FIXTURE_TEST_SUITE(shapes_test, CollisionFixture)

using pw::Cell;
using pw::Collider;
using pw::ConvexCollider;
using pw::Entity;
using pw::Position;
using pw::Vec2;

namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

}  // namespace

BOOST_AUTO_TEST_CASE(collider_stays_upright_unless_it_opts_in) {
    const Entity plank = world.spawn(Position{100, 100}, pw::Heading{pw::pi / 2}, Collider::box({80, 4}));
    BOOST_TEST(pw::entities_at(world, {130, 100}).size() == 1U);
    world.add(plank, pw::RotatesCollider{});
    BOOST_TEST(pw::entities_at(world, {130, 100}).empty());
    BOOST_TEST(pw::entities_at(world, {100, 130}).size() == 1U);
    world.get<pw::Heading>(plank).angle = pw::pi / 4;
    BOOST_TEST(pw::entities_at(world, {120, 120}).size() == 1U);
    BOOST_TEST(pw::entities_at(world, {120, 80}).empty());
}

BOOST_AUTO_TEST_CASE(overlap_of_a_capsule_and_a_polygon_gives_normal_depth_and_point) {
    world.spawn(Position{100, 100}, ConvexCollider::capsule({-20, 0}, {20, 0}, 5));
    world.spawn(Position{110, 103}, ConvexCollider::polygon({{0, 0}, {-10, 20}, {10, 20}}));
    step();
    const pw::Collided contact = events<pw::Collided>().at(0);
    BOOST_TEST(is_near(contact.normal, {0, -1}, 1e-5F));
    BOOST_TEST(is_near(contact.point, {110, 103}));
    BOOST_TEST(contact.depth == 2);
}

BOOST_AUTO_TEST_CASE(compound_shape_may_be_concave_and_collides_once) {
    world.spawn(Position{100, 100},
                pw::CompoundCollider{ConvexCollider::box({4, 40}, {-20, 0}), ConvexCollider::box({4, 40}, {20, 0}),
                                     ConvexCollider::box({44, 4}, {0, 20})});
    const Entity ball = world.spawn(Position{100, 100}, Collider::circle(10));
    BOOST_TEST(pw::overlaps(world).empty());
    world.add(ball, Collider::circle(25));
    BOOST_TEST(pw::overlaps(world).size() == 1U);
}

BOOST_AUTO_TEST_CASE(swept_bullet_hits_a_thin_rotated_box_and_only_the_front_of_a_chain) {
    world.spawn(Position{300, 100}, ConvexCollider::box({1, 100}, {}, 0.5F));
    world.spawn(Position{0, 100}, Collider::circle(1), pw::Velocity{700, 0}, pw::Swept{});
    world.spawn(Position{0, 400}, pw::ChainCollider{.points = {{0, 0}, {100, 0}}});
    const Entity falling = world.spawn(Position{20, 300}, Collider::circle(1), pw::Velocity{0, 200}, pw::Swept{});
    world.spawn(Position{60, 500}, Collider::circle(1), pw::Velocity{0, -200}, pw::Swept{});
    step();
    const std::vector<pw::Collided> contacts = events<pw::Collided>();
    BOOST_REQUIRE(contacts.size() == 2U);
    BOOST_TEST(is_near(contacts[0].normal, pw::direction(0.5F), 1e-4F));
    BOOST_TEST((contacts[1].b == falling));
    BOOST_TEST(is_near(contacts[1].point, {20, 400}));
}

BOOST_AUTO_TEST_CASE(sensor_reports_a_mover_and_does_not_block_it) {
    spawn_solid({100, 0, 10, 200}, pw::Sensor{});
    world.spawn(Position{200, 100}, ConvexCollider::circle(9).as_sensor(), pw::Solid{});
    const Entity mover = world.spawn(Position{0, 100}, Collider::box({4, 4}), pw::Velocity{300, 0}, pw::Blockable{});
    step();
    BOOST_TEST(events<pw::Collided>().size() == 2U);
    BOOST_TEST(is_at(mover, {300, 100}));
}

BOOST_AUTO_TEST_CASE(invalid_shape_is_an_error_that_names_the_defect_until_it_is_removed) {
    const std::vector<std::pair<ConvexCollider, std::string>> cases{
        {ConvexCollider::polygon({{0, 0}, {5, 5}, {9, 9}}),
         "[(0, 0), (5, 5), (9, 9)] and radius 0 is invalid: the vertices are collinear"},
        {ConvexCollider::polygon({{0, 0}, {9, 0}, {2, 2}, {0, 9}}), "concave"},
        {ConvexCollider::polygon({{0, 0}, {9, 9}, {9, 0}, {0, 9}}), "intersects itself"},
        {ConvexCollider::polygon({{0, 0}, {9, 0}, {9, 0}, {0, 9}}), "two vertices are equal"},
        {ConvexCollider::polygon({{0, 0}, {9, not_a_number}, {0, 9}}), "a vertex is not finite"},
        {ConvexCollider::polygon(std::vector<Vec2>(9)), "9 in all"},
        {ConvexCollider::circle(-1), "the radius must be finite and not negative"},
        {ConvexCollider::capsule({}, {9, 0}, 0), "needs a positive radius"}};
    for (const auto& [shape, expected] : cases) {
        const Entity entity = world.spawn(Position{}, shape);
        BOOST_TEST(contains(error_of([&] { step(); }), expected));
        BOOST_TEST(contains(error_of([&] { pw::entities_at(world, {}); }), "entity " + to_string(entity)));
        world.destroy(entity);
        BOOST_TEST(contains(error_of([&] { pw::find_entities(world, shape, {}); }), expected));
        BOOST_TEST(error_of([&] { step(); }) == "");
    }
    const Entity entity = world.spawn(Position{}, pw::ChainCollider{.points = {{0, 0}, {5, 0}, {5, 0}}});
    BOOST_TEST(contains(error_of([&] { step(); }), "ChainCollider points 1 and 2 are [(5, 0), (5, 0)]"));
    world.get<pw::ChainCollider>(entity).points.pop_back();
    world.add(entity, pw::Heading{not_a_number});
    BOOST_TEST(contains(error_of([&] { step(); }), "its Heading is nan"));
    world.destroy(entity);
    world.resource<pw::TileShapes>().shapes = {pw::TileShape::slope(2, 0, 1.5F)};
    BOOST_TEST(contains(error_of([&] { pw::find_tile(world, {}); }), "tile id 2"));
}

BOOST_AUTO_TEST_CASE(non_finite_velocity_is_named_in_the_error) {
    for (const bool is_blockable : {false, true}) {
        const Entity entity =
            world.spawn(Position{5, 5}, Collider::box({2, 2}), pw::Velocity{not_a_number, 1}, pw::Swept{});
        if (is_blockable) {
            world.add(entity, pw::Blockable{});
        }
        BOOST_TEST(contains(error_of([&] { step(); }), "its Velocity is (nan, 1)"));
        world.destroy(entity);
    }
}

BOOST_AUTO_TEST_CASE(ray_of_any_finite_length_gives_the_exact_distance) {
    world.spawn(Position{100, 0}, Collider::box({8, 8}));
    world.spawn(Position{0, 100}, ConvexCollider::circle(4));
    for (const float end : {1e20F, 3e38F}) {
        BOOST_TEST(pw::cast_ray(world, {{0, 0}, {end, 0}}).value().distance == 96);
        BOOST_TEST(pw::cast_ray(world, {{0, 0}, {0, end}}).value().distance == 96);
    }
    BOOST_TEST(contains(error_of([&] { pw::cast_ray(world, {{0, 0}, {not_a_number, 0}}); }), "Ray::to is (nan, 0)"));
}

BOOST_AUTO_TEST_CASE(ray_along_any_edge_of_a_box_hits_it) {
    world.spawn(Position{100, 100}, Collider::box({20, 20}));
    world.spawn(Position{300, 300}, ConvexCollider::box({20, 20}));
    for (const float centre : {100.0F, 300.0F}) {
        for (const float edge : {centre - 10, centre + 10}) {
            BOOST_TEST(pw::cast_ray(world, {{centre - 64, edge}, {centre + 64, edge}}).value().distance == 54);
            BOOST_TEST(pw::cast_ray(world, {{edge, centre + 64}, {edge, centre - 64}}).value().distance == 54);
        }
    }
}

BOOST_AUTO_TEST_CASE(shape_cast_gives_the_first_entity_or_tile) {
    set_tiles("......\n......\n../###\n######");
    const Entity post = world.spawn(Position{70, 10}, Collider::box({4, 20}));
    const pw::CastHit entity_hit = pw::cast_shape(world, ConvexCollider::circle(3), {{10, 10}, {90, 10}}).value();
    BOOST_TEST((entity_hit.entity == post && !entity_hit.tile));
    BOOST_TEST(is_near(entity_hit.point, {68, 10}));
    BOOST_TEST(entity_hit.distance == 55, boost::test_tools::tolerance(1e-5F));

    const pw::CastHit edge_hit =
        pw::cast_shape(world, Collider::box({6, 6}), {{10, 10}, {200, 10}}, pw::CastTargets::tiles).value();
    BOOST_TEST((edge_hit.tile == Cell{6, 0} && edge_hit.normal == Vec2{-1, 0}));

    const pw::CastHit slope_hit = pw::cast_shape(world, Collider::box({8, 8}), {{10, 44}, {90, 44}}).value();
    BOOST_TEST((slope_hit.tile == Cell{2, 2}));
    BOOST_TEST(is_near(slope_hit.point, {32, 48}));
    BOOST_TEST(pw::cast_shape(world, Collider::circle(3), {{70, 10}, {0, 0}}).value().distance == 0);
    BOOST_TEST(
        !pw::cast_shape(world, Collider::circle(3), {.from = {70, 10}, .to = {20, 10}, .ignore = post}).has_value());
}

BOOST_AUTO_TEST_CASE(queries_find_tiles_by_their_shapes) {
    set_tiles("....\n./=#\n####");
    BOOST_TEST(!pw::find_tile(world, {18, 18}).has_value());
    BOOST_TEST((pw::find_tile(world, {30, 30}) == Cell{1, 1}));
    BOOST_TEST((pw::find_tiles(world, {0, 0, 23, 23}).empty()));
    BOOST_TEST((pw::find_tiles(world, {20, 20, 20, 13}) == std::vector<Cell>{{1, 1}, {2, 1}, {1, 2}, {2, 2}}));
    BOOST_TEST((pw::find_tiles(world, ConvexCollider::circle(5), {56, 12}) == std::vector<Cell>{{3, 1}}));

    const auto cast = [&](Vec2 from, Vec2 to) { return pw::cast_ray(world, {from, to}, pw::CastTargets::all).value(); };
    BOOST_TEST(is_near(cast({20, 1}, {20, 1e20F}).point, {20, 28}));
    BOOST_TEST(is_near(cast({20, 1}, {20, 40}).normal, pw::normalized({-1, -1}), 1e-5F));
    BOOST_TEST((cast({40, 1}, {40, 40}).tile == Cell{2, 1}));
    BOOST_TEST((cast({40, 30}, {40, -40}).tile == Cell{2, -1}));
    BOOST_TEST(cast({8, 40}, {8, 0}).distance == 0);
    BOOST_TEST(is_near(cast({40, 24}, {56, 40}).point, {48, 32}));
    BOOST_TEST(!pw::cast_ray(world, {{20, 1}, {20, 40}}).has_value());
}

BOOST_AUTO_TEST_CASE(tile_edges_form_a_closed_outline_with_no_interior_edges) {
    set_tiles("........\n.ab#_/\\.\n.######.\n........").open_edges = {true, true, true, true};
    std::vector<pw::detail::TileEdge> edges;
    pw::detail::find_tile_edges(world, {{0, 0}, {128, 64}}, edges);
    float double_area = 0;
    for (const pw::detail::TileEdge& edge : edges) {
        const pw::detail::ConvexShape& shape = edge.shape;
        double_area += pw::detail::cross(shape.vertices[0], shape.vertices[1]);
        BOOST_TEST(!pw::find_tile(world, pw::lerp(shape.vertices[0], shape.vertices[1], 0.5F) + shape.normals[0] * 0.1F)
                        .has_value());
        BOOST_TEST(std::ranges::count_if(edges, [&](const pw::detail::TileEdge& next) {
                       return next.shape.vertices[0] == shape.vertices[1] &&
                              next.shape.vertices[1] == shape.next_ghost &&
                              next.shape.previous_ghost == shape.vertices[0];
                   }) == 1);
    }
    BOOST_TEST(double_area / 2 == 9.5F * 16 * 16);
}

BOOST_AUTO_TEST_SUITE_END()
