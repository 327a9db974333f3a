#include <pinwheel/controllers/clock.hpp>
#include <pinwheel/controllers/input.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/model/model.hpp>
#include <pinwheel/model/plugins/widgets.hpp>
#include <set>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(input_test)

/// The state of a plug-in that is not a dialog.
struct ChatPrompt {
    bool is_open = false;
};
PINWHEEL_DESCRIBE(ChatPrompt, is_open)

namespace {

const bool is_chat_input_mode_declared = pw::declare_input_mode([](const pw::Snapshot& world, int /*player*/) {
    const bool is_open = world.resource<ChatPrompt>().is_open;
    return pw::InputMode{.is_pointer_in_screen_space = is_open, .is_typing = is_open};
});

using pw::Key;
using pw::Mouse;
using pw::Pad;

pw::Game make_game() {
    pw::Game game{"test", {100, 100}};
    game.actions({"left", "fire", "punch"});
    return game;
}

const std::vector<pw::Binding> bindings{{"left", Key::left},       {"left", Pad::stick_left}, {"fire", Key::z},
                                        {"fire", Key::space},      {"fire", Pad::a},          {"punch", Mouse::left},
                                        {"fire", Mouse::wheel_up}, {"left", Key::a, 1},       {"fire", Key::enter, 1}};

/// A model with an input controller, and the commands that the controller has posted.
class InputFixture {
public:
    explicit InputFixture(std::vector<pw::Binding> initial_bindings = bindings, pw::InputOptions options = {})
        : input_{bus, std::move(initial_bindings), options}, model{bus, game} {
        log_command<pw::Pressed>([](const auto& command) { return "+" + command.action.text(); });
        log_command<pw::Released>([](const auto& command) { return "-" + command.action.text(); });
        log_command<pw::Joined>([](const auto&) { return std::string{"joined"}; });
        log_command<pw::Typed>([](const auto& command) { return "'" + command.text + "'"; });
        log_command<pw::Pointed>(
            [](const auto& command) { return "@" + std::to_string(static_cast<int>(command.at.x)); });
        send(pw::Started{game.info(), false}, pw::Tick{});
    }

    /// Posts `events` and returns the resulting commands, such as "+fire -fire/1".
    template <class... Events>
    std::string send(Events... events) {
        // As with the clock, a Tick comes after the bus has been drained.
        ((std::is_same_v<Events, pw::Tick> ? bus.drain() : void(), bus.post(events)), ...);
        bus.drain();
        return std::exchange(command_log_, "");
    }

    /// Loads a changed copy of the world.
    std::string load(const std::function<void(pw::World&)>& change) {
        pw::World world = game.start(0);
        world.restore(model.snapshot());
        change(world);
        return send(pw::Load{world.snapshot()});
    }

    pw::Game game = make_game();
    pw::Bus bus;

private:
    template <class Command, class F>
    void log_command(F text) {
        subscriptions_.push_back(bus.on<Command>([this, text](const Command& command) {
            command_log_ += (command_log_.empty() ? "" : " ") + text(command);
            command_log_ += command.player != 0 ? "/" + std::to_string(command.player) : "";
        }));
    }

    pw::InputController input_;
    std::vector<pw::Subscription> subscriptions_;
    std::string command_log_;

public:
    pw::Model model;
};

pw::PointerMoved make_pointer_move(float x) {
    return {.screen = {x + 1000, 0}, .world = {x, 0}};
}

}  // namespace

BOOST_AUTO_TEST_CASE(tap_within_a_frame_of_any_number_of_ticks_is_one_press_and_one_release) {
    for (const int ticks : {0, 1, 4}) {
        InputFixture fixture;
        int pressed = 0;
        int released = 0;
        const auto subscription = fixture.bus.on<pw::Confirmed>([&](const pw::Confirmed& tick) {
            for (const pw::Value& command : tick.commands) {
                pressed += command.as<pw::Pressed>() != nullptr ? 1 : 0;
                released += command.as<pw::Released>() != nullptr ? 1 : 0;
            }
        });
        pw::Clock clock{fixture.bus};
        fixture.bus.post(pw::KeyDown{Key::z});
        fixture.bus.post(pw::KeyUp{Key::z});
        clock.turn((ticks + 0.25) / 60);
        BOOST_TEST(fixture.model.snapshot().tick() == 1 + ticks);
        clock.turn(2.0 / 60);
        BOOST_TEST(pressed == 1);
        BOOST_TEST(released == 1);
    }
}

