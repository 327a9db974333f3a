#include <pinwheel/state/changes.hpp>
#include "fixtures/pond.hpp"
#include "fixtures/reseal.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(save_test)

namespace {

// One program cannot have two types of one name, so "an older version" is a type whose name is edited in the save.

struct LifeV1 {
    int points = 0;
    float mana = 0;
    std::vector<std::string> scars{};
};
PINWHEEL_DESCRIBE(LifeV1, points, mana, scars)

struct LifeV2 {
    int armour = 7;
    std::vector<pw::Name> scars{};
    double mana = 0;
    std::int64_t points = 0;
};
PINWHEEL_DESCRIBE(LifeV2, armour, scars, mana, points)

struct LifeV3 {
    std::int8_t hearts = 0;
    float mana = -1;
};
PINWHEEL_DESCRIBE(LifeV3, hearts, mana)

struct LifeV4 {
    std::string points{};
    float mana = 0;
    std::vector<std::string> scars{};
};
PINWHEEL_DESCRIBE(LifeV4, points, mana, scars)

struct TileV1 {
    std::uint8_t kind = 0;
};
PINWHEEL_DESCRIBE(TileV1, kind)

struct TileV2 {
    std::uint16_t wear = 5;
    std::uint8_t kind = 0;
};
PINWHEEL_DESCRIBE(TileV2, wear, kind)

struct LandV1 {
    pw::Grid<TileV1> tiles{};
    std::variant<int, TileV1> choice{};
    std::array<int, 2> pair{};
    std::map<int, std::optional<TileV1>> lookup{};
};
PINWHEEL_DESCRIBE(LandV1, tiles, choice, pair, lookup)

struct LandV2 {
    pw::Grid<TileV2> tiles{};
    std::variant<TileV2, std::string, int> choice{};
    std::array<int, 3> pair{0, 0, 9};
    std::map<int, std::optional<TileV2>> lookup{};
};
PINWHEEL_DESCRIBE(LandV2, tiles, choice, pair, lookup)

enum class SuitV1 : std::uint8_t { clubs, hearts, spades };
enum class SuitV2 { stars = -1, spades, hearts, clubs };
enum class SuitV3 : std::uint8_t { clubs, cups, spades };
enum class SuitV4 : std::uint16_t { clubs, hearts, spades, stars };

template <class Suit>
struct Hand {
    Suit trumps = Suit::spades;
    std::map<Suit, int> counts{};
    pw::Grid<Suit> table{};
};
using HandV1 = Hand<SuitV1>;
using HandV2 = Hand<SuitV2>;
using HandV3 = Hand<SuitV3>;
using HandV4 = Hand<SuitV4>;
PINWHEEL_DESCRIBE(HandV1, trumps, counts, table)
PINWHEEL_DESCRIBE(HandV2, trumps, counts, table)
PINWHEEL_DESCRIBE(HandV3, trumps, counts, table)
PINWHEEL_DESCRIBE(HandV4, trumps, counts, table)

std::shared_ptr<const pw::GameInfo> make_game_info(std::vector<pw::Migration> migrations = {},
                                                   std::string name = "pond") {
    pw::GameInfo game = *pond::game().info();
    game.name = std::move(name);
    game.migrations = std::move(migrations);
    return std::make_shared<const pw::GameInfo>(game);
}

std::string replace_in_save(const std::string& save, const std::string& from, const std::string& to) {
    std::string bytes = unpacked(save);
    return resealed(bytes.replace(bytes.find(from), from.size(), to));
}

std::string make_old_save(int points = 100) {
    pw::World world{make_game_info()};
    world.spawn(LifeV1{points, 2.5F, {"bite", "burn"}}, pond::Frog{3, 4});
    return pw::encode_save(world.snapshot());
}

std::string get_load_error(const std::string& save,
                           const std::shared_ptr<const pw::GameInfo>& game = make_game_info()) {
    return error_of([&] { (void)pw::decode_save(save, game); });
}

/// What a hand with these trumps becomes in a later version of the game, as JSON.
template <class Later>
std::string migrate_hand(SuitV1 trumps, std::vector<pw::Migration> migrations = {}) {
    pw::World old{make_game_info()};
    old.resource<HandV1>() = {trumps, {{SuitV1::clubs, 1}, {SuitV1::spades, 2}}, {1, 1, SuitV1::clubs}};
    migrations.push_back({"HandV1", std::string{pw::type_of<Later>().name}});
    const pw::Snapshot world = pw::decode_save(pw::encode_save(old.snapshot()), make_game_info(migrations));
    return pw::ValueRef{world.resource<Later>()}.json();
}

pw::World make_churned_world(std::uint64_t seed, int steps) {
    pw::World world = pond::game().start(seed);
    pw::Random random{seed};
    std::vector<pw::Entity> spawned;
    for (int step = 0; step < steps; ++step) {
        const pw::Entity entity = spawned.emplace_back(world.spawn(pond::Frog{random.real(), step}));
        if (random.chance(0.05F)) {
            world.add(entity, pond::Diary{.words = std::string(step % 40, 'w'), .about = random.pick(spawned)});
        }
        if (step > 2100 && random.chance(0.5F)) {
            world.add(entity, pond::Asleep{});
        }
        if (random.chance(0.2F)) {
            world.destroy(random.pick(spawned));
        }
    }
    return world;
}

/// A save of a world whose storage was changed by hand.
template <class F>
std::string make_edited_save(F change) {
    pw::World world{make_game_info()};
    world.spawn(pond::Frog{});
    auto storage = std::make_shared<pw::detail::SnapshotData>(world.snapshot().storage());
    change(*storage);
    return pw::encode_save(pw::Snapshot{storage});
}

}  // namespace

