// The store's commonest calls, from code that is not optimised.

#include "../core/components.hpp"
#include "compare.hpp"

int main() {
    using bench::timed;
    Twins twins{0.5F};
    bench::compare(
        "at -O0: each, two components, 50% match", static_cast<double>(twins.world.count<Speed>()),
        {{"pinwheel", [&] { return timed([&] { twins.world.each(move); }); }},
         {"EnTT view", [&] { return timed([&] { twins.registry.view<Place, const Speed>().each(move); }); }}},
        5);
    const auto ours = [&] {
        for (const pw::Entity entity : twins.ours) {
            twins.world.get<Place>(entity).y += 1;
        }
    };
    const auto theirs = [&] {
        for (const entt::entity entity : twins.theirs) {
            twins.registry.get<Place>(entity).y += 1;
        }
    };
    bench::compare("at -O0: get", population,
                   {{"pinwheel", [&] { return timed(ours); }}, {"EnTT", [&] { return timed(theirs); }}}, 5);
    bench::expect_equal("debug", twins.our_sum(), twins.their_sum());
}
