#include <cmath>
#include <map>
#include <pinwheel/core/random.hpp>
#include <pinwheel/reflection/enum_array.hpp>
#include <pinwheel/reflection/grid.hpp>
#include <set>
#include <sstream>
#include "reflection/binary_codec.hpp"
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(value_test)

namespace {

enum class Mood : std::int8_t { sad = -1, glad = 1 };

struct Tree {
    std::vector<Tree> children;
};
PINWHEEL_DESCRIBE(Tree, children)

struct Everything {
    bool flag = false;
    Mood mood = Mood::glad;
    std::uint64_t big = 0;
    float real = 0;
    std::string text;
    pw::Name name;
    pw::Entity entity;
    std::vector<bool> bits;
    std::array<pw::Vec2, 2> points{};
    std::map<std::string, int> table;
    std::set<pw::Name> names;
    std::optional<double> maybe;
    std::variant<std::monostate, int, std::string> either;
    pw::Grid<std::uint8_t> grid;
};
PINWHEEL_DESCRIBE(Everything, flag, mood, big, real, text, name, entity, bits, points, table, names, maybe, either,
                  grid)

struct Padded {
    char small = 0;
    double wide = 0;
};
PINWHEEL_DESCRIBE(Padded, small, wide)

const std::string full =
    R"({"flag":true,"mood":"sad","big":18446744073709551615,"real":0.06,"text":"a \"b\"\né","name":"n","entity":"4:1",)"
    R"("bits":[true,false],"points":[{"x":1.0,"y":"NaN"},{"x":-0.0,"y":"-Infinity"}],"table":[{"first":"k","second":2}],)"
    R"("names":["a","z"],"maybe":0.5,"either":{"index":2,"value":"s"},"grid":{"width":2,"height":1,"cells":[7,8]}})";

template <class, class>
struct Nest {
    enum class Scoped { in, out };
    enum class Far { near = 500, next };
    enum { up, down } unnamed;
};

template <class E>
std::string format_enumerators() {
    std::string names{pw::type_of<E>().name};
    for (const pw::Enumerator& each : pw::type_of<E>().enumerators) {
        names += " " + std::string{each.name} + "=" + std::to_string(each.bits);
    }
    return names;
}

enum class Code { first_weapon = 12345, sword = first_weapon, shield = 0x53484C44, none = 0 };
PINWHEEL_DESCRIBE_ENUM(Code, sword, shield)

enum class Coin { copper, silver, gold, count };
enum Lane { left_lane, right_lane = 2 };

struct Purse {
    pw::EnumArray<Coin, int> coins{};
    pw::EnumArray<Lane, std::string> signs{};
};
PINWHEEL_DESCRIBE(Purse, coins, signs)

pw::Value parse(const std::string& json) {
    return pw::Value::from_json(pw::type_of<Everything>(), json);
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_kind_of_field_survives_json_and_bytes) {
    const pw::Value value = parse(full);
    BOOST_TEST(value.json() == full);
    BOOST_TEST(value.as<Everything>()->table.at("k") == 2);
    pw::BinaryWriter writer;
    writer.value(value);
    const pw::Value again = pw::BinaryReader{writer.bytes}.value(value.type());
    BOOST_TEST(again.json() == full);
    BOOST_TEST((again == value));
    BOOST_TEST((again != pw::Value{Everything{}}));
    for (std::size_t size = 0; size < writer.bytes.size(); ++size) {
        BOOST_TEST(!error_of([&] {
                        pw::BinaryReader{std::string_view{writer.bytes}.substr(0, size)}.value(value.type());
                    }).empty());
    }
}

BOOST_AUTO_TEST_CASE(json_of_any_length_reads_back) {
    Everything value = *parse(full).as<Everything>();
    for (std::size_t length = 600; length < 1100; ++length) {
        value.text.assign(length, ',');
        BOOST_REQUIRE(pw::same(parse(pw::ValueRef{value}.json()), value));
    }
}

BOOST_AUTO_TEST_CASE(bool_that_is_neither_0_nor_1_is_refused) {
    pw::BinaryWriter writer;
    writer.value(Everything{});
    writer.bytes[0] = 2;
    BOOST_TEST(contains(error_of([&] { pw::BinaryReader{writer.bytes}.value(pw::type_of<Everything>()); }), "a bool"));
}

