#include <sigc++/signal.h>
#include <boost/signals2/signal.hpp>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/core/random.hpp>
#include "compare.hpp"
#if __has_include(<entt/signal/dispatcher.hpp>)
#include <entt/signal/dispatcher.hpp>
#endif

namespace pw = pinwheel;

namespace {

constexpr int type_count = 8;
constexpr int burst = 1000;
constexpr int bursts = 50;

template <int type>
struct Event {
    int value = 0;
    int other = 0;
};

/// A listener that does the least that cannot be optimised away.
struct Tally {
    std::int64_t sum = 0;
    template <int type>
    void receive(const Event<type>& event) {
        sum += event.value;
    }
};

template <class F>
void for_each_type(const F& visit) {
    [&]<int... type>(std::integer_sequence<int, type...>) {
        (visit(Event<type>{}), ...);
    }(std::make_integer_sequence<int, type_count>{});
}

struct Ours {
    pw::Bus bus;
    std::vector<pw::Subscription> subscriptions;

    template <int type>
    void listen(Event<type> /*event*/, Tally& tally) {
        subscriptions.push_back(bus.on<Event<type>>([&tally](const Event<type>& event) { tally.receive(event); }));
    }
    void post(auto event) { bus.post(event); }
    void drain() { bus.drain(); }
};

/// One ordered queue, and a signal for each type.
template <template <class...> class Signal>
struct Queued {
    std::array<Signal<void(const Event<0>&)>, type_count> signals;
    std::vector<std::pair<int, Event<0>>> queue;

    template <int type>
    void listen(Event<type> /*event*/, Tally& tally) {
        signals[type].connect([&tally](const Event<0>& event) { tally.receive(event); });
    }
    template <int type>
    void post(Event<type> event) {
        queue.push_back({type, {event.value, event.other}});
    }
    void drain() {
        for (const auto& [type, event] : queue) {
            signals[type](event);
        }
        queue.clear();
    }
};

template <class Signature>
using Signals2 = boost::signals2::signal<Signature>;
template <class Signature>
using Sigc = sigc::signal<Signature>;

#ifdef ENTT_SIGNAL_DISPATCHER_HPP
struct Entt {
    entt::dispatcher dispatcher;

    template <int type>
    void listen(Event<type> /*event*/, Tally& tally) {
        dispatcher.sink<Event<type>>().template connect<&Tally::receive<type>>(tally);
    }
    void post(auto event) { dispatcher.enqueue(event); }
    void drain() { dispatcher.update(); }
};
#endif

/// `types` gives each event's type. Where it is empty, all are of one.
template <class System>
double deliver(int listeners, const std::vector<int>& types) {
    System system;
    std::vector<Tally> tallies(listeners);
    for (Tally& tally : tallies) {
        for_each_type([&](auto event) { system.listen(event, tally); });
    }
    const double seconds = bench::timed([&] {
        for (int round = 0; round < bursts; ++round) {
            for (int i = 0; types.empty() && i < burst; ++i) {
                system.post(Event<0>{i});
            }
            for (int i = 0; !types.empty() && i < burst; ++i) {
                for_each_type([&, selected_type = types[round * burst + i]]<int type>(Event<type>) {
                    if (type == selected_type) {
                        system.post(Event<type>{i});
                    }
                });
            }
            system.drain();
        }
    });
    bench::expect_equal("bus", static_cast<double>(tallies.back().sum), bursts * (burst - 1.0) * burst / 2);
    return seconds;
}

}  // namespace

int main() {
    std::vector<int> types;
    for (const bool mixed : {false, true}) {
        for (pw::Random random{1}; mixed && types.size() < std::size_t{burst} * bursts;) {
            types.push_back(random.integer(0, type_count - 1));
        }
        for (const int listeners : {1, 4, 16}) {
            std::vector<bench::Side> sides{
                {"pinwheel", [&] { return deliver<Ours>(listeners, types); }},
                {"a queue and Signals2", [&] { return deliver<Queued<Signals2>>(listeners, types); }, mixed ? 1.5 : 10},
                {"a queue and libsigc++", [&] { return deliver<Queued<Sigc>>(listeners, types); }}};
#ifdef ENTT_SIGNAL_DISPATCHER_HPP
            sides.push_back({mixed ? "EnTT dispatcher, which loses the order" : "EnTT dispatcher",
                             [&] { return deliver<Entt>(listeners, types); }, mixed ? 0.0 : 2.0});
#endif
            bench::compare(std::string{mixed ? "eight types at random, " : "bursts of one type, "} +
                               std::to_string(listeners) + " listening",
                           burst * bursts, sides);
        }
    }
}
