// A migration either yields the value that was saved, or refuses and names the migration to add.

#include <cfenv>
#include <deque>
#include <map>
#include <pinwheel/pinwheel.hpp>
#include <set>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(migration_test)

namespace {

using Migrations = std::vector<pw::Migration>;

/// One version of a struct with one field. Each version is registered under its own name.
template <class T>
struct Holder {
    T value{};
};

template <class T>
const pw::Type& get_holder_type() {
    static const pw::Type& type = []() -> const pw::Type& {
        static const std::string name = "Holder" + std::to_string(pw::type_of<T>().number);
        pw::Type info = pw::detail::make_type_info<Holder<T>, pw::Kind::record>();
        info.name = name;
        return pw::detail::register_type(info, {{"value", 0, &pw::type_of<T>()}});
    }();
    return type;
}

std::shared_ptr<const pw::GameInfo> make_game_info(Migrations migrations = {}) {
    auto game = std::make_shared<pw::GameInfo>();
    game->migrations = std::move(migrations);
    return game;
}

std::string save_resource(pw::ValueRef value) {
    auto storage = std::make_shared<pw::detail::SnapshotData>(pw::Snapshot{}.storage());
    storage->resources.resize(value.type().number + 1);
    storage->resources.back() = std::make_shared<pw::detail::SnapshotResource>(value);
    return pw::encode_save(pw::Snapshot{storage});
}

/// Saves `old_value` in the field "Bag.value", and loads it as a `New`. Returns its JSON, or the error message.
template <class New, class Old>
std::string migrate(const Old& old_value, Migrations migrations = {}) {
    const Holder<Old> holder{old_value};
    const std::string new_name{get_holder_type<New>().name};
    migrations.insert(migrations.begin(), {std::string{get_holder_type<Old>().name}, "Bag"});
    migrations.push_back({"Bag", new_name});
    const std::string save = save_resource({get_holder_type<Old>(), pw::detail::bytes_of(holder)});
    std::string json;
    std::string error = error_of([&] {
        const pw::Snapshot world = pw::decode_save(save, make_game_info(migrations));
        const pw::ValueRef loaded = world.resources().at(0);
        json = loaded.field(loaded.type().members[0]).json();
    });
    for (std::size_t offset = 0; (offset = error.find(new_name)) != std::string::npos;) {
        error.replace(offset, new_name.size(), "Bag");
    }
    return error.empty() ? json : error;
}

namespace v1 {
enum class Item { gold, potion, count };
enum class ItemId { sword = 1000, shield };
enum class Code { sword = 12345, shield };
PINWHEEL_DESCRIBE_ENUM(Code, sword, shield)
enum class Flags : std::uint8_t { red = 1, green = 2, blue = 4, all = 7 };
enum class Season { spring, summer, autumn, winter, monsoon, count };
enum class Handle : int {};
struct Farm {
    Season season{};
    std::array<int, 5> harvest{};
};
}  // namespace v1

namespace v2 {
enum class Item { arrow, gold, potion, count };
enum class ItemId { sword = 1000, axe, shield };
enum class Code { sword = 12345, axe, shield };
PINWHEEL_DESCRIBE_ENUM(Code, sword, axe, shield)
enum class Flags : std::uint8_t { alpha = 1, red = 2, green = 4, blue = 8, all = 15 };
enum class Season { summer, spring, autumn, winter, monsoon, count };
enum class Handle : int { invalid = 9 };
struct Farm {
    Season season{};
    std::array<int, 5> harvest{};
};
}  // namespace v2

namespace v3 {
enum class Item { arrow, gold, count };
}  // namespace v3

namespace v1 {
using OldFarm = Farm;
PINWHEEL_DESCRIBE(OldFarm, season, harvest)
}  // namespace v1
namespace v2 {
PINWHEEL_DESCRIBE(Farm, season, harvest)
}  // namespace v2

struct Apple {
    int weight = 0;
};
PINWHEEL_DESCRIBE(Apple, weight)

struct Pear {
    int weight = 0;
};
PINWHEEL_DESCRIBE(Pear, weight)

struct Range {
    int low = 0;
    int high = 0;
};
PINWHEEL_DESCRIBE(Range, low, high)

const std::array gold_and_potions{500, 3};
const Migrations potion_removed{{"Item.potion", ""}};

}  // namespace