BOOST_AUTO_TEST_CASE(wrong_json_is_an_error_that_gives_the_path) {
    const auto get_parse_error = [](const std::string& json) { return error_of([&] { parse(json); }); };
    BOOST_TEST(contains(get_parse_error(R"({"flga":true})"), R"(Everything has no field "flga"; it has: big, bits)"));
    BOOST_TEST(
        contains(get_parse_error(R"({"mood":128})"), "Everything.mood should be a whole number from -128 to 127"));
    BOOST_TEST(contains(get_parse_error(R"({"big":-1})"), "from 0 to"));
    BOOST_TEST(contains(get_parse_error(R"({"points":[{"x":"1"},{}]})"), "Everything.points[0].x should be a number"));
    BOOST_TEST(contains(get_parse_error(R"({"real":1e99})"), "in range"));
    BOOST_TEST(contains(get_parse_error(R"({"entity":"4"})"), "an entity"));
    BOOST_TEST(contains(get_parse_error("{"), "not valid"));
}

BOOST_AUTO_TEST_CASE(json_gives_an_enum_by_name_and_takes_a_name_or_a_number) {
    BOOST_TEST((parse(R"({"mood":-1})").as<Everything>()->mood == Mood::sad));
    BOOST_TEST(contains(parse(R"({"mood":5})").json(), R"("mood":5,)"));
    BOOST_TEST(contains(error_of([] { parse(R"({"mood":"mad"})"); }),
                        R"(Everything.mood cannot be "mad"; it can be: glad, sad)"));
}