BOOST_AUTO_TEST_CASE(losing_the_focus_releases_everything) {
    InputFixture fixture;
    BOOST_TEST(fixture.send(pw::KeyDown{Key::left}, pw::PadMoved{0, Pad::a, 1}) == "+left +fire");
    BOOST_TEST(fixture.send(pw::FocusLost{}) == "-left -fire");
    BOOST_TEST(fixture.send(pw::KeyUp{Key::left}, pw::PadMoved{0, Pad::a, 1}) == "");
    BOOST_TEST(fixture.send(pw::FocusGained{}, pw::PadMoved{0, Pad::a, 1}) == "+fire");
}

BOOST_AUTO_TEST_CASE(action_with_two_keys_is_held_until_both_are_up) {
    InputFixture fixture;
    BOOST_TEST(fixture.send(pw::KeyDown{Key::z}, pw::KeyDown{Key::space}, pw::KeyUp{Key::z}, pw::Tick{}) == "+fire");
    BOOST_TEST(fixture.model.snapshot().input().held("fire"));
    BOOST_TEST(fixture.send(pw::KeyUp{Key::space}) == "-fire");
}

BOOST_AUTO_TEST_CASE(after_a_load_the_world_holds_what_the_devices_hold) {
    InputFixture fixture;
    fixture.send(pw::KeyDown{Key::left}, pw::Tick{});
    const pw::Snapshot holding_left = fixture.model.snapshot();
    BOOST_TEST(fixture.send(pw::Load{holding_left}) == "");
    fixture.send(pw::KeyUp{Key::left}, pw::KeyDown{Key::z}, pw::Tick{});
    BOOST_TEST(fixture.send(pw::Load{holding_left}) == "-left +fire");
}

BOOST_AUTO_TEST_CASE(key_that_goes_down_together_with_a_load_is_pressed_once) {
    InputFixture fixture;
    const pw::Load load{fixture.model.snapshot()};
    BOOST_TEST(fixture.send(pw::KeyDown{Key::z}, load, pw::KeyDown{Key::a}, pw::Tick{}) == "+fire joined/1 +left/1");
    BOOST_TEST(fixture.model.snapshot().input(0).held("fire"));
    BOOST_TEST(fixture.model.snapshot().input(1).held("left"));
}

BOOST_AUTO_TEST_CASE(pointer_is_sent_once_a_tick_and_before_each_click) {
    InputFixture fixture;
    BOOST_TEST(fixture.send(make_pointer_move(1), make_pointer_move(2), make_pointer_move(3)) == "@3");
    BOOST_TEST(fixture.send(pw::Poll{}, make_pointer_move(4)) == "");
    fixture.send(pw::Tick{});
    BOOST_TEST(fixture.send(pw::Poll{}) == "@4");
    fixture.send(pw::Tick{});
    BOOST_TEST(fixture.send(pw::Poll{}, make_pointer_move(4)) == "");
    BOOST_TEST(fixture.send(make_pointer_move(5), pw::ButtonDown{}, make_pointer_move(6), pw::ButtonUp{}) ==
               "@5 +punch @6 -punch");
    BOOST_TEST(fixture.send(make_pointer_move(7), pw::ButtonDown{Mouse::right}) == "");
}

BOOST_AUTO_TEST_CASE(pointer_can_be_kept_out_of_the_game) {
    BOOST_TEST(InputFixture(bindings, {.pointer = false}).send(make_pointer_move(1), pw::ButtonDown{}) == "+punch");
}

BOOST_AUTO_TEST_CASE(captured_mouse_does_not_click_but_still_releases) {
    InputFixture fixture;
    BOOST_TEST(fixture.send(pw::ButtonDown{}, pw::MouseCaptured{}, pw::ButtonUp{}, pw::ButtonDown{}) ==
               "+punch -punch");
    BOOST_TEST(fixture.send(pw::ButtonUp{}, pw::MouseCaptured{false}, pw::ButtonDown{}) == "+punch");
}

BOOST_AUTO_TEST_CASE(each_whole_notch_of_the_wheel_is_a_tap) {
    InputFixture fixture;
    BOOST_TEST(fixture.send(pw::WheelTurned{0.5F}) == "");
    BOOST_TEST(fixture.send(pw::WheelTurned{1.5F}, pw::WheelTurned{-1}) == "+fire -fire +fire -fire");
}

