#include <deque>
#include <limits>
#include <pinwheel/assets/assets.hpp>
#include <pinwheel/components/widgets.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/views/string_table.hpp>
#include <pinwheel/views/widget_view.hpp>
#include "support/drawing_fixture.hpp"
#include "views/translation/plural_rule.hpp"

BOOST_AUTO_TEST_SUITE(string_table_test)

namespace {

const std::string russian_path = PINWHEEL_SOURCE_DIR "/tests/fuzz/translation/corpus/ru.po";

/// Embeds `text` as an asset with a unique name that ends in ".po".
pw::Name embed_catalog(std::string text) {
    static std::deque<std::string> texts;
    const std::string name = "catalog" + std::to_string(texts.size()) + ".po";
    pw::embed_asset(name, texts.emplace_back(std::move(text)));
    return name;
}

pw::StringTable make_table(std::string text) {
    return pw::StringTable{{{"de", embed_catalog(std::move(text))}}, "de"};
}

std::string get_load_error(const std::string& text) {
    return error_of([&] { make_table(text); });
}

}  // namespace

BOOST_AUTO_TEST_CASE(language_changes_at_run_time) {
    pw::StringTable strings{{{"ru", russian_path}}};
    BOOST_TEST(strings.translate("Hello, {name}!", {{"name", "Ada"}}) == "Hello, Ada!");
    strings.set_language("RU_ru");
    BOOST_TEST(strings.translate("Hello, {name}!", {{"name", "Ada"}}) == "Привет, \"Ada\"!\n");
    BOOST_TEST(strings.translate_in_context("door", "Open") == "Открыта");
    BOOST_TEST(strings.translate("Open") == "Open");
    BOOST_TEST(strings.translate("Old") == "Old");
    BOOST_TEST(strings.translate("Quit") == "Выход");
    BOOST_TEST(strings.translate("") == "");
    BOOST_TEST(error_of([&] { strings.set_language("fr"); }) ==
               "unknown language \"fr\"; the string table has: en, ru");
    BOOST_TEST(strings.get_language().text() == "RU_ru");
    strings.set_language("en");
    BOOST_TEST(strings.translate("Quit") == "Quit");
    BOOST_TEST((strings.get_languages() == std::vector<pw::Name>{"en", "ru"}));
}

BOOST_AUTO_TEST_CASE(plural_form_follows_the_rule_of_the_language) {
    pw::StringTable strings{{{"ru", russian_path}}};
    const auto format_coins = [&](std::int64_t count) {
        return strings.translate_plural("{count} coin", "{count} coins", count);
    };
    BOOST_TEST(format_coins(1) == "1 coin");
    BOOST_TEST(format_coins(21) == "21 coins");
    strings.set_language("ru");
    BOOST_TEST(format_coins(21) == "21 монета");
    BOOST_TEST(format_coins(-3) == "-3 монеты");
    BOOST_TEST(format_coins(112) == "112 монет");
    BOOST_TEST(format_coins(std::numeric_limits<std::int64_t>::min()) == "-9223372036854775808 монет");
}

BOOST_AUTO_TEST_CASE(plural_rule_has_the_precedence_of_c) {
    const pw::PluralRule arabic{
        "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;"};
    for (const auto& [count, form] : {std::pair{0U, 0U}, {1, 1}, {2, 2}, {103, 3}, {99, 4}, {102, 5}}) {
        BOOST_TEST(arabic.select_form(count) == form);
    }
    BOOST_TEST(pw::PluralRule{"nplurals=9; plural=9 - 2 - 2 * 3 / 2 + !n"}.select_form(0) == 5U);
    BOOST_TEST(pw::PluralRule{"nplurals=2; plural=1 || 0 && 0"}.select_form(0) == 1U);
}

BOOST_AUTO_TEST_CASE(missing_empty_and_fuzzy_messages_come_from_the_parent_then_the_fallback) {
    pw::StringTable strings{{{"pt-BR", embed_catalog("msgid \"a\"\nmsgstr \"BR\"\nmsgid \"b\"\nmsgstr \"\"\n")},
                             {"pt", embed_catalog("msgid \"b\"\nmsgstr \"PT\"\n#, fuzzy\nmsgid \"c\"\nmsgstr \"?\"")},
                             {"en", embed_catalog("msgid \"a\"\nmsgstr \"A\"\nmsgid \"c\"\nmsgstr \"EN\"")}}};
    strings.set_language("pt-BR");
    BOOST_TEST(strings.translate("a") == "BR");
    BOOST_TEST(strings.translate("b") == "PT");
    BOOST_TEST(strings.translate("c") == "EN");
    BOOST_TEST(strings.translate("d") == "d");
}

