#include <pinwheel/bus/bus.hpp>
#include <pinwheel/core/random.hpp>
#include <thread>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(bus_test)

namespace {

struct Spawned {
    int id = 0;
};
PINWHEEL_DESCRIBE(Spawned, id)

struct Hit {
    std::string text;
};
PINWHEEL_DESCRIBE(Hit, text)

struct MoveOnlyEvent {
    std::unique_ptr<int> content;
};

struct Fixture {
    pw::Bus bus;
    std::string received;

    pw::Subscription subscribe_logger(const std::string& prefix) {
        return bus.on<Spawned>(
            [this, prefix](const Spawned& event) { received += prefix + std::to_string(event.id) + " "; });
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(bus, Fixture)

BOOST_AUTO_TEST_CASE(each_event_carries_its_own_origin_among_neighbours_of_its_type) {
    const auto subscription = bus.on<Spawned>([&](const Spawned& event) {
        received += (bus.get_event_origin() == pw::EventOrigin::rule ? "r" : "p") + std::to_string(event.id) + " ";
        if (event.id == 2) {
            bus.post(Spawned{5});
        }
    });
    bus.post(Spawned{1});
    bus.post_emitted(Spawned{2}, 1);
    bus.post_emitted(Spawned{3}, 1);
    bus.post(Spawned{4});
    bus.drain();
    BOOST_TEST(received == "p1 r2 r3 p4 p5 ");
}

BOOST_AUTO_TEST_CASE(event_posted_by_a_listener_of_an_emitted_event_has_that_event_as_its_cause) {
    const auto reaction = bus.on<Spawned>([&](const Spawned&) { bus.post(Hit{}); });
    const auto logger = bus.on<Hit>([&](const Hit&) {
        const std::optional<pw::EventCause> cause = bus.get_event_cause();
        received += cause ? std::string{cause->type->name} + std::to_string(cause->tick) + " " : "none ";
        BOOST_TEST((bus.get_event_origin() == pw::EventOrigin::program));
    });
    bus.post_emitted(Spawned{}, 7);
    bus.post_emitted(Spawned{}, 8);
    bus.post(Spawned{});
    bus.drain();
    bus.post(Hit{});
    bus.drain();
    BOOST_TEST(received == "Spawned7 Spawned8 none none ");
}

BOOST_AUTO_TEST_CASE(deferred_callback_runs_after_every_listener_of_the_queued_events) {
    const auto first = bus.on<Spawned>([&](const Spawned&) { bus.defer([&] { received += "deferred "; }); });
    const auto second = subscribe_logger("b");
    bus.post(Spawned{1});
    bus.post(Hit{});
    bus.post(Spawned{2});
    bus.drain();
    BOOST_TEST(received == "b1 b2 deferred deferred ");
}

BOOST_AUTO_TEST_CASE(deferred_callback_is_discarded_when_its_owner_ends) {
    auto ended = subscribe_logger("a");
    const auto kept = subscribe_logger("b");
    bus.defer(ended, [&] { received += "ended "; });
    bus.defer(kept, [&] { received += "kept "; });
    ended.end();
    bus.drain();
    BOOST_TEST(received == "kept ");
}

BOOST_AUTO_TEST_CASE(events_of_different_types_are_delivered_in_the_order_posted) {
    const auto all =
        bus.on_any([&](const pw::AnyEvent& event) { received += std::string{event.name()} + event.json(); });
    bus.post(Spawned{1});
    bus.post(Hit{"x"});
    bus.post(MoveOnlyEvent{});
    bus.post(pw::Value{Spawned{2}});
    BOOST_TEST(received.empty());
    bus.drain();
    BOOST_TEST(received == R"(Spawned{"id":1}Hit{"text":"x"}Spawned{"id":2})");
}

BOOST_AUTO_TEST_CASE(each_listener_takes_a_whole_run_in_order_of_subscription) {
    const auto a = subscribe_logger("a");
    const auto any = bus.on_any([&](const pw::AnyEvent&) { received += "* "; });
    const auto b = subscribe_logger("b");
    bus.post(Spawned{1});
    bus.post(pw::Value{Spawned{2}});
    bus.drain();
    BOOST_TEST(received == "a1 a2 * * b1 b2 ");
}

BOOST_AUTO_TEST_CASE(event_posted_by_a_listener_is_delivered_in_the_same_drain) {
    const std::string first(100, 'f');
    int count = 0;
    const auto echo = bus.on<Hit>([&](const Hit& hit) {
        for (int i = 0; count == 0 && i < 10'000; ++i) {
            bus.post(Hit{std::string(100, 'e')});
        }
        BOOST_REQUIRE(count++ > 0 || hit.text == first);
    });
    bus.post(Hit{first});
    bus.drain();
    BOOST_TEST(count == 10'001);
}

BOOST_AUTO_TEST_CASE(listener_may_end_another_and_add_a_new_one) {
    pw::Subscription second;
    pw::Subscription fourth;
    const auto first = bus.on<Spawned>([&](const Spawned& event) {
        if (event.id == 1) {
            second.end();
            fourth = subscribe_logger("d");
            bus.post(Spawned{2});
        }
    });
    second = subscribe_logger("b");
    const auto third = subscribe_logger("c");
    bus.post(Spawned{1});
    bus.drain();
    BOOST_TEST(received == "c1 c2 d2 ");
}

BOOST_AUTO_TEST_CASE(listener_that_destroys_its_owner_receives_no_more_of_the_batch) {
    auto owner = std::make_unique<pw::Subscription>();
    *owner = bus.on<Spawned>([&, text = std::string(100, 'x')](const Spawned&) {
        owner.reset();
        received += text.substr(0, 1);
    });
    bus.post(Spawned{1});
    bus.post(Spawned{2});
    bus.drain();
    BOOST_TEST(received == "x");
}

BOOST_AUTO_TEST_CASE(after_an_exception_nothing_is_lost_or_delivered_twice) {
    const auto a = subscribe_logger("a");
    const auto thrower = bus.on<Spawned>([&](const Spawned& event) {
        received += "t" + std::to_string(event.id) + " ";
        if (event.id == 2) {
            throw pw::Error{"second"};
        }
    });
    const auto c = subscribe_logger("c");
    for (const int id : {1, 2, 3}) {
        bus.post(Spawned{id});
    }
    BOOST_TEST(error_of([&] { bus.drain(); }) == "second");
    bus.post(Spawned{4});
    bus.drain();
    BOOST_TEST(received == "a1 a2 a3 t1 t2 t3 c1 c2 c3 a4 t4 c4 ");
}

BOOST_AUTO_TEST_CASE(bus_subscriptions_and_senders_may_die_in_any_order) {
    auto mortal = std::make_unique<pw::Bus>();
    const pw::Sender sender = mortal->sender();
    auto killer = mortal->on<Hit>([&](const Hit&) { mortal.reset(); });
    auto later = mortal->on<Hit>([&](const Hit&) { received += "late"; });
    mortal->post(Hit{"one"});
    mortal->post(Hit{"two"});
    mortal->post(MoveOnlyEvent{std::make_unique<int>(1)});
    mortal->drain();
    sender.post(Hit{"to nobody"});
    later.end();
    BOOST_TEST(!mortal);
    BOOST_TEST(received.empty());
}

BOOST_AUTO_TEST_CASE(events_that_were_never_delivered_die_with_the_bus) {
    const auto shared = std::make_shared<int>(1);
    pw::Bus{}.post(shared);
    BOOST_TEST(shared.use_count() == 1);
}

BOOST_AUTO_TEST_CASE(listeners_that_feed_each_other_get_an_error_that_names_the_event) {
    auto echo = bus.on<MoveOnlyEvent>([&](const MoveOnlyEvent&) { bus.post(MoveOnlyEvent{}); });
    bus.post(MoveOnlyEvent{});
    BOOST_TEST(contains(error_of([&] { bus.drain(); }), "keep posting MoveOnlyEvent"));
    const auto a = subscribe_logger("a");
    bus.post(Spawned{1});
    bus.drain();
    BOOST_TEST(received == "a1 ");
}

BOOST_AUTO_TEST_CASE(senders_on_other_threads_lose_nothing_and_keep_their_order) {
    std::array<int, 2> next{};
    const auto count =
        bus.on<Spawned>([&](const Spawned& event) { BOOST_REQUIRE(event.id / 2 == next[event.id % 2]++); });
    const auto send = [sender = bus.sender()](int thread) {
        for (int i = 0; i < 2000; ++i) {
            sender.post(Spawned{2 * i + thread});
        }
    };
    const std::jthread one{send, 0};
    const std::jthread two{send, 1};
    while (next[0] + next[1] < 4000) {
        bus.drain();
        std::this_thread::yield();
    }
    BOOST_TEST(next[0] == 2000);
}

BOOST_AUTO_TEST_CASE(random_posts_and_throws_are_delivered_as_a_plain_queue_would_give_them) {
    pw::Random random{7};
    std::vector<int> posted;
    std::vector<int> got;
    const auto post = [&] {
        posted.push_back(static_cast<int>(posted.size()));
        random.chance(0.5F) ? bus.post(Spawned{posted.back()})
                            : bus.post(MoveOnlyEvent{std::make_unique<int>(posted.back())});
    };
    const auto receive = [&](int id) {
        got.push_back(id);
        if (random.chance(0.6F)) {
            post();
        }
        if (random.chance(0.1F)) {
            throw pw::Error{"now and then"};
        }
    };
    const auto plain = bus.on<Spawned>([&](const Spawned& event) { receive(event.id); });
    const auto boxed = bus.on<MoveOnlyEvent>([&](const MoveOnlyEvent& event) { receive(*event.content); });
    for (int round = 0; round < 500 || got.size() < posted.size(); ++round) {
        for (int i = round < 500 ? random.integer(0, 9) : 0; i > 0; --i) {
            post();
        }
        error_of([&] { bus.drain(); });
    }
    BOOST_TEST(got == posted);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE_END()
