// The store against EnTT with other sizes, other components, many types and long churn.

#include <boost/preprocessor/repetition/repeat.hpp>
#include "compare.hpp"
#include "components.hpp"
#include "payloads.hpp"

namespace {

using bench::warm;

/// Spawns entities with a Life and a T, runs ten loops over them, and destroys them.
template <class T>
void lives(const std::string& kind) {
    for (const int size : {100, 10'000, 1'000'000}) {
        const int repeats = 1 + 10'000 / size;
        pw::World world;
        entt::registry registry;
        std::vector<pw::Entity> our_ids(size);
        std::vector<entt::entity> their_ids(size);
        std::array<std::int64_t, 2> sums{};
        const auto ours = [&] {
            for (int repeat = 0; repeat < repeats; ++repeat) {
                std::ranges::generate(our_ids, [&] { return world.spawn(Life{}, T{}); });
                for (int loop = 0; loop < 10; ++loop) {
                    world.each([](Life& life, T& part) { ++life.points, part.bump(); });
                }
                sums[0] += world.get<Life>(our_ids.back()).points;
                std::ranges::for_each(our_ids, [&](pw::Entity id) { world.destroy(id); });
            }
        };
        const auto theirs = [&] {
            for (int repeat = 0; repeat < repeats; ++repeat) {
                for (entt::entity& id : their_ids) {
                    registry.emplace<Life>(id = registry.create());
                    registry.emplace<T>(id);
                }
                for (int loop = 0; loop < 10; ++loop) {
                    if constexpr (std::is_empty_v<T>) {
                        registry.view<Life, T>().each([](Life& life) { ++life.points; });
                    } else {
                        registry.view<Life, T>().each([](Life& life, T& part) { ++life.points, part.bump(); });
                    }
                }
                sums[1] += registry.get<Life>(their_ids.back()).points;
                std::ranges::for_each(their_ids, [&](entt::entity id) { registry.destroy(id); });
            }
        };
        bench::compare("spawn, ten loops and destroy, for each entity: " + std::to_string(size) + " of " + kind,
                       1.0 * repeats * size,
                       {{"pinwheel", [&] { return warm(ours); }}, {"EnTT", [&] { return warm(theirs); }}},
                       size > 10'000 ? 1 : 9);
        bench::expect_equal(kind, static_cast<double>(sums[0]), static_cast<double>(sums[1]));
    }
}

/// A loop after each round of deaths and births, so that every page has to be matched again.
void churn() {
    Twins twins{0.5F};
    const auto round = [](pw::Random& random, auto& ids, const auto& replace) {
        for (int i = 0; i < population / 100; ++i) {
            auto& id = ids[random.integer(0, population - 1)];
            id = replace(id, random.chance(0.5F));
        }
    };
    std::array randoms{pw::Random{2}, pw::Random{2}};
    const auto ours = [&] {
        round(randoms[0], twins.ours, [&](pw::Entity old, bool moves) {
            twins.world.destroy(old);
            return moves ? twins.world.spawn(Place{}, Life{}, Speed{}) : twins.world.spawn(Place{}, Life{});
        });
        twins.world.each(move);
    };
    const auto theirs = [&] {
        round(randoms[1], twins.theirs, [&](entt::entity old, bool moves) {
            twins.registry.destroy(old);
            const entt::entity id = twins.registry.create();
            twins.registry.emplace<Place>(id);
            twins.registry.emplace<Life>(id);
            if (moves) {
                twins.registry.emplace<Speed>(id);
            }
            return id;
        });
        twins.registry.view<Place, const Speed>().each(move);
    };
    for (int i = 0; i < 500; ++i) {
        ours();
        theirs();
    }
    bench::compare("after long churn: 1% of 100,000 are replaced, then half move", 1,
                   {{"pinwheel", [&] { return warm(ours); }}, {"EnTT", [&] { return warm(theirs); }}}, 51);
    bench::expect_equal("churn", twins.our_sum(), twins.their_sum());
}

template <int>
struct Numbered;
#define NUMBERED(z, n, data) NUMBERED_AS(n, Part##n)
#define NUMBERED_AS(n, Name)       \
    struct Name {                  \
        int count = 0;             \
    };                             \
    PINWHEEL_DESCRIBE(Name, count) \
    template <>                    \
    struct Numbered<n> {           \
        using type = Name;         \
    };
BOOST_PP_REPEAT(100, NUMBERED, ~)

/// What the benchmark does with one of the hundred types.
struct Verbs {
    void (*add)(pw::World&, pw::Entity);
    void (*loop)(pw::World&);
};

template <class T>
void count_up(Place& at, T& part) {
    at.y += static_cast<float>(++part.count);
}

template <class T>
constexpr Verbs verbs_of{[](pw::World& world, pw::Entity id) { world.add(id, T{}); },
                         [](pw::World& world) { world.each([](Place& at, T& part) { count_up(at, part); }); }};

// EnTT has a hundred storages of one type, which spares it a look-up, and the compiler a minute.
void many_types() {
    constexpr auto verbs = []<int... n>(std::integer_sequence<int, n...>) {
        return std::array{verbs_of<typename Numbered<n>::type>...};
    }(std::make_integer_sequence<int, 100>{});
    Twins twins{0};
    std::vector<std::remove_reference_t<decltype(twins.registry.storage<Part0>())>*> storages;
    for (entt::id_type id = 0; id < verbs.size(); ++id) {
        storages.push_back(&twins.registry.storage<Part0>(id));
    }
    pw::Random random{3};
    std::vector<int> picks(std::size_t{5} * population);
    std::ranges::generate(picks, [&] { return random.integer(0, 99); });
    const auto ours = [&] {
        for (std::size_t i = 0; i < population; ++i) {
            twins.world.destroy(twins.ours[i]);
            twins.ours[i] = twins.world.spawn(Place{});
            for (const int pick : std::span{picks}.subspan(5 * i, 5)) {
                verbs[pick].add(twins.world, twins.ours[i]);
            }
        }
    };
    const auto theirs = [&] {
        for (std::size_t i = 0; i < population; ++i) {
            twins.registry.destroy(twins.theirs[i]);
            twins.registry.emplace<Place>(twins.theirs[i] = twins.registry.create());
            for (const int pick : std::span{picks}.subspan(5 * i, 5)) {
                if (!storages[pick]->contains(twins.theirs[i])) {
                    storages[pick]->emplace(twins.theirs[i]);
                }
            }
        }
    };
    bench::compare("100 types: replace an entity that has five of them", population,
                   {{"pinwheel", [&] { return warm(ours); }}, {"EnTT", [&] { return warm(theirs); }}}, 3);
    const auto our_loops = [&] { std::ranges::for_each(verbs, [&](const Verbs& of) { of.loop(twins.world); }); };
    const auto their_loops = [&] {
        for (auto* storage : storages) {
            entt::basic_view{twins.registry.storage<Place>(), *storage}.each(
                [](Place& at, Part0& part) { count_up(at, part); });
        }
    };
    bench::compare("100 types: a loop over each", 1,
                   {{"pinwheel", [&] { return warm(our_loops); }}, {"EnTT", [&] { return warm(their_loops); }}});
    bench::expect_equal("100 types", twins.our_sum(), twins.their_sum());
}

}  // namespace

int main() {
    lives<Flag>("a tag");
    lives<Small>("8 bytes");
    lives<Large>("600 bytes");
    lives<Wordy>("a number and a string");
    lives<Listy>("a number and a vector");
    churn();
    many_types();
}
