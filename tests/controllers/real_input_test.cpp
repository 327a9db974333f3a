// Real keys in a real window, and the flags and files that go with them.

#include <SFML/Config.hpp>
#include <algorithm>
#include <pinwheel/app/app.hpp>
#include "platform/files.hpp"
#include "sfml/device_events.hpp"
#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(real_input_test)

namespace {

boost::test_tools::assertion_result has_scancodes(boost::unit_test::test_unit_id /*test*/) {
    return SFML_VERSION_MAJOR >= 3 || SFML_VERSION_MINOR >= 6;
}

struct InputFilesFixture {
    /// Waits until the log has a command for an action.
    [[nodiscard]] bool wait_for_command(const std::string& event, const std::string& action) const {
        const std::string expected = R"("event":")" + event + R"(","data":{"action":")" + action + '"';
        return wait_until([&] { return pw::read_file(log).find(expected) != std::string::npos; });
    }
    [[nodiscard]] Environment write_user_bindings(const std::string& content) const {
        std::filesystem::create_directories(directory / "mover");
        directory.write("mover/bindings.txt", content);
        return {{"XDG_DATA_HOME", directory / ""}};
    }

    TempDir directory;
    std::string log = directory.write("log.jsonl", "");
    std::string mover = example("mover");
};

}  // namespace

BOOST_AUTO_TEST_CASE(gamepad_axes_become_directions_and_triggers) {
    pw::Bus bus;
    const pw::InputController input{bus,
                                    {{"left", pw::Pad::stick_left},
                                     {"right", pw::Pad::stick_right},
                                     {"fire", pw::Pad::right_trigger},
                                     {"duck", pw::Pad::aim_down}}};
    std::string command_log;
    const auto presses =
        bus.on<pw::Pressed>([&](const pw::Pressed& press) { command_log += "+" + press.action.text(); });
    const auto releases = bus.on<pw::Released>([&](const pw::Released& up) { command_log += "-" + up.action.text(); });
    const auto move = [&](pw::RightStickAxes aim, sf::Joystick::Axis axis, std::initializer_list<float> positions) {
        for (const float position : positions) {
            for (const pw::PadMoved& moved : pw::convert_pad_axis(0, aim, axis, position)) {
                bus.post(moved);
            }
        }
        bus.drain();
        return std::exchange(command_log, "");
    };
    BOOST_TEST(move(pw::RightStickAxes::u_and_v, sf::Joystick::Axis::X, {-20, -100, 100, 0}) ==
               "+left-left+right-right");
    BOOST_TEST(move(pw::RightStickAxes::u_and_v, sf::Joystick::Axis::R, {-100, 100, -100}) == "+fire-fire");
    // A stick at rest is where a trigger would be half pulled.
    BOOST_TEST(move(pw::RightStickAxes::z_and_r, sf::Joystick::Axis::R, {100, 0}) == "+duck-duck");
}

BOOST_FIXTURE_TEST_CASE(held_key_is_released_when_the_focus_is_lost, InputFilesFixture) {
    const WindowedProcess game{{mover, "--log", log}};
    game.hold("Left");
    BOOST_REQUIRE(wait_for_command("Pressed", "left"));
    game.focus(false);
    BOOST_TEST(wait_for_command("Released", "left"));
}

BOOST_FIXTURE_TEST_CASE(users_own_bindings_are_used, InputFilesFixture) {
    const WindowedProcess game{{mover, "--log", log},
                               write_user_bindings("left = j\nright = mouse_wheel_down, numpad_plus")};
    game.tap("j");
    game.click(10, 10, 5);
    BOOST_TEST(wait_for_command("Released", "left"));
    BOOST_TEST(wait_for_command("Released", "right"));
}

