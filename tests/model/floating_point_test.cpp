#include <cfenv>
#include <pinwheel/pinwheel.hpp>
#include "support/check.hpp"
#ifdef __SSE__
#include <xmmintrin.h>
#endif

BOOST_AUTO_TEST_SUITE(floating_point_test)

namespace {

struct Decaying {
    float speed = 1;
};
PINWHEEL_DESCRIBE(Decaying, speed)

/// Changes this thread's environment as a driver or -ffast-math might, until the end of the scope.
struct ForeignEnvironment {
    ForeignEnvironment() {
        std::fesetround(FE_TOWARDZERO);
#ifdef __SSE__
        _mm_setcsr(_mm_getcsr() | 0x8040);  // Flush-to-zero and denormals-are-zero.
#endif
    }
    ~ForeignEnvironment() { std::fesetenv(FE_DFL_ENV); }
};

void decay(Decaying& decaying) {
    decaying.speed *= 0.9F;
}

pw::Game make_game(void (*rule)(pw::World&)) {
    pw::Game game{"decay", {100, 100}};
    game.setup([](pw::World& world) {
        for (int i = 1; i <= 2000; ++i) {
            world.spawn(Decaying{1e-36F / static_cast<float>(i)});
        }
    });
    game.on<pw::Tick>(rule);
    return game;
}

std::uint64_t compute_hash(const pw::Game& game) {
    pw::Sim sim{game};
    sim.step(100);
    return sim.snapshot().hash();
}

const pw::Game serial_game = make_game([](pw::World& world) { world.each(decay); });

}  // namespace

BOOST_AUTO_TEST_CASE(setup_and_rules_ignore_the_callers_environment_and_restore_it) {
    const std::uint64_t expected = compute_hash(serial_game);
    const ForeignEnvironment environment;
    BOOST_TEST(compute_hash(serial_game) == expected);
    BOOST_TEST(std::fegetround() == FE_TOWARDZERO);
}

BOOST_AUTO_TEST_CASE(pool_threads_ignore_the_environment_that_they_inherited) {
    const std::uint64_t expected = compute_hash(serial_game);
    {
        const ForeignEnvironment environment;
        pw::World world = serial_game.start(0);
        world.each_parallel(&decay);  // This starts the pool.
    }
    BOOST_TEST(compute_hash(make_game([](pw::World& world) { world.each_parallel(&decay); })) == expected);
}

BOOST_AUTO_TEST_CASE(environment_is_restored_after_a_rule_throws) {
    const pw::Game game = make_game([](pw::World&) { throw pw::Error{"failed"}; });
    const ForeignEnvironment environment;
    BOOST_TEST(error_of([&] { compute_hash(game); }) == "failed");
    BOOST_TEST(std::fegetround() == FE_TOWARDZERO);
}

BOOST_AUTO_TEST_SUITE_END()