BOOST_AUTO_TEST_CASE(arguments_are_inserted_literally) {
    const pw::StringTable strings = make_table("msgid \"key\"\nmsgstr \"{b} {{a}} {a} { }\"");
    BOOST_TEST(strings.translate("key", {{"a", "{b}"}, {"b", 7}}) == "7 {a} {b} { }");
    BOOST_TEST(contains(error_of([&] { return strings.translate("key", {{"a", 1}}); }),
                        ".po:2: the message \"key\" has no argument for {b}; its arguments are: a"));
}

BOOST_AUTO_TEST_CASE(byte_order_mark_line_endings_and_escapes_are_read) {
    for (const std::string newline : {"\n", "\r\n", "\r"}) {
        const std::string text = "\xEF\xBB\xBFmsgid \"a\"" + newline + R"(  msgstr "\t\\\101" "\x42" )" + newline;
        BOOST_TEST(make_table(text).translate("a") == "\t\\AB");
    }
}

BOOST_AUTO_TEST_CASE(errors_name_the_file_and_line) {
    const std::string plural = "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"x\"\n";
    const auto make_header = [](const std::string& rule) {
        return "msgid \"\"\nmsgstr \"Plural-Forms: " + rule + "\"\n";
    };
    const std::pair<std::string, std::string> cases[] = {
        {"", ".po:1: the file has no header and no messages"},
        {"msgid \"a\"\nmsgstr \"b\n", ".po:2: the string has no closing quote"},
        {"msgid \"a\"\nmsgstr \"say \"hi\"\"\n", ".po:2: expected a string in double quotes"},
        {"msgid \"a\"\nmsgstr \"\\q\"\n", ".po:2: invalid escape sequence at \\q"},
        {"msgid \"a\"\r\nmsgstr \"H\xFCgel\"\n", ".po:2: the line is not valid UTF-8"},
        {"msgid \"a\"\nmsgid \"b\"\n", ".po:2: expected msgstr, but found \"msgid\""},
        {"msgid \"a\"\n", ".po:1: expected msgstr before the end of the file"},
        {"\n\"a\"", ".po:2: expected msgid"},
        {"msgid \"a\"\nmsgstr \"b\"\nmsgid \"a\"\nmsgstr \"c\"",
         ".po:4: the message \"a\" is already translated on line 2"},
        {"msgid \"{name}\"\nmsgstr \"{nom}\"", ".po:2: the message \"{name}\" has no placeholder {nom}; it has: name"},
        {plural + "msgstr[2] \"y\"", ".po:4: expected msgstr[1]"},
        {plural, ".po:3: the message \"a\" has plural forms, but the header has no Plural-Forms field"},
        {make_header("nplurals=2; plural=n!=1;") + plural,
         ".po:5: the message \"a\" has 1 plural forms, but nplurals is 2"},
        {make_header("nplurals=1; plural=n;") + plural, ".po:2: Plural-Forms gives the index 1 for n = 1"},
        {make_header("nplurals=1; plural=(0;") + plural, ".po:2: Plural-Forms: expected \")\" before \";\""}};
    for (const auto& [text, expected] : cases) {
        BOOST_TEST(contains(get_load_error(text), expected));
    }
    BOOST_TEST(contains(error_of([] { pw::StringTable{{{"ru", russian_path}, {"RU", russian_path}}}; }),
                        "the language \"RU\" is listed twice"));
}

BOOST_FIXTURE_TEST_CASE(dialogs_and_notices_are_translated_but_typed_values_are_not, DrawingFixture) {
    world.resource<pw::Field>() = {320, 240};
    const auto render_views = [&](const pw::StringTable* strings, const std::string& text, const std::string& value) {
        pw::Bus private_bus;
        SoftwareRenderer private_renderer{private_bus, {.strings = strings}};
        const pw::WidgetView widgets{private_bus, {.strings = strings}};
        world.resource<pw::Dialogs>().players = {
            pw::Dialog{.title = text,
                       .widgets = {pw::LabelWidget{"label", text}, pw::ButtonWidget{"button", text},
                                   pw::ChoiceWidget{"choice", text, {text}}, pw::TextBoxWidget{"box", text, value}}}};
        private_bus.post(pw::Stepped{world.snapshot()});
        private_bus.post(pw::Notice{text});
        return private_renderer.frame();
    };
    const pw::StringTable german = make_table("msgid \"Back\"\nmsgstr \"Zurück\"");
    BOOST_TEST((render_views(&german, "Back", "Back") == render_views(nullptr, "Zurück", "Back")));
    BOOST_TEST((render_views(&german, "Back", "Back") != render_views(nullptr, "Zurück", "Zurück")));
    BOOST_TEST((render_views(&german, "{a} }}", "") == render_views(nullptr, "{a} }}", "")));
}

BOOST_AUTO_TEST_SUITE_END()