BOOST_FIXTURE_TEST_CASE(damaged_users_bindings_are_named_and_kept_and_the_game_plays_on, InputFilesFixture) {
    const Environment environment = write_user_bindings("left = j\nrihgt = l\n");
    WindowedProcess game{{mover, "--log", log}, environment};
    game.tap("Left");
    BOOST_TEST(wait_for_command("Released", "left"));
    const ProcessResult result = game.close();
    BOOST_TEST(contains(result.err, "mover/bindings.txt:2: unknown action \"rihgt\""));
    BOOST_TEST(pw::read_file(directory / "mover/bindings.txt") == "left = j\nrihgt = l\n");
    BOOST_TEST(run_program({mover, "--headless", "--ticks", "1"}, environment).err == "");
}

BOOST_FIXTURE_TEST_CASE(bad_bindings_flag_is_one_error_even_headless, InputFilesFixture) {
    for (const std::string& path : {directory.write("keys.txt", "left = lfet"), directory / "absent.txt"}) {
        const ProcessResult result = run_program({mover, "--headless", "--ticks", "1", "--bindings", path});
        BOOST_TEST(result.status == 1);
        BOOST_TEST(contains(result.err, path));
        BOOST_TEST(std::ranges::count(result.err, '\n') == 1);
    }
}

BOOST_AUTO_TEST_CASE(binding_to_an_unknown_action_fails_a_headless_run) {
    pw::Game game{"test", {10, 10}};
    game.actions({"fire"});
    const auto run_with_binding = [&](pw::Name action) {
        pw::App app{game};
        app.bind(action, pw::Key::z);
        const char* arguments[] = {"test", "--headless", "--ticks", "1"};
        return app.run(4, arguments);
    };
    BOOST_TEST(run_with_binding("fire") == 0);
    BOOST_TEST(run_with_binding("fier") == 1);
}

BOOST_FIXTURE_TEST_CASE(wasd_keeps_its_position_on_an_azerty_keyboard, InputFilesFixture,
                        *boost::unit_test::precondition(has_scancodes)) {
    const std::string keys = directory.write("keys.txt", "left = a\nright = q\n");
    WindowedProcess game{{"sh", "-c", R"(setxkbmap fr && exec "$@")", "sh", mover, "--log", log, "--bindings", keys}};
    game.tap("38");  // The X key code of the key beside Caps Lock, which AZERTY labels Q.
    BOOST_TEST(wait_for_command("Released", "left"));
    game.close();
    BOOST_TEST(!contains(pw::read_file(log), "right"));
}

BOOST_AUTO_TEST_CASE(view_examples_print_the_output_that_they_end_with) {
    for (const std::string name : {"custom_view", "threaded_view"}) {
        const auto lines = pw::read_lines(PINWHEEL_SOURCE_DIR "/examples/" + name + ".cpp", 100'000);
        std::string expected;
        for (auto line = std::ranges::find(lines, "// Output:"); line != lines.end() && ++line != lines.end();) {
            expected += line->substr(3) + '\n';
        }
        const ProcessResult result = run_program({example(name), "--headless"});
        BOOST_TEST(result.status == 0);
        BOOST_TEST(!expected.empty());
        BOOST_TEST(result.out == expected);
    }
}

BOOST_AUTO_TEST_CASE(rules_learn_where_a_resting_mouse_is_unless_a_script_is_playing) {
    const TempDir directory;
    const VirtualDisplay display{{"-screen", "0", "800x450x24"}};
    run_program({"xdotool", "mousemove", "700", "300"}, display.environment());
    const auto run_and_read_log = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {example("mover"), "--ticks", "10", "--log", directory / "log"});
        const ProcessResult result = run_program(arguments, display.environment());
        BOOST_REQUIRE_MESSAGE(result.status == 0, result.err);
        return pw::read_file(directory / "log");
    };
    BOOST_TEST(contains(run_and_read_log({}), R"("Pointed","data":{"at":{"x":700.0,"y":300.0})"));
    BOOST_TEST(!contains(run_and_read_log({"--script", directory.write("script", "1 tap left\n")}), "Pointed"));
}

BOOST_AUTO_TEST_SUITE_END()