BOOST_AUTO_TEST_CASE(every_sort_of_enum_has_its_names) {
    enum Loose { first, second, alias = second };
    enum class Flag : std::uint64_t { low = 1, high = 0x8000'0000'0000'0000 };
    enum class Far : std::int16_t { below = -16, top = 255, bit = 256, sign = -32768 };
    enum class Letter : char { wall = '#', comma = ',' };
    enum class Side : bool { left, right };
    BOOST_TEST(format_enumerators<Loose>() == "Loose first=0 second=1");
    BOOST_TEST(format_enumerators<Flag>() == "Flag low=1 high=9223372036854775808");
    BOOST_TEST(format_enumerators<Far>() == "Far top=255 bit=256 sign=32768 below=65520");
    BOOST_TEST(format_enumerators<Letter>() == "Letter wall=35 comma=44");
    BOOST_TEST(format_enumerators<Side>() == "Side left=0 right=1");
    BOOST_TEST((format_enumerators<Nest<int, char>::Scoped>() == "Scoped in=0 out=1"));
    BOOST_TEST((format_enumerators<decltype(Nest<int, char>::unnamed)>() == " up=0 down=1"));
    BOOST_TEST(format_enumerators<std::byte>() == "byte");
}

BOOST_AUTO_TEST_CASE(enumerators_near_round_numbers_are_found) {
    enum class Item { dagger = 995, sword = 1000, shield, helmet = 1015, boots = 1030, ring = 2001, gem = 5'000'000 };
    enum class Status : std::int16_t { lost = -100, late, ok = 0x2000, done };
    enum Unfixed { low = -20, lower_middle, zero = 0, high = 3000, higher };
    enum Single { only };
    BOOST_TEST(format_enumerators<Item>() ==
               "Item dagger=995 sword=1000 shield=1001 helmet=1015 boots=1030 ring=2001 gem=5000000");
    BOOST_TEST(format_enumerators<Status>() == "Status ok=8192 done=8193 lost=65436 late=65437");
    BOOST_TEST(format_enumerators<Unfixed>() ==
               "Unfixed zero=0 high=3000 higher=3001 low=4294967276 lower_middle=4294967277");
    BOOST_TEST(format_enumerators<Single>() == "Single only=0");
    BOOST_TEST((format_enumerators<Nest<int, char>::Far>() == "Far near=500 next=501"));
}

BOOST_AUTO_TEST_CASE(listed_enumerators_join_the_found_ones_and_replace_their_aliases) {
    BOOST_TEST(format_enumerators<Code>() == "Code none=0 sword=12345 shield=1397247044");
}

BOOST_AUTO_TEST_CASE(enum_array_is_sized_by_its_enum_and_checks_its_index) {
    Purse purse;
    static_assert(decltype(purse.coins)::size() == 3 && decltype(purse.signs)::size() == 3);
    purse.coins[Coin::gold] = 7;
    BOOST_TEST((purse.coins.values == std::array{0, 0, 7}));
    BOOST_TEST(error_of([&] { purse.coins[Coin::count] = 1; }) ==
               "EnumArray<Coin>: index 3 is out of range (valid: 0 to 2)");
}

BOOST_AUTO_TEST_CASE(enum_array_is_a_json_object_keyed_by_enumerator) {
    const std::string json =
        R"({"coins":{"copper":0,"silver":4,"gold":0},"signs":{"left_lane":"","1":"x","right_lane":""}})";
    const auto parse_purse = [](const std::string& text) { return pw::Value::from_json(pw::type_of<Purse>(), text); };
    BOOST_TEST(parse_purse(R"({"coins":{"silver":4},"signs":{"1":"x"}})").json() == json);
    BOOST_TEST(error_of([&] { parse_purse(R"({"coins":{"count":4}})"); }) ==
               R"(Purse.coins has no element "count"; it has: copper, gold, silver)");
}

BOOST_AUTO_TEST_CASE(json_with_a_duplicate_key_is_refused) {
    BOOST_TEST(contains(error_of([] { parse(R"({"names":["a","a"]})"); }), "Everything.names has duplicate keys"));
}

BOOST_AUTO_TEST_CASE(described_values_names_and_entities_print) {
    std::ostringstream out;
    out << pw::Vec2{1, 2} << Padded{} << pw::Name{"play"} << pw::Entity{4, 1};
    BOOST_TEST(out.str() == R"({"x":1.0,"y":2.0}{"small":0,"wide":0.0}play4:1)");
    BOOST_TEST(pw::Vec2(1, 2) * 2 == pw::Vec2(2, 4));
}

BOOST_AUTO_TEST_CASE(nesting_past_the_limit_is_refused) {
    const std::string bytes(1000, '\1');
    BOOST_TEST(contains(error_of([&] { pw::BinaryReader{bytes}.value(pw::type_of<Tree>()); }), "nests more than 64"));
}

BOOST_AUTO_TEST_CASE(floats_compare_by_their_bits_with_all_nans_as_one) {
    const pw::Vec2 quiet{std::nanf("1"), 0};
    const pw::Vec2 other{-std::nanf("2"), 0};
    BOOST_TEST(pw::same(quiet, other));
    BOOST_TEST(pw::ValueRef{quiet}.hash() == pw::ValueRef{other}.hash());
    BOOST_TEST(pw::same(Padded{.wide = std::nan("1")}, Padded{.wide = -std::nan("2")}));
    BOOST_TEST(!pw::same(pw::Vec2{0.0F, 0}, pw::Vec2{-0.0F, 0}));
}

BOOST_AUTO_TEST_CASE(padding_is_never_hashed) {
    Padded noisy;
    std::memset(pw::detail::bytes_of(noisy) + 1, 0x5A, offsetof(Padded, wide) - 1);
    BOOST_TEST(pw::ValueRef{noisy}.hash() == pw::ValueRef{Padded{}}.hash());
    BOOST_TEST(pw::same(noisy, Padded{}));
}

BOOST_AUTO_TEST_CASE(writing_a_grid_leaves_its_copies_alone_and_shares_the_other_pages) {
    Everything a;
    a.grid = {300, 300, 5};
    const std::uint64_t before = pw::ValueRef{a}.hash();
    Everything b = a;
    b.grid.set({299, 150}, 6);
    BOOST_TEST(a.grid.get({299, 150}) == 5);
    BOOST_TEST(b.grid.get({299, 150}) == 6);
    BOOST_TEST(b.grid.get({298, 150}) == 5);
    BOOST_TEST(pw::ValueRef{b}.hash() != before);
    BOOST_TEST(b.grid.pages()[0] == a.grid.pages()[0]);
    b.grid.set({299, 150}, 5);
    BOOST_TEST(pw::ValueRef{b}.hash() == before);
    BOOST_TEST(contains(error_of([&] { b.grid.set({300, 0}, 1); }), "outside a grid of 300x300"));
}

BOOST_AUTO_TEST_SUITE_END()
