#include <pinwheel/components/online.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/model/plugins/widgets.hpp>
#include <pinwheel/model/sim.hpp>
#include <pinwheel/views/widget_view.hpp>
#include "support/check.hpp"
#include "support/software_renderer.hpp"

BOOST_AUTO_TEST_SUITE(widgets_test)

struct InputCounts {
    int presses = 0;
    int releases = 0;
};
PINWHEEL_DESCRIBE(InputCounts, presses, releases)

namespace {

enum Row { hint, name, size, help, ok };

pw::Dialog make_dialog() {
    return {.id = "form",
            .title = "A form",
            .widgets = {pw::LabelWidget{"hint", "Fill it in"}, pw::TextBoxWidget{"name", "Name", "", 4},
                        pw::ChoiceWidget{"size", "Size", {"S", "M", "L"}}, pw::ButtonWidget{"help", "Help"},
                        pw::ButtonWidget{"ok", "OK"}},
            .default_button = "ok",
            .cancel_button = "help"};
}

pw::Game make_dialog_game() {
    pw::Game game{"form", {400, 300}};
    game.actions({"up", "down", "left", "right", "start", "click", "cancel", "menu"});
    game.on<pw::Pressed>([](pw::World& world) { ++world.resource<InputCounts>().presses; });
    game.on<pw::Released>([](pw::World& world) { ++world.resource<InputCounts>().releases; });
    game.use(pw::widgets);
    game.on<pw::Joined>(
        [](pw::World& world, const pw::Joined& joined) { pw::open_dialog(world, joined.player, make_dialog()); });
    game.on_press("menu", [](pw::World& world, const pw::Pressed& pressed) {
        pw::open_dialog(world, pressed.player, make_dialog());
    });
    game.on<pw::ButtonPushed>([](pw::World& world, const pw::ButtonPushed& pushed) {
        if (pushed.button == "ok") {
            pw::close_dialog(world, pushed.player);
        }
    });
    return game;
}

struct DialogFixture {
    DialogFixture() { sim.step(); }

    void tap(std::initializer_list<pw::Name> actions, int player = 0) {
        for (const pw::Name action : actions) {
            sim.tap(action, player);
        }
        sim.step();
    }
    void send(pw::ValueRef command) {
        sim.send(command);
        sim.step();
    }
    void click(pw::Vec2 at) {
        sim.send(pw::Pointed{at});
        tap({"click"});
    }
    [[nodiscard]] bool is_open(int player = 0) const {
        return sim.snapshot().resource<pw::Dialogs>().of(player) != nullptr;
    }
    [[nodiscard]] pw::Dialog get_dialog(int player = 0) const {
        BOOST_REQUIRE(is_open(player));
        return *sim.snapshot().resource<pw::Dialogs>().of(player);
    }
    [[nodiscard]] std::string get_text(int player = 0) const {
        return get_dialog(player).get<pw::TextBoxWidget>("name").value;
    }
    [[nodiscard]] int get_chosen() const { return get_dialog().get<pw::ChoiceWidget>("size").chosen; }
    [[nodiscard]] std::string get_pushed_buttons() const {
        std::string all;
        for (const pw::ButtonPushed& event : sim.events<pw::ButtonPushed>()) {
            all += event.button.text() + ";";
        }
        return all;
    }

