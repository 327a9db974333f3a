#include <algorithm>
#include <pinwheel/components/collider.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/model/sim.hpp>
#include <pinwheel/views/tools/inspector.hpp>
#include "fixtures/pond.hpp"
#include "support/check.hpp"
#include "support/software_renderer.hpp"
#include "views/tool_style.hpp"
#include "views/tools/inspector_view_model.hpp"

BOOST_AUTO_TEST_SUITE(inspector_test)

namespace {

using ViewModel = pw::InspectorViewModel;

std::string join_rows(const std::vector<ViewModel::Row>& rows) {
    std::string text;
    for (const ViewModel::Row& row : rows) {
        text += row.text + '\n';
    }
    return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(view_model_names_the_games_own_components_first) {
    pw::World world;
    world.spawn(pw::Position{}, pw::Collider{}, pond::Frog{});
    BOOST_TEST(contains(join_rows(ViewModel{}.build_rows(world.snapshot(), 50, 99)), "0:0  Frog Collider Position"));
}

BOOST_AUTO_TEST_CASE(view_model_lists_fields_resources_events_and_rule_times) {
    pw::Sim sim{pond::game()};
    ViewModel view_model;
    const auto ticks = sim.bus().on<pw::Confirmed>([&](const pw::Confirmed& tick) { view_model.record_tick(tick); });
    const auto times =
        sim.bus().on<pw::ProfileReport>([&](const pw::ProfileReport& report) { view_model.profile = report; });
    sim.bus().post(pw::SetProfiling{});
    sim.step(3);
    sim.send(pond::Mark{"lily"});
    sim.step();
    view_model.selected = sim.snapshot().first<pond::Diary>();
    const std::string text = join_rows(view_model.build_rows(sim.snapshot(), 50, 99));
    for (const char* part :
         {"ENTITY 0:0\n", "hops 4", "dream Frog(x 1, hops 2)", "luck [-1, 0, 1]", "about 0:0", "depth grid 8x4",
          "4 Mark  note \"lily\", player 0", " us  pond.hpp:", "0:0  Asleep Diary Frog"}) {
        BOOST_TEST(contains(text, part));
    }
    view_model.discard_events_after(3);
    BOOST_TEST(!contains(join_rows(view_model.build_rows(sim.snapshot(), 50, 99)), "4 Mark"));
    for (const ViewModel::Row& row : view_model.build_rows(sim.snapshot(), 12, 99)) {
        BOOST_TEST(row.text.size() <= 12U);
    }
}

BOOST_AUTO_TEST_CASE(view_model_scrolls_to_any_entity_folds_and_picks) {
    pw::World world;
    for (int i = 0; i < 3000; ++i) {
        world.spawn(pond::Frog{.hops = i});
    }
    const pw::Snapshot snapshot = world.snapshot();
    ViewModel view_model;
    view_model.scroll = 1e9;
    const std::vector<ViewModel::Row> last = view_model.build_rows(snapshot, 50, 10);
    BOOST_REQUIRE(last.size() == 10U);
    view_model.handle_click(last.back());
    BOOST_TEST(contains(join_rows(view_model.build_rows(snapshot, 50, 10)), "- ENTITY 2999:0\nFrog  x 0  hops 2999\n"));
    view_model.handle_click(view_model.build_rows(snapshot, 50, 10).front());
    BOOST_TEST(contains(join_rows(view_model.build_rows(snapshot, 50, 10)), "+ ENTITY 2999:0\n- RESOURCES"));
    world.destroy(view_model.selected);
    BOOST_TEST(contains(join_rows(view_model.build_rows(world.snapshot(), 50, 10)), "(gone)"));
}

BOOST_AUTO_TEST_CASE(f1_shows_hit_boxes_takes_the_mouse_and_a_click_picks_an_entity) {
    pw::Game game = pond::game();
    game.setup([](pw::World& world) { world.spawn(pw::Position{100, 100}, pw::Collider::box({120, 20})); });
    pw::Sim sim{game};
    SoftwareRenderer renderer{sim.bus()};
    const pw::Inspector inspector{sim.bus()};
    bool captured = false;
    const auto capture = sim.bus().on<pw::MouseCaptured>([&](const auto& mouse) { captured = mouse.captured; });
    sim.step();
    const auto has_selection_ring = [&] { return find_color_bounds(renderer.frame(), pw::tool_style::accent).x < 100; };
    BOOST_TEST(count_pixels(renderer.frame(), pw::tool_style::hit_box) == 0);

    sim.bus().post(pw::KeyDown{pw::Key::f1});
    BOOST_TEST((find_color_bounds(renderer.frame(), pw::tool_style::hit_box) == pw::Rect{40, 90, 120, 20}));
    BOOST_TEST(captured);
    BOOST_TEST(!has_selection_ring());
    sim.bus().post(pw::PointerMoved{{45, 100}, {45, 100}});
    sim.bus().post(pw::ButtonDown{});
    BOOST_TEST(has_selection_ring());

    sim.bus().post(pw::KeyDown{pw::Key::f1});
    BOOST_TEST(count_pixels(renderer.frame(), pw::tool_style::accent) == 0);
    BOOST_TEST(!captured);
}

BOOST_AUTO_TEST_SUITE_END()
