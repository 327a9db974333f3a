#include <algorithm>
#include <pinwheel/app/replay.hpp>
#include <pinwheel/state/recording.hpp>
#include <pinwheel/views/recorder.hpp>
#include "network_simulation.hpp"
#include "support/check.hpp"
#include "test_game.hpp"

BOOST_AUTO_TEST_SUITE(random_session_test)

namespace {

using State = SimulatedPeer::State;

/// Counts the faults that occurred, so that the test can check its own coverage.
struct FaultStatistics {
    int late_joins = 0;
    int clients_lost = 0;
    int hosts_lost = 0;
    int hosts_lost_during_migration = 0;
    int rollbacks = 0;
    int notes = 0;
};

LinkConditions draw_link_conditions(pw::Random& random) {
    const bool is_worst_case = random.chance(0.25F);
    LinkConditions conditions{.loss = is_worst_case ? 0.2F : random.real(0, 0.2F), .duplication = random.real(0, 0.2F)};
    conditions.max_delay = is_worst_case ? 250 : random.integer(0, 250);
    conditions.min_delay = random.integer(0, conditions.max_delay);
    return conditions;
}

/// One session whose input and faults are generated from a seed.
class RandomSession {
public:
    RandomSession(std::uint64_t seed, FaultStatistics& statistics)
        : random_{seed},
          simulation_{test_game::make_game(), draw_link_conditions(random_), seed},
          statistics_{statistics} {
        if (seed % 8 == 0) {
            simulation_.game.lockstep();
        }
        simulation_.last_tick = last_tick;
        simulation_.frame_interval =
            seed % 10 == 0 ? 17 : 67;  // A low frame rate simulates the same timeouts in fewer frames.
        const int players = seed % 25 == 0 ? pw::max_players : random_.integer(2, 4);
        const SimulatedPeer& host = add_participant(simulation_.add_host(players));
        for (int client = 1; client < players; ++client) {
            add_participant(simulation_.add_client(host));
        }
        remaining_faults_ = random_.integer(0, 4);
    }

