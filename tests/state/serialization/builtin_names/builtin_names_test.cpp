// A game's type names are separate from the built-in ones.

#include <nlohmann/json.hpp>
#include "lighthouse.hpp"
#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

// Stands for a built-in type that is added after a game has used its name.
namespace pinwheel {
struct Lantern {
    int fuel = 0;
};
PINWHEEL_DESCRIBE(Lantern, fuel)
}  // namespace pinwheel

BOOST_AUTO_TEST_SUITE(builtin_names_test)

namespace {

/// It has the fields of pw::Timer, so only its name can distinguish the two.
struct Timer {
    int ticks = 0;
    int repeat = 0;
    pw::Name name{};
};
PINWHEEL_DESCRIBE(Timer, ticks, repeat, name)

struct Position {
    int row = 0;
};
PINWHEEL_DESCRIBE(Position, row)

struct Typed {
    int letter = 0;
    int player = 0;
};
PINWHEEL_DESCRIBE(Typed, letter, player)

struct Countdown {
    int remaining = 0;
};
PINWHEEL_DESCRIBE(Countdown, remaining)

enum class Side : std::uint8_t { west, right };
enum class LaterItemId { sword = 1000, axe, shield };

struct Hinge {
    Side align = Side::right;
    LaterItemId item = LaterItemId::sword;
};
PINWHEEL_DESCRIBE(Hinge, align, item)

const std::string fixture_prefix = PINWHEEL_SOURCE_DIR "/tests/state/serialization/builtin_names/format2.";
constexpr std::uint64_t format2_hash = 0x1C7417242CDBEE2C;

std::shared_ptr<const pw::GameInfo> make_game_info(const std::vector<pw::Migration>& migrations = {}) {
    pw::Game game = lighthouse::make_game();
    for (const pw::Migration& migration : migrations) {
        game.renamed(migration.from, migration.to);
    }
    return game.info();
}

pw::Snapshot make_mixed_world() {
    pw::World world{make_game_info()};
    world.spawn(Timer{1}, pw::Timer{2}, Position{3}, pw::Position{4, 5}, lighthouse::Light{6}, lighthouse::Lantern{7},
                pw::Lantern{8});
    world.resource<Timer>().ticks = 9;
    world.resource<pw::Timer>().ticks = 10;
    return world.snapshot();
}

pw::Snapshot migrate_mixed_world(const std::vector<pw::Migration>& migrations) {
    return pw::decode_save(pw::encode_save(make_mixed_world()), make_game_info(migrations));
}

template <class Component>
pw::Snapshot make_world_with(Component component) {
    pw::World world;
    world.spawn(component);
    return world.snapshot();
}

}  // namespace

BOOST_AUTO_TEST_CASE(save_keeps_both_types_of_each_name) {
    const pw::Snapshot loaded = migrate_mixed_world({});
    const pw::Entity entity = loaded.single<Timer>();
    BOOST_TEST(loaded.get<Timer>(entity).ticks == 1);
    BOOST_TEST(loaded.get<pw::Timer>(entity).ticks == 2);
    BOOST_TEST(loaded.get<lighthouse::Lantern>(entity).fuel == 7);
    BOOST_TEST(loaded.get<pw::Lantern>(entity).fuel == 8);
    BOOST_TEST(loaded.hash() == make_mixed_world().hash());
}

BOOST_AUTO_TEST_CASE(hash_and_difference_distinguish_two_types_of_one_name) {
    BOOST_TEST(make_world_with(Timer{1}).hash() != make_world_with(pw::Timer{1}).hash());
    BOOST_TEST(make_world_with(lighthouse::Lantern{1}).hash() != make_world_with(pw::Lantern{1}).hash());
    BOOST_TEST(pw::ValueRef{Timer{1}}.hash() != pw::ValueRef{pw::Timer{1}}.hash());
    BOOST_TEST(pw::first_difference(make_world_with(pw::Timer{1}), make_world_with(pw::Timer{2})).value_or("") ==
               "entity 0:0, pw::Timer.ticks: 1 against 2");
}

BOOST_AUTO_TEST_CASE(dump_prefixes_only_the_builtin_type_whose_name_the_game_uses) {
    const auto dump = nlohmann::json::parse(make_mixed_world().json());
    const auto& entity = dump.at("entities").at(0);
    BOOST_TEST(entity.at("Timer").at("ticks") == 1);
    BOOST_TEST(entity.at("pw::Timer").at("ticks") == 2);
    BOOST_TEST(entity.at("Position").at("row") == 3);
    BOOST_TEST(entity.at("Light").at("radius") == 6);
    BOOST_TEST(dump.at("resources").at("pw::Timer").at("ticks") == 10);
    BOOST_TEST(pw::ValueRef{pw::Velocity{}}.name() == "Velocity");
}