BOOST_AUTO_TEST_CASE(text_is_sent_only_if_enabled) {
    BOOST_TEST(InputFixture{}.send(pw::TextEntered{"é"}) == "'é'");
    BOOST_TEST(InputFixture(bindings, {.text = false}).send(pw::TextEntered{"é"}) == "");
}

BOOST_AUTO_TEST_CASE(open_text_box_takes_the_letters_and_the_pointer_is_on_the_screen) {
    InputFixture fixture{bindings, {.text = false}};
    fixture.load([](pw::World& world) {
        world.resource<pw::Dialogs>().players = {pw::Dialog{.widgets = {pw::TextBoxWidget{}}, .focus = 0}};
    });
    BOOST_TEST(fixture.send(pw::KeyDown{Key::z}, pw::TextEntered{"z"}, pw::KeyUp{Key::z}) == "'z'");
    BOOST_TEST(fixture.send(pw::KeyDown{Key::left}, make_pointer_move(5)) == "+left @1005");
    BOOST_TEST(fixture.send(pw::ButtonDown{}) == "@1005 +punch");
}

BOOST_AUTO_TEST_CASE(game_receives_the_pointer_when_a_dialog_closes) {
    InputFixture fixture;
    const pw::Snapshot closed = fixture.model.snapshot();
    fixture.load([](pw::World& world) { world.resource<pw::Dialogs>().players = {pw::Dialog{}}; });
    BOOST_TEST(fixture.send(pw::PointerMoved{{5, 0}, {5, 0}}) == "@5");
    BOOST_TEST(fixture.send(pw::Stepped{closed}, pw::Poll{}) == "@5");
    BOOST_TEST(fixture.send(pw::Stepped{closed}, pw::Poll{}) == "");
}

BOOST_AUTO_TEST_CASE(any_plugin_can_select_text_entry_and_a_screen_space_pointer) {
    BOOST_REQUIRE(is_chat_input_mode_declared);
    InputFixture fixture{bindings, {.text = false}};
    BOOST_TEST(fixture.send(pw::KeyDown{Key::z}, pw::TextEntered{"z"}, pw::KeyUp{Key::z}, make_pointer_move(5)) ==
               "+fire -fire @5");
    fixture.send(pw::Tick{});
    fixture.load([](pw::World& world) { world.resource<ChatPrompt>().is_open = true; });
    BOOST_TEST(fixture.send(pw::KeyDown{Key::z}, pw::TextEntered{"z"}, pw::KeyUp{Key::z}, make_pointer_move(5)) ==
               "'z' @1005");
}

BOOST_AUTO_TEST_CASE(poll_sends_its_newest_pointer_move_even_if_the_window_subscribed_last) {
    InputFixture fixture;
    BOOST_TEST(fixture.send(make_pointer_move(1), make_pointer_move(2)) == "@2");
    BOOST_TEST(fixture.send(make_pointer_move(3), pw::Tick{}) == "");
    const auto window = fixture.bus.on<pw::Poll>([&](const pw::Poll&) { fixture.bus.post(make_pointer_move(4)); });
    BOOST_TEST(fixture.send(pw::Poll{}) == "@4");
}

BOOST_AUTO_TEST_CASE(stick_has_a_dead_zone_and_does_not_chatter_on_its_edge) {
    InputFixture fixture;
    const auto tilt = [&](float amount) { return fixture.send(pw::PadMoved{0, Pad::stick_left, amount}); };
    BOOST_TEST(tilt(0.3F) == "");
    BOOST_TEST(tilt(0.36F) == "+left");
    BOOST_TEST(tilt(0.33F) == "");
    BOOST_TEST(tilt(0.2F) == "-left");
}

BOOST_AUTO_TEST_CASE(disconnecting_a_gamepad_releases_only_its_own_controls) {
    InputFixture fixture;
    BOOST_TEST(fixture.send(pw::PadMoved{0, Pad::a, 1}, pw::PadMoved{1, Pad::stick_left, 1}) == "+fire +left");
    BOOST_TEST(fixture.send(pw::PadPlugged{1, false}) == "-left");
    BOOST_TEST(fixture.send(pw::PadPlugged{1, true}, pw::PadMoved{1, Pad::stick_left, 1}) == "+left");
}

BOOST_AUTO_TEST_CASE(players_take_the_gamepads_in_turn) {
    InputFixture fixture{{{"fire", Pad::a}, {"fire", Pad::a, 1}}};
    BOOST_TEST(fixture.send(pw::PadMoved{1, Pad::a, 1}, pw::PadMoved{0, Pad::a, 1}) == "joined/1 +fire/1 +fire");
}

