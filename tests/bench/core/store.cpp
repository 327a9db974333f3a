#include "compare.hpp"
#include "components.hpp"

namespace {

using bench::timed;
using bench::warm;

void spawn_and_destroy() {
    // Each side keeps its store from round to round, as a game does, so neither pays for fresh memory.
    Twins twins;
    const auto our_spawn = [&] {
        for (pw::Entity& entity : twins.ours) {
            entity = twins.world.spawn(Place{}, Speed{}, Life{});
        }
    };
    const auto their_spawn = [&] {
        for (entt::entity& entity : twins.theirs) {
            entity = twins.registry.create();
            twins.registry.emplace<Place>(entity);
            twins.registry.emplace<Speed>(entity);
            twins.registry.emplace<Life>(entity);
        }
    };
    const auto our_destroy = [&] {
        for (const pw::Entity entity : twins.ours) {
            twins.world.destroy(entity);
        }
    };
    const auto their_destroy = [&] {
        for (const entt::entity entity : twins.theirs) {
            twins.registry.destroy(entity);
        }
    };
    const auto their_bulk_spawn = [&] {
        twins.registry.create(twins.theirs.begin(), twins.theirs.end());
        twins.registry.insert<Place>(twins.theirs.begin(), twins.theirs.end());
        twins.registry.insert<Speed>(twins.theirs.begin(), twins.theirs.end());
        twins.registry.insert<Life>(twins.theirs.begin(), twins.theirs.end());
    };
    bench::compare("spawn, three components", population,
                   {{"pinwheel", [&] { return our_destroy(), timed(our_spawn); }},
                    {"EnTT", [&] { return their_destroy(), timed(their_spawn); }, 3},
                    {"EnTT, in bulk", [&] { return their_destroy(), timed(their_bulk_spawn); }}});
    bench::expect_equal("spawn", static_cast<double>(twins.world.count<Life>()),
                        static_cast<double>(twins.registry.view<Life>().size()));
    our_destroy();
    their_destroy();
    bench::compare("destroy", population,
                   {{"pinwheel", [&] { return our_spawn(), timed(our_destroy); }},
                    {"EnTT", [&] { return their_spawn(), timed(their_destroy); }, 4}});
    bench::expect_equal("destroy", static_cast<double>(twins.world.count<Life>()),
                        static_cast<double>(twins.registry.view<Life>().size()));
}

template <class Id, class Get>
bench::Side lookups(const std::string& name, const Twins& twins, const std::vector<Id>& ids, Get get, double target) {
    std::vector<Id> order;
    for (const int index : twins.shuffled) {
        order.push_back(ids[index]);
    }
    const auto run = [order, get] {
        std::int64_t sum = 0;
        for (const Id id : order) {
            sum += get(id).points;
        }
        bench::expect_equal("get", static_cast<double>(sum), (population - 1.0) * population / 2);
    };
    return {name, [run] { return timed(std::ref(run)); }, target};
}

void get_by_id() {
    Twins twins;
    auto& storage = twins.registry.storage<Life>();
    const auto ours = [&](pw::Entity id) { return twins.world.get<Life>(id); };
    const auto theirs = [&](entt::entity id) { return twins.registry.get<Life>(id); };
    const auto kept = [&](entt::entity id) { return storage.get(id); };
    bench::compare("get by random id", population,
                   {lookups("pinwheel", twins, twins.ours, ours, 0), lookups("EnTT", twins, twins.theirs, theirs, 2),
                    lookups("EnTT, a kept storage handle", twins, twins.theirs, kept, 0)});
}

void add_and_remove() {
    Twins twins{0};
    const auto ours = [&] {
        for (const pw::Entity entity : twins.ours) {
            twins.world.add(entity, Speed{});
        }
        bench::expect_equal("add", static_cast<double>(twins.world.count<Speed>()), population);
        for (const pw::Entity entity : twins.ours) {
            twins.world.remove<Speed>(entity);
        }
    };
    const auto theirs = [&] {
        for (const entt::entity entity : twins.theirs) {
            twins.registry.emplace<Speed>(entity);
        }
        bench::expect_equal("add", population, static_cast<double>(twins.registry.view<Speed>().size()));
        for (const entt::entity entity : twins.theirs) {
            twins.registry.remove<Speed>(entity);
        }
    };
    bench::compare("add and remove a component", population,
                   {{"pinwheel", [&] { return timed(ours); }}, {"EnTT", [&] { return timed(theirs); }, 3}});
}

void each(int percent) {
    const float share = static_cast<float>(percent) / 100;
    Twins twins{share};
    Twins grouped{share};
    const auto group = grouped.registry.group<Place, Speed>();
    std::vector<Place> places(population);
    const std::vector<Speed> speeds(population);
    const auto plain = [&] {
        for (std::size_t i = 0; i < places.size(); ++i) {
            advance(places[i], speeds[i]);
        }
    };
    std::vector<bench::Side> sides{
        {"pinwheel", [&] { return warm([&] { twins.world.each(move); }); }},
        {"EnTT view", [&] { return warm([&] { twins.registry.view<Place, const Speed>().each(move); }); }, 2},
        {"EnTT owning group", [&] { return warm([&] { group.each(move); }); }}};
    if (percent == 100) {
        sides.push_back({"a plain vector loop", [&] { return warm(plain); }, 1 / 1.2});
    }
    bench::compare("each, two components, " + std::to_string(percent) + "% match",
                   static_cast<double>(twins.world.count<Speed>()), sides, 101);
    bench::expect_equal("each", twins.our_sum(), twins.their_sum());
}

}  // namespace

int main() {
    spawn_and_destroy();
    get_by_id();
    add_and_remove();
    for (const int percent : {100, 50, 10, 1}) {
        each(percent);
    }
}