BOOST_AUTO_TEST_CASE(array_whose_length_changed_is_refused_with_the_field_and_the_migration) {
    const std::string error = migrate<std::array<int, 3>>(gold_and_potions);
    BOOST_TEST(contains(error, "Bag.value had 2 elements and now has 3"));
    BOOST_TEST(contains(error, R"(game.renamed("Bag.value[0..1]", "Bag.value[0..2]"))"));
    BOOST_TEST(contains(migrate<std::array<int, 1>>(gold_and_potions),
                        R"(game.renamed("Bag.value[0..0, _]", "Bag.value[0..0]"))"));
}

BOOST_AUTO_TEST_CASE(array_elements_follow_their_labels) {
    const pw::Migration add_arrow{"Bag.value[gold, potion]", "Bag.value[arrow, gold, potion]"};
    BOOST_TEST((migrate<std::array<int, 3>>(gold_and_potions, {add_arrow}) == "[0,500,3]"));
    BOOST_TEST(
        (migrate<std::array<int, 3>>(gold_and_potions, {{"Bag.value[0..1]", "Bag.value[0..2]"}}) == "[500,3,0]"));
    BOOST_TEST((migrate<std::array<int, 2>>(gold_and_potions, {{"Bag.value[a, b]", "Bag.value[b, a]"}}) == "[3,500]"));
    BOOST_TEST((migrate<std::array<int, 2>>(gold_and_potions, {add_arrow, {"Bag.value[a, _, c]", "Bag.value[c, a]"}}) ==
                "[3,0]"));
    using Inner = std::vector<std::array<std::array<int, 3>, 1>>;
    const std::vector<std::array<std::array<int, 2>, 1>> nested{{gold_and_potions}};
    BOOST_TEST(migrate<Inner>(nested, {{"Bag.value[][a, b]", "Bag.value[][c, a, b]"}}) == "[[[0,500,3]]]");
    BOOST_TEST(contains(migrate<Inner>(nested), R"(game.renamed("Bag.value[][0..1]")"));
}

BOOST_AUTO_TEST_CASE(array_migration_that_is_incomplete_or_malformed_is_refused) {
    const auto get_error = [](const std::string& from, const std::string& to) {
        return migrate<std::array<int, 4>>(gold_and_potions, {{"Bag.value" + from, "Bag.value" + to}});
    };
    BOOST_TEST(contains(get_error("[a, b]", "[c, a, b]"), "had 2 elements and now has 4"));
    BOOST_TEST(contains(get_error("[a, b]", "[c, d, a, e]"), "the new list has no label b"));
    BOOST_TEST(contains(get_error("[a, b]", "[a, a, b, c]"), "the same label twice"));
    BOOST_TEST(contains(get_error("[1..0]", "[0..3]"), "1..0 is not an ascending range"));
    BOOST_TEST(contains(get_error("[a, b]", ""), "must end in a list of labels"));
}

BOOST_AUTO_TEST_CASE(array_of_the_same_length_is_refused_if_its_enum_was_reordered) {
    const v1::Farm farm{v1::Season::spring, {1, 2, 3, 4, 5}};
    BOOST_TEST(contains(migrate<v2::Farm>(farm, {{"OldFarm", "Farm"}}),
                        "Farm.harvest has one element for each value of Season"));
    BOOST_TEST(migrate<v2::Farm>(farm, {{"OldFarm", "Farm"}, {"Farm.harvest[0..4]", "Farm.harvest[1, 0, 2..4]"}}) ==
               R"({"season":"spring","harvest":[2,1,3,4,5]})");
}

BOOST_AUTO_TEST_CASE(enum_array_follows_its_enumerators) {
    const pw::EnumArray<v1::Item, int> counts{gold_and_potions};
    BOOST_TEST((migrate<pw::EnumArray<v2::Item, int>>(counts) == R"({"arrow":0,"gold":500,"potion":3})"));
    using Shorter = pw::EnumArray<v3::Item, int>;
    BOOST_TEST(contains(migrate<Shorter>(counts), R"(game.removed("Item.potion"))"));
    BOOST_TEST(migrate<Shorter>(counts, potion_removed) == R"({"arrow":0,"gold":500})");
    BOOST_TEST(migrate<Shorter>(counts, {{"Item.potion", "Item.arrow"}}) == R"({"arrow":3,"gold":500})");
    BOOST_TEST(contains(migrate<Shorter>(counts, {{"Item.potion", "Item.gold"}}), "already assigned"));
}