BOOST_AUTO_TEST_CASE(second_player_joins_once_and_again_in_a_world_without_them) {
    InputFixture fixture;
    const pw::Snapshot alone = fixture.model.snapshot();
    BOOST_TEST(fixture.send(pw::KeyDown{Key::a}, pw::KeyDown{Key::enter}, pw::Tick{}) == "joined/1 +left/1 +fire/1");
    BOOST_TEST(fixture.model.snapshot().input(1).joined());
    BOOST_TEST(!fixture.model.snapshot().input(0).held("left"));
    BOOST_TEST(fixture.send(pw::Load{alone}) == "joined/1 +left/1 +fire/1");
}

BOOST_AUTO_TEST_CASE(seated_input_sends_commands_only_for_its_player) {
    InputFixture fixture;
    fixture.send(pw::Pressed{"left", 0}, pw::Tick{});
    BOOST_TEST(fixture.send(pw::Seated{3}, pw::Tick{}) == "");
    BOOST_TEST(fixture.send(pw::KeyDown{Key::z}, pw::KeyDown{Key::a}, make_pointer_move(2)) == "+fire/3 @2/3");
    BOOST_TEST(fixture.send(pw::Load{fixture.model.snapshot()}) == "+fire/3");
}

BOOST_AUTO_TEST_CASE(before_a_network_game_begins_only_what_is_still_held_counts) {
    InputFixture fixture{bindings, {.networked = true}};
    BOOST_TEST(fixture.send(pw::ButtonDown{}, pw::ButtonUp{}, pw::TextEntered{"a"}, pw::Seated{0}) == "");
    BOOST_TEST(fixture.send(pw::ButtonDown{}, pw::ButtonUp{}, pw::KeyDown{Key::z}) == "");
    BOOST_TEST(fixture.send(pw::Tick{}) == "+fire");
}

BOOST_AUTO_TEST_CASE(rebinding_moves_a_held_key_to_its_new_action) {
    InputFixture fixture;
    BOOST_TEST(fixture.send(pw::KeyDown{Key::z}, pw::Rebind{{{"left", Key::z}}}) == "+fire -fire +left");
    BOOST_TEST(contains(error_of([&] { fixture.send(pw::Rebind{{{"lfet", Key::z}}}); }), "lfet"));
    BOOST_TEST(fixture.send(pw::KeyUp{Key::z}) == "-left");
}

BOOST_AUTO_TEST_CASE(binding_to_an_unknown_action_or_player_is_an_error) {
    const std::string message = error_of([] { InputFixture{{{"fier", Key::z}}}; });
    BOOST_TEST(contains(message, "cannot bind z"));
    BOOST_TEST(contains(message, "fire, left, punch"));
    BOOST_TEST(contains(error_of([] { InputFixture{{{"fire", Key::z, 8}}}; }), "no player 8"));
}

BOOST_AUTO_TEST_CASE(world_holds_what_the_keys_hold_whatever_happens_between_ticks) {
    const std::vector keys{Key::left, Key::z, Key::space, Key::a, Key::enter};
    InputFixture fixture;
    pw::Random random{7};
    std::set<Key> down;
    std::vector past{fixture.model.snapshot()};
    for (int round = 0; round < 2000; ++round) {
        const Key key = random.pick(keys);
        const int choice = random.integer(0, 19);
        if (choice < 7) {
            down.insert(key);
            fixture.send(pw::KeyDown{key});
        } else if (choice < 12) {
            down.erase(key);
            fixture.send(pw::KeyUp{key});
        } else if (choice == 12) {
            down.clear();
            fixture.send(pw::FocusLost{}, pw::FocusGained{});
        } else if (choice < 16) {
            fixture.send(pw::Load{random.pick(past)});
        } else {
            fixture.send(pw::Tick{});
            const pw::Snapshot world = past.emplace_back(fixture.model.snapshot());
            BOOST_REQUIRE(world.input(0).held("left") == down.contains(Key::left));
            BOOST_REQUIRE(world.input(0).held("fire") == (down.contains(Key::z) || down.contains(Key::space)));
            BOOST_REQUIRE(world.input(1).held("left") == down.contains(Key::a));
            BOOST_REQUIRE(world.input(1).held("fire") == down.contains(Key::enter));
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