    pw::Game game = make_dialog_game();
    pw::Sim sim{game};
    pw::Field field{400, 300};
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(focus_skips_labels_and_wraps, DialogFixture) {
    BOOST_TEST(get_dialog().focus == name);
    BOOST_TEST(get_dialog().typing());
    tap({"up"});
    BOOST_TEST(get_dialog().focus == ok);
    tap({"down", "down"});
    BOOST_TEST(get_dialog().focus == size);
    BOOST_TEST(!get_dialog().typing());
}

BOOST_FIXTURE_TEST_CASE(text_box_counts_and_erases_whole_characters, DialogFixture) {
    send(pw::Typed{"Zoë猫 and more"});
    BOOST_TEST(get_text() == "Zoë猫");
    send(pw::Typed{"\b\be"});
    BOOST_TEST(get_text() == "Zoe");
    send(pw::Typed{"\b\b\b\b\b"});
    send(pw::Typed{"\b"});
    BOOST_TEST(get_text() == "");
    BOOST_TEST(sim.events<pw::WidgetChanged>().size() == 3U);
}

BOOST_FIXTURE_TEST_CASE(text_box_rejects_control_characters_and_malformed_utf8, DialogFixture) {
    send(pw::Typed{"a\n\t\x1b\x7f\xc2\x85\xc0\xaf\xed\xa0\x80\xff\xe7\x8cz"});
    BOOST_TEST(get_text() == "az");
}

BOOST_FIXTURE_TEST_CASE(gamepad_alone_can_write, DialogFixture) {
    tap({"click", "right", "click", "right", "right", "left", "click", "cancel"});
    BOOST_TEST(get_text() == "Bb");
    tap({"cancel", "cancel", "cancel"});
    BOOST_TEST(get_pushed_buttons() == "help;");
}

BOOST_FIXTURE_TEST_CASE(choice_wraps_both_ways, DialogFixture) {
    tap({"down", "left"});
    BOOST_TEST(get_chosen() == 2);
    tap({"right", "click"});
    BOOST_TEST(get_chosen() == 1);
    BOOST_TEST(sim.events<pw::WidgetChanged>().back().widget.text() == "size");
}

BOOST_FIXTURE_TEST_CASE(accept_pushes_the_focused_button_or_else_the_default, DialogFixture) {
    tap({"down", "down", "start", "up", "start"});
    BOOST_TEST(get_pushed_buttons() == "help;ok;");
    BOOST_TEST(!is_open());
}

BOOST_FIXTURE_TEST_CASE(click_activates_only_what_is_under_the_pointer, DialogFixture) {
    const pw::Rect box = get_dialog().value_box(field, size);
    click({box.x + 2, box.centre().y});
    BOOST_TEST(get_chosen() == 2);
    click({box.right() - 2, box.centre().y});
    BOOST_TEST(get_chosen() == 0);
    click(get_dialog().row(field, name).centre());
    BOOST_TEST(get_dialog().typing());
    BOOST_TEST(get_text() == "");
    click(get_dialog().row(field, help).centre());
    click(get_dialog().row(field, hint).centre());
    click({1, 1});
    BOOST_TEST(get_pushed_buttons() == "help;");
}

BOOST_FIXTURE_TEST_CASE(resting_pointer_does_not_turn_a_key_press_into_a_click, DialogFixture) {
    send(pw::Pointed{get_dialog().row(field, ok).centre()});
    tap({"down", "click"});
    BOOST_TEST(get_chosen() == 1);
    BOOST_TEST(get_pushed_buttons() == "");
}

BOOST_FIXTURE_TEST_CASE(open_dialog_takes_the_input_even_the_press_that_closes_it, DialogFixture) {
    sim.send(pw::Pointed{{5, 5}});
    send(pw::Pressed{"down"});
    BOOST_TEST(!sim.snapshot().input(0).held("down"));
    BOOST_TEST(sim.snapshot().input(0).pointer().x == 0);
    tap({"start"});
    send(pw::Released{"down"});
    BOOST_TEST(sim.snapshot().resource<InputCounts>().presses == 0);
    BOOST_TEST(sim.snapshot().resource<InputCounts>().releases == 0);
    tap({"left"});
    BOOST_TEST(sim.snapshot().resource<InputCounts>().presses == 1);
    BOOST_TEST(sim.snapshot().resource<InputCounts>().releases == 1);
}

BOOST_FIXTURE_TEST_CASE(opening_a_dialog_releases_held_actions_once, DialogFixture) {
    tap({"start"});
    send(pw::Pressed{"left"});
    tap({"menu"});
    BOOST_TEST(!sim.snapshot().input(0).held("left"));
    send(pw::Released{"left"});
    BOOST_TEST(sim.snapshot().resource<InputCounts>().releases == 2);
}

BOOST_FIXTURE_TEST_CASE(each_player_has_a_dialog_which_leaves_with_them, DialogFixture) {
    send(pw::Joined{3});
    send(pw::Typed{"Bo", 3});
    BOOST_TEST(get_text(0) == "");
    tap({"start"});
    BOOST_TEST(get_text(3) == "Bo");
    send(pw::Left{3});
    BOOST_TEST(!is_open(3));
}

BOOST_AUTO_TEST_CASE(wrong_ids_are_errors_that_list_the_right_ones) {
    BOOST_TEST(contains(error_of([] { return make_dialog().get<pw::ButtonWidget>("okay"); }), "it has: help, ok"));
    pw::World world;
    pw::Dialog dialog = make_dialog();
    dialog.default_button = "name";
    BOOST_TEST(contains(error_of([&] { pw::open_dialog(world, 0, dialog); }), "no ButtonWidget \"name\""));
    BOOST_TEST(contains(error_of([&] { pw::dialog_of(world, 0); }), "no open dialog"));
}

BOOST_FIXTURE_TEST_CASE(random_input_never_breaks_a_dialog, DialogFixture) {
    pw::Random random{5};
    for (int round = 0; round < 500; ++round) {
        sim.send(pw::Typed{random.pick(std::array{"é", "\b", "", "xy"})});
        if (random.chance(0.3F)) {
            sim.send(pw::Pointed{random.point_in(field.rect())});
        }
        tap({random.pick(game.info()->actions), "menu"});
        BOOST_REQUIRE(get_dialog().focus >= name && get_dialog().focus <= ok);
        BOOST_REQUIRE(get_chosen() >= 0 && get_chosen() < 3);
        BOOST_REQUIRE(get_text().size() <= 8);
    }
}

BOOST_FIXTURE_TEST_CASE(view_draws_the_dialogs_of_this_machines_players_where_clicks_land, DialogFixture) {
    SoftwareRenderer renderer{sim.bus()};
    const pw::WidgetTheme theme;
    const pw::WidgetView view{sim.bus(), theme};
    sim.step();
    const pw::Rect drawn = find_color_bounds(renderer.frame(), theme.border);
    BOOST_TEST((drawn == get_dialog().panel(field)));
    sim.edit([](pw::World& world) {
        pw::open_dialog(world, 1, *world.resource<pw::Dialogs>().of(0));
        pw::close_dialog(world, 0);
    });
    BOOST_TEST((find_color_bounds(renderer.frame(), theme.border) == drawn));

    pw::World online;
    online.restore(sim.snapshot());
    online.resource<pw::Online>().on = true;
    sim.bus().post(pw::Restored{online.snapshot()});
    BOOST_TEST(count_pixels(renderer.frame(), theme.panel) == 0);
}

BOOST_FIXTURE_TEST_CASE(view_shrinks_text_that_would_overflow_the_dialog, DialogFixture) {
    SoftwareRenderer renderer{sim.bus()};
    const pw::WidgetView view{sim.bus(),
                              {.text = pw::colors::red, .dim_text = pw::colors::green, .accent = pw::colors::blue}};
    const std::string long_text(32, 'H');  // 384 pixels at the default size, in a dialog of 320.
    const auto render = [&](const pw::Widget& widget, const std::string& title = "") {
        sim.edit([&](pw::World& world) {
            pw::open_dialog(world, 0, {.title = title, .widgets = {widget}});
            pw::dialog_of(world, 0).focus = -1;
        });
        return renderer.frame();
    };
    const auto check_inside = [](const pw::Rect& drawn, const pw::Rect& bounds) {
        BOOST_TEST(drawn.x >= bounds.x);
        BOOST_TEST(drawn.right() <= bounds.right());
        BOOST_TEST(drawn.width > 0.9F * bounds.width);
    };
    const pw::Pixels label = render(pw::LabelWidget{"label", long_text}, long_text);
    check_inside(find_color_bounds(label, pw::colors::green), get_dialog().panel(field));
    check_inside(find_color_bounds(label, pw::colors::blue), get_dialog().panel(field));
    const pw::Pixels button = render(pw::ButtonWidget{"button", long_text});
    check_inside(find_color_bounds(button, pw::colors::red), get_dialog().row(field, 0));
    const pw::Pixels choice = render(pw::ChoiceWidget{"choice", "", {long_text}});
    check_inside(find_color_bounds(choice, pw::colors::red), get_dialog().value_box(field, 0));
}

BOOST_AUTO_TEST_CASE(clickable_entity_takes_only_the_clicks_on_it) {
    pw::Game game{"board", {400, 300}};
    game.actions({"click"});
    game.use(pw::widgets);
    game.on<pw::Pressed>([](pw::World& world) { ++world.resource<InputCounts>().presses; });
    game.setup([](pw::World& world) { world.spawn(pw::Position{100, 100}, pw::Clickable{"again", {40, 20}}); });
    pw::Sim sim{game};
    for (const pw::Vec2 at : {pw::Vec2{119, 109}, pw::Vec2{121, 100}}) {
        sim.send(pw::Pointed{at});
        sim.tap("click");
        sim.step();
        BOOST_TEST(sim.snapshot().resource<InputCounts>().presses == (at.x > 120 ? 1 : 0));
    }
    BOOST_REQUIRE(sim.events<pw::ButtonPushed>().size() == 1U);
    BOOST_TEST(sim.events<pw::ButtonPushed>()[0].button == pw::Name{"again"});
}

BOOST_AUTO_TEST_CASE(clickable_that_no_action_can_click_is_an_error) {
    pw::Game game{"board", {400, 300}};
    game.actions({"build"});
    game.use(pw::widgets);
    game.setup([](pw::World& world) { world.spawn(pw::Position{}, pw::Clickable{"again", {40, 20}}); });
    const std::string error = error_of([&] { pw::Sim{game}.step(); });
    for (const char* part : {"Clickable", "\"click\"", "build", "DialogActions::activate"}) {
        BOOST_TEST(contains(error, part), error);
    }
    game.setup([](pw::World& world) { world.resource<pw::DialogActions>().activate = "build"; });
    pw::Sim sim{game};
    sim.tap("build");
    sim.step();
    BOOST_TEST(sim.events<pw::ButtonPushed>().size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