BOOST_AUTO_TEST_CASE(find_type_prefers_the_games_type) {
    BOOST_TEST(pw::find_type("Timer") == &pw::type_of<Timer>());
    BOOST_TEST(pw::find_type("pw::Timer") == &pw::type_of<pw::Timer>());
    BOOST_TEST(pw::find_type("Velocity") == &pw::type_of<pw::Velocity>());
    BOOST_TEST(pw::find_type("game::Velocity") == nullptr);
}

BOOST_AUTO_TEST_CASE(migration_applies_to_the_games_type_unless_it_has_the_prefix) {
    const pw::Snapshot renamed = migrate_mixed_world(
        {{"Timer.repeat", ""}, {"Timer.name", ""}, {"Timer", "Countdown"}, {"Countdown.ticks", "Countdown.remaining"}});
    BOOST_TEST(renamed.get<Countdown>(renamed.single<Countdown>()).remaining == 1);
    BOOST_TEST(renamed.get<pw::Timer>(renamed.single<pw::Timer>()).ticks == 2);
    BOOST_TEST(renamed.count<Timer>() == 0U);

    const pw::Snapshot removed = migrate_mixed_world({{"Lantern", ""}, {"pw::Timer", ""}});
    BOOST_TEST((removed.count<lighthouse::Lantern>() == 0 && removed.count<pw::Lantern>() == 1));
    BOOST_TEST((removed.count<Timer>() == 1 && removed.count<pw::Timer>() == 0));
}

BOOST_AUTO_TEST_CASE(script_log_and_recording_distinguish_two_commands_of_one_name) {
    pw::Game game = lighthouse::make_game();
    game.accept<Typed>();
    game.on<Typed>([](pw::World& world, const Typed& typed) { world.resource<Position>().row += typed.letter; });
    game.on<pw::Typed>([](pw::World& world, const pw::Typed& typed) { world.resource<Timer>().name = typed.text; });
    const TempDir directory;
    pw::Bus bus;
    pw::Recorder recorder{bus};
    const pw::Script script{
        bus, *game.info(), directory.write("script", "1 send Typed {\"letter\":4}\n2 send pw::Typed {\"text\":\"a\"}")};
    const pw::Logger logger{bus, directory / "log"};
    const pw::Model model{bus, game, {}};
    bus.drain();
    for (int tick = 0; tick < 3; ++tick) {
        bus.post(pw::Tick{});
        bus.drain();
    }
    BOOST_TEST(model.snapshot().resource<Position>().row == 4);
    BOOST_TEST(model.snapshot().resource<Timer>().name == "a");
    BOOST_TEST(pw::replay(game, pw::decode_recording(recorder.bytes(), game.info())).hash() == model.snapshot().hash());

    bus.post(pw::Stopped{model.snapshot()});
    bus.drain();
    const std::string log = pw::read_file(directory / "log");
    BOOST_TEST(contains(log, R"({"tick":1,"event":"Typed","data":{"letter":4,)"));
    BOOST_TEST(contains(log, R"({"tick":2,"event":"pw::Typed","data":{"text":"a",)"));
}

BOOST_AUTO_TEST_CASE(command_is_not_accepted_because_a_builtin_one_has_its_name) {
    BOOST_TEST(contains(error_of([] { make_game_info()->check_command(Typed{}); }), R"(unknown command "Typed")"));
}

BOOST_AUTO_TEST_CASE(format_2_files_keep_their_types_and_hashes) {
    const pw::Snapshot loaded = pw::read_save(fixture_prefix + "sav", make_game_info());
    BOOST_TEST(loaded.hash() == format2_hash);
    BOOST_TEST((loaded.count<pw::Timer>() == 1 && loaded.count<Timer>() == 0));
    BOOST_TEST((loaded.count<lighthouse::Lantern>() == 1 && loaded.count<pw::Lantern>() == 0));
    BOOST_TEST((loaded.get<lighthouse::Joint>(loaded.single<lighthouse::Light>()).item == lighthouse::ItemId::shield));
    BOOST_TEST(pw::replay(lighthouse::make_game(), fixture_prefix + "rec").hash() == format2_hash);
}

BOOST_AUTO_TEST_CASE(migrations_of_the_games_names_leave_builtin_types_in_a_format_2_save_alone) {
    const pw::Snapshot loaded = pw::read_save(
        fixture_prefix + "sav",
        make_game_info(
            {{"Timer", ""}, {"Joint", "Hinge"}, {"Align.left", "Align.west"}, {"ItemId.1001", "ItemId.shield"}}));
    const pw::Entity entity = loaded.single<pw::Timer>();
    BOOST_TEST(pw::ValueRef{loaded.get<Hinge>(entity)}.json() == R"({"align":"west","item":"shield"})");
    BOOST_TEST((loaded.get<pw::Text>(entity).align == pw::Align::left));
}

BOOST_AUTO_TEST_SUITE_END()
