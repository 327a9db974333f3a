#include <pinwheel/controllers/input.hpp>
#include <pinwheel/model/game.hpp>
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(bindings_test)

namespace {

using pw::Key;
using pw::Mouse;
using pw::Pad;

pw::Game make_game() {
    pw::Game game{"test", {100, 100}};
    game.actions({"left", "fire", "punch"});
    return game;
}

std::string format_bindings(const std::vector<pw::Binding>& list) {
    std::string text;
    for (const pw::Binding& binding : list) {
        text += binding.action.text() + "=" + pw::name_of(binding.control) + "/" + std::to_string(binding.player) + " ";
    }
    return text;
}

std::string apply_bindings_file(const std::string& content) {
    const TempDir directory;
    return format_bindings(
        pw::read_bindings(directory.write("keys.txt", content), *make_game().info(),
                          {{"left", Key::left}, {"fire", Key::z}, {"punch", Key::z}, {"left", Key::a, 1}}));
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_control_is_found_by_its_name) {
    const auto check_up_to = [](auto last) {
        for (int number = 0; number <= static_cast<int>(last); ++number) {
            const pw::Control control = static_cast<decltype(last)>(number);
            BOOST_TEST((pw::control_named(pw::name_of(control)) == control));
        }
    };
    check_up_to(Key::numpad_divide);
    check_up_to(Mouse::wheel_down);
    check_up_to(Pad::aim_click);
    BOOST_TEST(pw::name_of(Key::page_down) == "page_down");
    BOOST_TEST((pw::control_named("Esc") == pw::Control{Key::escape}));
}

BOOST_AUTO_TEST_CASE(bindings_file_replaces_only_the_actions_that_it_names) {
    BOOST_TEST(apply_bindings_file("") == "left=left/0 fire=z/0 punch=z/0 left=a/1 ");
    BOOST_TEST(apply_bindings_file("fire = x, pad_b\npunch = none\n[player 1]\nleft = j\n") ==
               "left=left/0 fire=x/0 fire=pad_b/0 left=j/1 ");
}

BOOST_AUTO_TEST_CASE(key_that_a_file_moves_leaves_its_old_action) {
    BOOST_TEST(apply_bindings_file("left = a") == "fire=z/0 punch=z/0 left=a/0 ");
    BOOST_TEST(apply_bindings_file("fire = z x") == "left=left/0 punch=z/0 left=a/1 fire=z/0 fire=x/0 ");
}

BOOST_AUTO_TEST_CASE(bindings_file_accepts_a_bom_crlf_tabs_and_any_case) {
    const std::string clean = apply_bindings_file("fire = x, 1\n[player 1]\nleft = j\n");
    BOOST_TEST(apply_bindings_file("\xEF\xBB\xBF# mine\r\n\r\n\tFIRE=X num1, # both\r\n[ Player 1 ] \r\n Left\t=\tJ") ==
               clean);
}

BOOST_AUTO_TEST_CASE(error_in_a_bindings_file_reports_its_line) {
    const auto get_error = [](const std::string& line) {
        return error_of([&] { apply_bindings_file("# mine\n" + line); });
    };
    BOOST_TEST(contains(get_error("fier = x"), "keys.txt:2: unknown action \"fier\""));
    BOOST_TEST(contains(get_error("fire = spcae"), "keys.txt:2: unknown control \"spcae\""));
    BOOST_TEST(contains(get_error("fire = spcae"), ", space, "));
    BOOST_TEST(contains(get_error("fire x"), "keys.txt:2: expected ACTION = CONTROL"));
    BOOST_TEST(contains(get_error("fire ="), "keys.txt:2: expected ACTION = CONTROL"));
    BOOST_TEST(contains(get_error("[player 8]"), "[player 0] to [player 7]"));
    BOOST_TEST(contains(get_error(std::string{"f\0i", 3}), "not UTF-8 text"));
    BOOST_TEST(contains(get_error(std::string(70'000, '#')), "keys.txt"));
}

BOOST_AUTO_TEST_SUITE_END()
