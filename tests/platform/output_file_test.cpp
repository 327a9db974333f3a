#include "platform/output_file.hpp"
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <pinwheel/pinwheel.hpp>
#include <set>
#include <thread>
#include "platform/data_directory.hpp"
#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(output_file_test)

namespace {

namespace fs = std::filesystem;

struct DirectoryFixture {
    [[nodiscard]] std::set<std::string> list_files() const {
        std::set<std::string> names;
        for (const fs::path& path : fs::directory_iterator{directory / ""}) {
            names.insert(path.filename().string());
        }
        return names;
    }
    [[nodiscard]] pw::Snapshot make_world(pw::TickNumber tick) const {
        pw::Sim sim{game};
        sim.step(tick);
        return sim.snapshot();
    }
    [[nodiscard]] pw::TickNumber read_tick(const std::string& path) const {
        return pw::read_save(path, game.info()).tick();
    }

    TempDir directory;
    pw::Game game{"test", {1, 1}};
    std::vector<pw::TileKind> legend{{.symbols = "."}, {.symbols = "#"}};
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(each_library_call_replaces_its_own_kind_and_no_other, DirectoryFixture) {
    const auto run_with = [&]<class View>(std::type_identity<View>, const std::string& path) {
        pw::Bus bus;
        const View view{bus, path};
        const pw::Model model{bus, game};
        bus.post(pw::Tick{});
        bus.drain();
    };
    const std::map<std::string, std::function<void(const std::string&)>> writers{
        {"save", [&](const std::string& path) { pw::write_save(path, make_world(1)); }},
        {"image", [&](const std::string& path) { pw::Pixels{2, 2}.write_png(path); }},
        {"map", [&](const std::string& path) { pw::write_tile_map(path, pw::parse_tile_map("#.\n.#", legend)); }},
        {"log", [&](const std::string& path) { run_with(std::type_identity<pw::Logger>{}, path); }},
        {"recording", [&](const std::string& path) { run_with(std::type_identity<pw::Recorder>{}, path); }}};
    directory.write("source", "int main() {\n}\n");
    for (const auto& [name, write] : writers) {
        write(directory / name);
    }
    for (const std::string target : {"save", "image", "map", "log", "recording", "source"}) {
        for (const auto& [name, write] : writers) {
            const std::string before = pw::read_file(directory / target);
            const std::string error = error_of([&] { write(directory / target); });
            BOOST_TEST(error.empty() == (name == target), name << " over " << target << ": " << error);
            BOOST_TEST((name == target || pw::read_file(directory / target) == before));
        }
    }
    const std::set<std::string> expected{"save", "save.bak",  "image",         "map",
                                         "log",  "recording", "recording.bak", "source"};
    BOOST_TEST(list_files() == expected);
}

BOOST_FIXTURE_TEST_CASE(save_keeps_the_previous_one_and_its_permissions, DirectoryFixture) {
    const std::string path = directory / "a.sav";
    pw::write_save(path, make_world(1));
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    pw::write_save(path, make_world(2));
    pw::write_save(path, make_world(3));
    BOOST_TEST(read_tick(path) == 3);
    BOOST_TEST(read_tick(path + ".bak") == 2);
    BOOST_TEST(list_files().size() == 2U);
    BOOST_TEST((fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write)));
}

BOOST_FIXTURE_TEST_CASE(backup_does_not_replace_a_file_of_another_kind, DirectoryFixture) {
    pw::write_save(directory / "a.sav", make_world(1));
    directory.write("a.sav.bak", "notes");
    BOOST_TEST(contains(error_of([&] { pw::write_save(directory / "a.sav", make_world(2)); }), "a.sav.bak"));
    BOOST_TEST(pw::read_file(directory / "a.sav.bak") == "notes");
}

BOOST_FIXTURE_TEST_CASE(image_that_was_read_as_an_asset_is_not_replaced, DirectoryFixture) {
    pw::Pixels{2, 2}.write_png(directory / "ship.png");
    fs::create_symlink("ship.png", directory / "link.png");
    const pw::Pixels ship = pw::Pixels::load(directory / "ship.png");
    for (const char* name : {"ship.png", "link.png"}) {
        BOOST_TEST(contains(error_of([&] { pw::Pixels{1, 1}.write_png(directory / name); }), "is an input"));
    }
}

BOOST_FIXTURE_TEST_CASE(edited_tile_map_is_written_back_and_the_original_is_kept, DirectoryFixture) {
    const std::string path = directory.write("level.txt", "#@\n##\n");
    pw::TileMap map = pw::read_tile_map(path, legend, "@");
    map.markers.clear();
    pw::write_tile_map(path, map);
    BOOST_TEST(pw::read_file(path) == "#.\n##\n");
    BOOST_TEST(pw::read_file(path + ".bak") == "#@\n##\n");
}

BOOST_FIXTURE_TEST_CASE(second_of_two_racing_writers_finds_the_file_in_use, DirectoryFixture) {
    const std::string path = directory / "a.rec";
    pw::OutputFile first{path, pw::recording_output};
    pw::OutputFile second{path, pw::recording_output};
    first.write(pw::recording_output.signature);
    first.commit_and_keep_open();
    BOOST_TEST(contains(error_of([&] { second.commit_and_keep_open(); }), "in use"));
    BOOST_TEST(pw::read_file(path) == pw::recording_output.signature);
}

BOOST_FIXTURE_TEST_CASE(lock_makes_a_read_modify_write_atomic, DirectoryFixture) {
    const std::string path = directory.write("count", "0");
    const auto increment = [&] {
        for (int round = 0; round < 10; ++round) {
            pw::OutputFile file{path, pw::best_score_output};
            file.lock();
            file.write(std::to_string(std::stoi(pw::read_file(path)) + 1));
            file.commit();
        }
    };
    {
        const std::array threads{std::jthread{increment}, std::jthread{increment}, std::jthread{increment}};
    }
    BOOST_TEST(pw::read_file(path) == "30");
    BOOST_TEST(list_files().size() == 1U);
}

BOOST_FIXTURE_TEST_CASE(dangling_link_stays_a_link_and_a_loop_is_an_error, DirectoryFixture) {
    fs::create_symlink("target.sav", directory / "link.sav");
    pw::write_save(directory / "link.sav", make_world(4));
    BOOST_TEST(fs::is_symlink(directory / "link.sav"));
    BOOST_TEST(read_tick(directory / "target.sav") == 4);
    fs::create_symlink("loop", directory / "loop");
    BOOST_TEST(contains(error_of([&] { pw::write_save(directory / "loop", make_world(1)); }), "symbolic links"));
}

BOOST_FIXTURE_TEST_CASE(longest_names_are_written_and_keep_a_backup, DirectoryFixture) {
    for (const std::size_t size : {254, 255}) {
        const std::string path = directory / std::string(size, 'n');
        pw::write_save(path, make_world(1));
        pw::write_save(path, make_world(2));
        BOOST_TEST(read_tick(path) == 2);
    }
    BOOST_TEST(list_files().size() == 4U);
}

BOOST_FIXTURE_TEST_CASE(killed_writer_leaves_the_old_file_and_no_lasting_temporary_file, DirectoryFixture) {
    const std::string path = directory / "a.sav";
    pw::write_save(path, make_world(1));
    for (const bool is_renaming : {false, true}) {
        const pid_t child = fork();
        if (child == 0) {
            pw::OutputFile file{path, pw::save_output};
            file.write("partial");
            if (is_renaming) {
                file.lock();
            }
            std::raise(SIGKILL);
        }
        waitpid(child, nullptr, 0);
        BOOST_TEST(read_tick(path) == 1);
        BOOST_TEST(list_files().size() == (is_renaming ? 2U : 1U));
    }
    pw::write_save(path, make_world(2));
    BOOST_TEST(list_files() == (std::set<std::string>{"a.sav", "a.sav.bak"}));
}

BOOST_FIXTURE_TEST_CASE(new_data_directories_are_private_and_existing_ones_keep_their_mode, DirectoryFixture) {
    chmod((directory / "").c_str(), 0755);
    setenv("XDG_DATA_HOME", (directory / "share").c_str(), 1);
    BOOST_TEST((fs::status(pw::create_data_directory("game")).permissions() == fs::perms::owner_all));
    BOOST_TEST((fs::status(directory / "share").permissions() == fs::perms::owner_all));
    BOOST_TEST((fs::status(directory / "").permissions() == fs::perms{0755}));
}

BOOST_AUTO_TEST_SUITE_END()
