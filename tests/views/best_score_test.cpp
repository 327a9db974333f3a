#include <cstdlib>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/model/game.hpp>
#include <pinwheel/views/best_score.hpp>
#include <thread>
#include "platform/data_directory.hpp"
#include "platform/files.hpp"
#include "platform/output_file.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(best_score_test)

namespace {

struct Score {
    int points = 0;
};
PINWHEEL_DESCRIBE(Score, points)

/// A data directory of the test's own.
struct DataDirectoryFixture {
    DataDirectoryFixture() { setenv("XDG_DATA_HOME", (directory / "data").c_str(), 1); }
    void write(const std::string& content) const {
        pw::create_data_directory("quest");
        pw::write_file(file, content);
    }

    TempDir directory;
    std::string file = directory / "data/quest/best_score.txt";
};

/// One run of a game with a BestScore.
struct BestScoreRun {
    explicit BestScoreRun(pw::Started started = {nullptr, false}) {
        started.game = game.info();
        send(started);
    }

    template <class Event = pw::Confirmed>
    void score(int points) {
        pw::World world = game.start(0);
        world.resource<Score>().points = points;
        Event event;
        event.snapshot = world.snapshot();
        send(event);
    }
    void send(const auto& event) {
        bus.post(event);
        bus.drain();
    }

    pw::Game game{"quest", {10, 10}};
    pw::Bus bus;
    std::vector<std::string> notices;
    pw::Subscription notice_subscription =
        bus.on<pw::Notice>([this](const pw::Notice& notice) { notices.push_back(notice.text); });
    pw::BestScore best{bus, [](const pw::Snapshot& world) { return world.resource<Score>().points; }};
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(best_score_outlives_the_run, DataDirectoryFixture) {
    {
        BestScoreRun run;
        for (const int points : {3, 9, 4}) {
            run.score(points);
        }
        run.score<pw::Stopped>(4);
        BOOST_TEST(pw::read_file(file) == "9\n");
    }
    BestScoreRun next;
    next.score(2);
    BOOST_TEST(next.best.value() == 9);
    BOOST_TEST(next.notices.empty());
}

BOOST_FIXTURE_TEST_CASE(best_score_is_written_during_play_and_when_a_run_fails, DataDirectoryFixture) {
    {
        BestScoreRun run;
        run.score(1);
        for (int tick = 0; tick < 300; ++tick) {
            run.score(2);
        }
        BOOST_TEST(pw::read_file(file) == "2\n");
        run.score(3);
    }
    BOOST_TEST(pw::read_file(file) == "3\n");
}

BOOST_FIXTURE_TEST_CASE(predicted_or_replayed_ticks_do_not_count, DataDirectoryFixture) {
    BestScoreRun predicted;
    predicted.score<pw::Stepped>(5);
    BOOST_TEST(predicted.best.value() == 0);
    BestScoreRun replayed{{.game = nullptr, .headless = false, .replaying = true}};
    replayed.score(5);
    BOOST_TEST(replayed.best.value() == 0);
}

BOOST_FIXTURE_TEST_CASE(scripted_run_in_a_window_does_not_count, DataDirectoryFixture) {
    write("3\n");
    {
        BestScoreRun run;
        run.send(pw::ScriptedInputIntervals{});
        run.score(5);
        run.score<pw::Stopped>(5);
        BOOST_TEST(run.best.value() == 3);
    }
    BOOST_TEST(pw::read_file(file) == "3\n");
}

BOOST_FIXTURE_TEST_CASE(higher_score_wins_when_two_copies_write_at_once, DataDirectoryFixture) {
    write("1\n");
    BestScoreRun run;
    pw::OutputFile other_copy{file, pw::best_score_output};
    other_copy.lock();
    {
        const std::jthread writer{[&] { run.score(7); }};
        // The pause only gives the thread time to reach the lock. The result does not depend on it.
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
        other_copy.write("50\n");
        other_copy.commit();
    }
    BOOST_TEST(pw::read_file(file) == "50\n");
    BOOST_TEST(run.best.value() == 50);
}

BOOST_FIXTURE_TEST_CASE(headless_run_leaves_the_data_directory_alone, DataDirectoryFixture) {
    {
        BestScoreRun run{{nullptr, true}};
        run.score(5);
        run.score<pw::Stopped>(5);
        BOOST_TEST(run.best.value() == 5);
    }
    BOOST_TEST(!std::filesystem::exists(directory / "data"));
}

BOOST_FIXTURE_TEST_CASE(higher_score_from_another_copy_of_the_game_is_kept, DataDirectoryFixture) {
    BestScoreRun run;
    write("50\n");
    run.score(7);
    BOOST_TEST(pw::read_file(file) == "50\n");
    BOOST_TEST(run.best.value() == 50);
}

BOOST_FIXTURE_TEST_CASE(file_from_an_editor_is_read, DataDirectoryFixture) {
    write("\xEF\xBB\xBF 12 \r\n\r\n");
    BOOST_TEST(BestScoreRun{}.best.value() == 12);
}

BOOST_FIXTURE_TEST_CASE(damaged_file_is_named_once_and_not_overwritten, DataDirectoryFixture) {
    for (const std::string& content :
         std::vector<std::string>{"", "12x", "1,200", "1\n2\n", "99999999999", {"1\0", 2}, std::string(5000, '1')}) {
        write(content);
        {
            BestScoreRun run;
            run.score(100);
            run.score<pw::Stopped>(100);
            BOOST_TEST(run.best.value() == 100);
            BOOST_REQUIRE(run.notices.size() == 1);
            BOOST_TEST(contains(run.notices[0], file));
        }
        BOOST_TEST(pw::read_file(file) == content);
    }
}

BOOST_FIXTURE_TEST_CASE(directory_that_cannot_be_made_does_not_stop_the_game, DataDirectoryFixture) {
    directory.write("data", "a file where the directory should be");
    BestScoreRun run;
    run.score(4);
    BOOST_TEST(run.best.value() == 4);
    BOOST_REQUIRE(run.notices.size() == 1);
    BOOST_TEST(contains(run.notices[0], directory / "data/quest"));
}

BOOST_FIXTURE_TEST_CASE(game_name_cannot_lead_out_of_the_data_directory, DataDirectoryFixture) {
    BOOST_TEST(pw::get_data_directory("../up") == directory / "data/_.._up");
}

BOOST_AUTO_TEST_SUITE_END()