    void play() {
        simulation_.on_frame = [&] {
            std::ranges::for_each(participants_, [&](Participant& participant) { post_random_input(participant); });
            inject_fault();
        };
        BOOST_TEST(simulation_.run_until(
            [&] { return std::ranges::none_of(simulation_.peers, &SimulatedPeer::is_running); }, 180'000));
    }

    void check_results() {
        std::optional<std::uint64_t> hash;
        for (Participant& participant : participants_) {
            const SimulatedPeer& peer = participant.peer;
            BOOST_TEST_INFO_SCOPE(peer.notices);
            // Only a joining client may fail, if the host is lost before its slot has been replicated.
            const bool was_joining = !peer.player || std::ranges::any_of(host_loss_times_, [&](net::Milliseconds time) {
                return std::abs(time - peer.slot_assignment_time) < 1000;
            });
            BOOST_TEST((peer.state != State::failed || was_joining), peer.error);
            if (peer.state == State::finished && !participant.is_removed) {
                BOOST_TEST(peer.confirmed.tick() == last_tick);
                BOOST_TEST(peer.confirmed.hash() == hash.value_or(peer.confirmed.hash()));
                BOOST_TEST(peer.confirmed.resource<test_game::Counters>().out_of_order_count == 0);
                hash = peer.confirmed.hash();
                const auto recording = pw::decode_recording(participant.recorder.bytes(), simulation_.game.info());
                BOOST_TEST(pw::replay(simulation_.game, recording).hash() == *hash);
                statistics_.notes += peer.confirmed.resource<test_game::Counters>().notes;
                statistics_.late_joins += peer.player && recording.takes.front().start.tick() > 0 ? 1 : 0;
            }
        }
        BOOST_TEST(hash.has_value());
    }

private:
    static constexpr pw::TickNumber last_tick = 150;

    struct Participant {
        explicit Participant(SimulatedPeer& simulated_peer) : peer{simulated_peer}, recorder{simulated_peer.bus} {}
        SimulatedPeer& peer;
        pw::Recorder recorder;
        int notes = 0;
        bool walking = false;
        bool is_removed = false;
    };

    SimulatedPeer& add_participant(SimulatedPeer& peer) {
        participants_.emplace_back(peer);
        peer.subscribe<pw::NetworkStatus>(
            [&](const auto& status) { statistics_.rollbacks += status.rollback > 0 ? 1 : 0; });
        return peer;
    }

    void post_random_input(Participant& participant) {
        if (participant.peer.state != State::playing || !participant.peer.status.waiting.empty()) {
            return;
        }
        if (random_.chance(0.08F)) {
            participant.peer.bus.post(test_game::Note{++participant.notes});
        }
        if (random_.chance(0.04F)) {
            participant.walking = !participant.walking;
            participant.peer.bus.post(participant.walking ? pw::Value{pw::Pressed{"walk"}}
                                                          : pw::Value{pw::Released{"walk"}});
        }
    }

    /// The players that have a slot and have not been removed, with the host or its successor first.
    std::vector<Participant*> get_active_participants() {
        std::vector<Participant*> found;
        for (Participant& participant : participants_) {
            if (participant.peer.has_slot() && !participant.is_removed) {
                found.push_back(&participant);
            }
        }
        std::ranges::stable_sort(found, {}, [](const Participant* participant) {
            return std::pair{!participant->peer.status.hosting, participant->peer.slot_assignment_time};
        });
        return found;
    }

    void inject_fault() {
        const std::vector<Participant*> playing = get_active_participants();
        if (remaining_faults_ == 0 || playing.empty() || playing.front()->peer.confirmed.tick() == 0) {
            return;
        }
        const bool waiting = !playing.front()->peer.status.waiting.empty();
        if (!random_.chance(static_cast<float>(simulation_.frame_interval) / (waiting ? 5000.0F : 400.0F))) {
            return;
        }
        --remaining_faults_;
        const int kind = random_.integer(0, 2);
        if (kind == 0 || playing.size() == 1) {
            add_participant(simulation_.add_client(playing.front()->peer));
        } else {
            remove_participant(kind == 1 ? *playing.front() : *random_.pick(playing), playing);
        }
    }

    void remove_participant(Participant& target, const std::vector<Participant*>& playing) {
        const bool has_survivor = std::ranges::any_of(playing, [&](const Participant* participant) {
            return participant != &target && participant->peer.confirmed.tick() > 0 &&
                   participant->peer.slot_assignment_time + 1000 < get_time();
        });
        // Once a peer has sent all its input, some peers may finish with it while others remove it.
        if (!has_survivor || target.peer.get_world().tick() >= last_tick - net::prediction_window) {
            return;
        }
        target.is_removed = true;
        if (random_.chance(0.4F)) {
            target.peer.bus.post(pw::Quit{});
        } else {
            target.peer.state = State::killed;
        }
        if (&target == playing.front()) {
            host_loss_times_.push_back(get_time());
            ++(target.peer.status.hosting ? statistics_.hosts_lost : statistics_.hosts_lost_during_migration);
        } else {
            ++statistics_.clients_lost;
        }
    }

    [[nodiscard]] net::Milliseconds get_time() const { return simulation_.network.now; }

    pw::Random random_;
    NetworkSimulation simulation_;
    FaultStatistics& statistics_;
    std::list<Participant> participants_;
    int remaining_faults_ = 0;
    std::vector<net::Milliseconds> host_loss_times_;
};

/// Returns 200, or the number after `--` on the command line.
std::uint64_t get_session_count() {
    const auto& suite = boost::unit_test::framework::master_test_suite();
    return suite.argc > 1 ? std::stoull(suite.argv[1]) : 200;
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_survivor_of_random_faults_ends_on_one_hash_and_its_recording_replays_to_it) {
    FaultStatistics statistics;
    for (std::uint64_t seed = 1; seed <= get_session_count(); ++seed) {
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        RandomSession session{seed, statistics};
        session.play();
        session.check_results();
    }
    BOOST_TEST_MESSAGE("late joins " << statistics.late_joins << ", clients lost " << statistics.clients_lost
                                     << ", hosts lost " << statistics.hosts_lost << ", hosts lost during migration "
                                     << statistics.hosts_lost_during_migration);
    BOOST_TEST(statistics.late_joins > 20);
    BOOST_TEST(statistics.clients_lost > 20);
    BOOST_TEST(statistics.hosts_lost > 20);
    BOOST_TEST(statistics.hosts_lost_during_migration > 2);
    BOOST_TEST(statistics.rollbacks > 1000);
    BOOST_TEST(statistics.notes > 1000);
}

BOOST_AUTO_TEST_CASE(all_peers_end_in_one_session_after_one_is_suspended_for_any_duration) {
    for (std::uint64_t seed = 1; seed <= get_session_count() / 10; ++seed) {
        pw::Random random{seed};
        NetworkSimulation simulation{test_game::make_game(), draw_link_conditions(random), seed};
        simulation.frame_interval = 67;
        const int players = random.integer(2, 4);
        const SimulatedPeer& host = simulation.add_host(players);
        for (int client = 1; client < players; ++client) {
            simulation.add_client(host);
        }
        BOOST_REQUIRE(simulation.run_until([&] { return host.confirmed.tick() > 30; }));

        SimulatedPeer& suspended_peer = *std::next(simulation.peers.begin(), random.integer(0, players - 1));
        const int suspend_ms = random.integer(3000, 9000);  // Around `disconnect_timeout`.
        BOOST_TEST_INFO_SCOPE("seed " << seed << ": player " << suspended_peer.player.value() << " is suspended for "
                                      << suspend_ms << " ms");
        suspended_peer.endpoint.suspend(suspend_ms);
        suspended_peer.is_paused = true;
        simulation.run_for(suspend_ms);
        suspended_peer.is_paused = false;
        simulation.run_for(12'000);
        for (const SimulatedPeer& peer : simulation.peers) {
            BOOST_TEST(peer.has_slot(), peer.error);
            BOOST_TEST(std::cmp_equal(peer.confirmed.count<test_game::Pawn>(), players), peer.notices);
        }
        BOOST_TEST(std::ranges::count_if(simulation.peers,
                                         [](const SimulatedPeer& each) { return each.status.hosting; }) == 1);
    }
}

BOOST_AUTO_TEST_SUITE_END()