BOOST_AUTO_TEST_CASE(array_becomes_an_enum_array_by_its_labels) {
    using Counts = pw::EnumArray<v2::Item, int>;
    BOOST_TEST(contains(migrate<Counts>(gold_and_potions), "was a std::array and is now an EnumArray"));
    BOOST_TEST(migrate<Counts>(gold_and_potions, {{"Bag.value[gold, potion]", "Bag.value[gold, potion]"}}) ==
               R"({"arrow":0,"gold":500,"potion":3})");
}

BOOST_AUTO_TEST_CASE(large_enumerators_follow_their_names) {
    BOOST_TEST(migrate<v2::ItemId>(v1::ItemId::shield) == R"("shield")");
    BOOST_TEST(migrate<v2::Code>(v1::Code::shield) == R"("shield")");
}

BOOST_AUTO_TEST_CASE(combination_of_flags_follows_the_names_of_its_bits) {
    BOOST_TEST(migrate<v2::Flags>(v1::Flags{1 | 4}) == "10");
    BOOST_TEST(migrate<v2::Flags>(v1::Flags{}) == "0");
    BOOST_TEST(migrate<v2::Flags>(v1::Flags{1 | 4}, {{"Flags.red", ""}}) == R"("blue")");
    BOOST_TEST(contains(migrate<v2::Flags>(v1::Flags{1 | 16}), R"(game.renamed("Flags.17", )"));
}

BOOST_AUTO_TEST_CASE(mask_that_gained_a_flag_needs_a_migration) {
    BOOST_TEST(contains(migrate<v2::Flags>(v1::Flags::all), R"(game.renamed("Flags.all", "Flags.14"))"));
    BOOST_TEST(migrate<v2::Flags>(v1::Flags::all, {{"Flags.all", "Flags.14"}}) == "14");
    BOOST_TEST(migrate<v2::Flags>(v1::Flags::all, {{"Flags.all", "Flags.all"}}) == R"("all")");
}

BOOST_AUTO_TEST_CASE(unnamed_number_is_refused_once_an_enumerator_takes_it) {
    BOOST_TEST(migrate<v2::Handle>(v1::Handle{8}) == "8");
    BOOST_TEST(contains(migrate<v2::Handle>(v1::Handle{9}), "it would now be invalid"));
    BOOST_TEST(migrate<v2::Handle>(v1::Handle{9}, {{"Handle.9", "Handle.-3"}}) == "-3");
}

BOOST_AUTO_TEST_CASE(removed_enumerator_never_becomes_another_one_in_a_container) {
    using enum v1::Item;
    BOOST_TEST(migrate<std::set<v3::Item>>(std::set{gold, potion}, potion_removed) == R"(["gold"])");
    BOOST_TEST((migrate<std::map<v3::Item, int>>(std::map<v1::Item, int>{{potion, 3}}, potion_removed) == "[]"));
    BOOST_TEST(migrate<std::optional<v3::Item>>(std::optional{potion}, potion_removed) == "null");
    const std::string advice = R"(game.renamed("Item.potion", ...))";
    BOOST_TEST(contains(migrate<std::vector<v3::Item>>(std::vector{potion}, potion_removed), advice));
    BOOST_TEST(contains(migrate<std::array<v3::Item, 1>>(std::array{potion}, potion_removed), advice));
    BOOST_TEST(contains(migrate<pw::Grid<v3::Item>>(pw::Grid<v1::Item>{1, 1, potion}, potion_removed), advice));
}

BOOST_AUTO_TEST_CASE(migration_for_one_enum_leaves_another_of_the_same_name_alone) {
    using Later = std::pair<v3::Item, v2::Item>;
    BOOST_TEST(migrate<Later>(std::pair{v1::Item::gold, v2::Item::potion}, potion_removed) ==
               R"({"first":"gold","second":"potion"})");
}

BOOST_AUTO_TEST_CASE(keys_that_collide_are_refused) {
    BOOST_TEST(contains(migrate<std::set<int>>(std::vector{4, 4}), "Bag.value holds repeated keys"));
    BOOST_TEST(migrate<std::multiset<int>>(std::vector{4, 4}) == "[4,4]");
    const std::map<v1::Item, int> counts{{v1::Item::gold, 500}, {v1::Item::potion, 3}};
    BOOST_TEST(contains(migrate<std::map<v3::Item, int>>(counts, {{"Item.potion", "Item.gold"}}), "repeated keys"));
}