BOOST_AUTO_TEST_CASE(loaded_world_is_the_saved_one_and_spawns_the_same_ids) {
    for (const int steps : {0, 1, 70, 1300, 3500}) {
        pw::World world = make_churned_world(static_cast<std::uint64_t>(steps), steps);
        const pw::Snapshot saved = world.snapshot();
        for (const pw::Compression compression : {pw::Compression::fast, pw::Compression::full}) {
            const std::string bytes = pw::encode_save(saved, compression);
            pw::World loaded{make_game_info()};
            loaded.restore(pw::decode_save(bytes, make_game_info()));
            BOOST_TEST(pw::first_difference(saved, loaded.snapshot()).value_or("") == "");
            BOOST_TEST((pw::encode_save(loaded.snapshot(), compression) == bytes));
            world.restore(saved);
            for (int i = 0; i < 300; ++i) {
                BOOST_REQUIRE(world.spawn(pond::Asleep{}) == loaded.spawn(pond::Asleep{}));
            }
            BOOST_TEST(world.snapshot().hash() == loaded.snapshot().hash());
        }
    }
}

BOOST_AUTO_TEST_CASE(saves_of_every_format_hold_the_same_world) {
    for (const std::string name : {"format1.sav", "format2.sav"}) {
        BOOST_TEST(pw::read_save(PINWHEEL_SOURCE_DIR "/tests/fixtures/" + name, make_game_info()).hash() ==
                   0xFE4F'E8F4'F899'DD25U);
    }
}

BOOST_AUTO_TEST_CASE(empty_world_is_saved_too) {
    pw::World world{make_game_info()};
    BOOST_TEST(pw::decode_save(pw::encode_save(world.snapshot()), make_game_info()).hash() == world.snapshot().hash());
}

BOOST_AUTO_TEST_CASE(grid_of_four_million_cells_makes_a_small_save) {
    pw::World world{make_game_info()};
    auto& depth = world.resource<pond::Water>().depth = {2000, 2000};
    for (int i = 0; i < 2000; ++i) {
        depth.set({i, i * 7 % 2000}, 1);
    }
    const std::string bytes = pw::encode_save(world.snapshot());
    BOOST_TEST(bytes.size() < 100'000U);
    BOOST_TEST(pw::decode_save(bytes, make_game_info()).hash() == world.snapshot().hash());
    BOOST_TEST(contains(error_of([&] { (void)pw::decode_save(bytes, make_game_info(), 1'000'000); }),
                        "limit of 1000000 bytes"));
}

BOOST_AUTO_TEST_CASE(fields_can_be_added_reordered_and_widened) {
    const pw::Snapshot world = pw::decode_save(replace_in_save(make_old_save(), "LifeV1", "LifeV2"), make_game_info());
    const auto& life = world.get<LifeV2>(world.single<pond::Frog>());
    BOOST_TEST(pw::ValueRef{life}.json() == R"({"armour":7,"scars":["bite","burn"],"mana":2.5,"points":100})");
}

BOOST_AUTO_TEST_CASE(types_can_change_inside_grids_variants_arrays_and_maps) {
    pw::World old{make_game_info()};
    old.resource<LandV1>() = {{3, 2, TileV1{4}}, TileV1{6}, {1, 2}, {{8, TileV1{9}}, {10, std::nullopt}}};
    const pw::Snapshot world = pw::decode_save(
        pw::encode_save(old.snapshot()),
        make_game_info({{"LandV1", "LandV2"}, {"TileV1", "TileV2"}, {"LandV2.pair[0..1]", "LandV2.pair[0..2]"}}));
    const LandV2 expected{{3, 2, TileV2{5, 4}}, TileV2{5, 6}, {1, 2, 9}, {{8, TileV2{5, 9}}, {10, std::nullopt}}};
    BOOST_TEST(pw::ValueRef{world.resource<LandV2>()}.json() == pw::ValueRef{expected}.json());

    const pw::Snapshot without = pw::decode_save(pw::encode_save(old.snapshot()), make_game_info({{"LandV1", ""}}));
    BOOST_TEST(without.hash() == pw::World{make_game_info()}.snapshot().hash());
}

BOOST_AUTO_TEST_CASE(migrations_rename_and_remove_under_any_name_that_the_type_has_had) {
    const auto game = make_game_info({{"LifeV1.points", "LifeV1.health"},
                                      {"LifeV1", "Life"},
                                      {"Life", "LifeV3"},
                                      {"Life.health", "LifeV3.hearts"},
                                      {"LifeV3.scars", ""},
                                      {"Frog", ""}});
    const pw::Snapshot world = pw::decode_save(make_old_save(), game);
    BOOST_TEST(pw::ValueRef{world.get<LifeV3>(world.single<LifeV3>())}.json() == R"({"hearts":100,"mana":2.5})");
    BOOST_TEST(world.count<pond::Frog>() == 0U);
    BOOST_TEST(contains(get_load_error(make_old_save(200), game), "a number in LifeV3.hearts does not fit"));
}

BOOST_AUTO_TEST_CASE(enum_can_be_reordered_and_added_to) {
    BOOST_TEST(migrate_hand<HandV2>(SuitV1::clubs) ==
               R"({"trumps":"clubs","counts":[{"first":"spades","second":2},{"first":"clubs","second":1}],)"
               R"("table":{"width":1,"height":1,"cells":["clubs"]}})");
}

BOOST_AUTO_TEST_CASE(enum_that_keeps_its_name_and_size_is_still_read_by_its_names) {
    pw::World old{make_game_info()};
    old.spawn(pond::Diary{.mood = pond::Mood::calm});
    const std::string save = replace_in_save(pw::encode_save(old.snapshot()), std::string{"\4calm\0\6hungry\1", 14},
                                             std::string{"\6hungry\0\4calm\1", 14});
    const pw::Snapshot world = pw::decode_save(save, make_game_info());
    BOOST_TEST((world.get<pond::Diary>(world.single<pond::Diary>()).mood == pond::Mood::hungry));
}

BOOST_AUTO_TEST_CASE(enumerator_that_is_gone_needs_a_migration_if_the_save_holds_it) {
    BOOST_TEST(contains(migrate_hand<HandV3>(SuitV1::clubs), R"("trumps":"clubs")"));
    BOOST_TEST(contains(error_of([] { migrate_hand<HandV3>(SuitV1::hearts); }), R"(game.removed("SuitV1.hearts"))"));
    BOOST_TEST(
        contains(migrate_hand<HandV3>(SuitV1::hearts, {{"SuitV1.hearts", "SuitV1.cups"}}), R"("trumps":"cups")"));
    BOOST_TEST(contains(migrate_hand<HandV3>(SuitV1::hearts, {{"SuitV1.hearts", ""}}), R"("trumps":"spades")"));
}

BOOST_AUTO_TEST_CASE(enum_value_with_no_name_is_kept_only_while_the_names_keep_their_numbers) {
    BOOST_TEST(contains(migrate_hand<HandV4>(SuitV1{9}), R"("trumps":9)"));
    BOOST_TEST(contains(error_of([] { migrate_hand<HandV2>(SuitV1{9}); }),
                        "HandV2.trumps: it holds the number 9, which had no name"));
}

BOOST_AUTO_TEST_CASE(removed_name_can_be_used_again) {
    const auto game = make_game_info({{"LifeV1.mana", ""}});
    pw::World world{game};
    world.restore(pw::decode_save(make_old_save(), game));
    const pw::Entity hero = world.single<LifeV1>();
    BOOST_TEST(world.get<LifeV1>(hero).mana == 0);
    world.get<LifeV1>(hero).mana = 8;
    BOOST_TEST(pw::decode_save(pw::encode_save(world.snapshot()), game).get<LifeV1>(hero).mana == 8);
}

BOOST_AUTO_TEST_CASE(unknown_data_is_an_error_that_names_it_and_the_way_out) {
    BOOST_TEST(
        contains(get_load_error(replace_in_save(make_old_save(), "LifeV1", "LifeV9")), "game.removed(\"LifeV9\")"));
    BOOST_TEST(contains(get_load_error(replace_in_save(make_old_save(), "LifeV1", "LifeV3")),
                        "game.removed(\"LifeV3.points\")"));
    BOOST_TEST(contains(get_load_error(replace_in_save(make_old_save(), "LifeV1", "LifeV4")),
                        "LifeV4.points has another type"));
    BOOST_TEST(contains(get_load_error(make_old_save(), make_game_info({{"LifeV1.mana", "LifeV1.points"}})),
                        "both become LifeV1.points"));
    BOOST_TEST(contains(get_load_error(make_old_save(), make_game_info({{"LifeV1.mana", "Frog.x"}})),
                        "another field of its own type"));
}

BOOST_AUTO_TEST_CASE(every_truncation_and_every_flipped_byte_is_refused) {
    const auto game = make_game_info();
    const std::string save = make_old_save();
    for (std::size_t i = 1; i < save.size(); ++i) {
        BOOST_REQUIRE(contains(get_load_error(save.substr(0, i), game), "truncated"));
        std::string flipped = save;
        flipped[i] ^= 0x10;
        BOOST_REQUIRE(contains(get_load_error(flipped, game), i < 8    ? "not a pinwheel save"
                                                              : i < 12 ? "newer"
                                                                       : "damaged"));
    }
    BOOST_TEST(contains(get_load_error(save + "\n"), "damaged"));
}

BOOST_AUTO_TEST_CASE(foreign_file_is_refused_by_name) {
    const TempDir directory;
    const auto get_file_error = [&](const std::string& content) {
        return error_of([&] { (void)pw::read_save(directory.write("old.sav", content), make_game_info({}, "lake")); });
    };
    BOOST_TEST(
        contains(get_file_error(make_old_save()), "old.sav: it is from the game \"pond\", and this is \"lake\""));
    BOOST_TEST(contains(get_file_error("{\"tick\": 3}"), "old.sav: it is not a pinwheel save"));
    BOOST_TEST(contains(get_file_error(""), "old.sav: it is empty"));
}

BOOST_AUTO_TEST_CASE(world_that_breaks_the_stores_invariants_is_refused) {
    using pw::detail::SnapshotData;
    const std::uint32_t alive = pw::type_of<pw::detail::EntityAlive>().number;
    const std::uint32_t generation = pw::type_of<pw::detail::EntityGeneration>().number;
    const auto with_pages = [](std::uint32_t number, bool null_first) {
        return make_edited_save([=](SnapshotData& world) {
            auto column = std::make_shared<pw::detail::SnapshotColumn>();
            column->type = world.columns[number]->type;
            column->pages = world.columns[number]->pages;
            column->pages.insert(null_first ? column->pages.begin() : column->pages.end(), nullptr);
            world.columns[number] = column;
        });
    };
    BOOST_TEST(get_load_error(make_edited_save([](SnapshotData&) {})) == "");
    BOOST_TEST(contains(get_load_error(make_edited_save([&](SnapshotData& world) { world.columns[alive] = {}; })),
                        "no entity"));
    BOOST_TEST(contains(get_load_error(make_edited_save([&](SnapshotData& world) { world.columns[generation] = {}; })),
                        "no entity"));
    BOOST_TEST(contains(get_load_error(with_pages(pw::type_of<pond::Frog>().number, true)), "no entity"));
    BOOST_TEST(contains(get_load_error(with_pages(generation, true)), "damaged"));
    BOOST_TEST(contains(get_load_error(with_pages(alive, false)), "ends with nothing"));
}

BOOST_AUTO_TEST_CASE(damage_behind_a_right_checksum_is_an_error_or_a_usable_world) {
    const auto game = make_game_info();
    const std::string save = unpacked(pw::encode_save(make_churned_world(1, 40).snapshot()));
    pw::Random random{4};
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        std::string bytes = save;
        bytes[static_cast<std::size_t>(random.integer(28, static_cast<int>(save.size()) - 1))] =
            static_cast<char>(random.next());
        refused += !error_of([&] {
                        const pw::Snapshot loaded = pw::decode_save(resealed(bytes), game, 1 << 20);
                        pw::World world{game};
                        world.restore(loaded);
                        BOOST_REQUIRE(!loaded.alive(world.spawn()));
                    }).empty();
    }
    BOOST_TEST((refused > 100 && refused < 400));
}

BOOST_AUTO_TEST_SUITE_END()