BOOST_AUTO_TEST_CASE(variant_alternative_never_merges_with_another) {
    const std::string refusal = "matches no single alternative";
    using TwoSizes = std::variant<std::int32_t, std::int64_t>;
    BOOST_TEST(contains(migrate<std::variant<std::int64_t, bool>>(TwoSizes{std::int32_t{5}}), refusal));
    const std::variant<int, int> second{std::in_place_index<1>, 5};
    BOOST_TEST(contains(migrate<std::variant<int, float>>(second), refusal));
    BOOST_TEST((migrate<std::variant<int, int, float>>(second) == R"({"index":1,"value":5})"));
    BOOST_TEST((migrate<std::variant<bool, std::int64_t>>(std::variant<int, bool>{5}) == R"({"index":1,"value":5})"));

    const std::variant<std::vector<Apple>, int> apples{std::vector{Apple{2}}};
    BOOST_TEST(contains(migrate<std::variant<int, std::vector<Pear>>>(apples), refusal));
    BOOST_TEST((migrate<std::variant<std::vector<Pear>, std::deque<Apple>>>(apples) ==
                R"({"index":1,"value":[{"weight":2}]})"));
}

BOOST_AUTO_TEST_CASE(variant_that_holds_a_removed_struct_has_its_default) {
    using Later = std::variant<std::monostate, Pear>;
    const std::variant<Pear, Apple> apple{Apple{2}};
    BOOST_TEST(contains(migrate<Later>(apple), R"(game.removed("Apple"))"));
    BOOST_TEST(migrate<Later>(apple, {{"Apple", ""}}) == R"({"index":0,"value":{}})");
}

BOOST_AUTO_TEST_CASE(names_are_exchanged_only_through_a_temporary_one) {
    BOOST_TEST(
        contains(migrate<v2::Item>(v1::Item::potion, {{"Item.gold", "Item.potion"}, {"Item.potion", "Item.gold"}}),
                 "which merges them"));
    BOOST_TEST(migrate<v2::Item>(v1::Item::gold,
                                 {{"Item.gold", "Item.t"}, {"Item.potion", "Item.gold"}, {"Item.t", "Item.potion"}}) ==
               R"("potion")");
    BOOST_TEST(contains(migrate<Range>(Range{1, 2}, {{"Range.low", "Range.high"}, {"Range.high", "Range.low"}}),
                        "temporary name"));
    BOOST_TEST(migrate<Range>(Range{1, 2},
                              {{"Range.low", "Range.t"}, {"Range.high", "Range.low"}, {"Range.t", "Range.high"}}) ==
               R"({"low":2,"high":1})");
}

BOOST_AUTO_TEST_CASE(migration_for_a_reused_type_name_leaves_its_previous_owner_alone) {
    BOOST_TEST(migrate<Pear>(Apple{2}, {{"Apple", "Pear"}, {"Apple.weight", ""}}) == R"({"weight":2})");
    BOOST_TEST(migrate<Pear>(Apple{2}, {{"Pear.weight", ""}, {"Pear", ""}, {"Apple", "Pear"}}) == R"({"weight":2})");
}

BOOST_AUTO_TEST_CASE(narrowing_keeps_the_exact_number_or_names_it) {
    BOOST_TEST(migrate<std::uint8_t>(255) == "255");
    BOOST_TEST(contains(migrate<std::uint8_t>(-1), R"(: -1; widen the type, or add game.removed("Bag.value"))"));
    BOOST_TEST(contains(migrate<float>(16'777'217), ": 16777217;"));
    BOOST_TEST(contains(migrate<float>(0.1), ": 0.1;"));
}

#if defined(__x86_64__) && defined(__GLIBC__)
BOOST_AUTO_TEST_CASE(subnormal_numbers_survive_a_load_with_flush_to_zero) {
    const float tiny = std::numeric_limits<float>::denorm_min();
    const Holder<std::set<float>> holder{{0, tiny}};
    const std::string save = save_resource({get_holder_type<std::set<float>>(), pw::detail::bytes_of(holder)});
    const auto game = make_game_info({{std::string{get_holder_type<std::set<float>>().name},
                                       std::string{get_holder_type<std::set<double>>().name}}});

    std::fenv_t original;
    std::fegetenv(&original);
    std::fenv_t flushing = original;
    flushing.__mxcsr |= 0x8040;  // Flush-to-zero and denormals-are-zero.
    std::fesetenv(&flushing);
    pw::Snapshot world;
    const std::string error = error_of([&] { world = pw::decode_save(save, game); });
    std::fesetenv(&original);

    BOOST_REQUIRE_EQUAL(error, "");
    BOOST_TEST((pw::detail::as<std::set<double>>(world.resources().at(0).bytes()) == std::set<double>{0, tiny}));
}
#endif

BOOST_AUTO_TEST_SUITE_END()
