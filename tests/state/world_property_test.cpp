// Drives a World and a map with the same random calls, and compares them.

#include <algorithm>
#include <map>
#include <pinwheel/state/changes.hpp>
#include <pinwheel/state/world.hpp>
#include <set>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(world_property_test)

namespace {

struct Number {
    int value = 0;
};
PINWHEEL_DESCRIBE(Number, value)

struct Caption {
    std::string text;
};
PINWHEEL_DESCRIBE(Caption, text)

struct Marked {};
PINWHEEL_DESCRIBE(Marked)

struct Parts {
    std::optional<int> number;
    std::optional<std::string> caption;
    bool marked = false;
    friend bool operator==(const Parts&, const Parts&) = default;
};

struct Reference {
    std::map<pw::Entity, Parts> entities;
    std::vector<std::uint32_t> generations;
    std::set<std::uint32_t> free;
};

template <class Source>
std::map<pw::Entity, Parts> read(const Source& source) {
    std::map<pw::Entity, Parts> all;
    source.each([&](pw::Entity entity, const Number* number, const Caption* caption) {
        all[entity] = {number != nullptr ? std::optional{number->value} : std::nullopt,
                       caption != nullptr ? std::optional{caption->text} : std::nullopt,
                       source.template has<Marked>(entity)};
    });
    return all;
}

class Trial {
public:
    explicit Trial(std::uint64_t seed) : random_{seed} {}

    void spawn() {
        pw::Entity expected{static_cast<std::uint32_t>(model_.generations.size()), 0};
        if (model_.free.empty()) {
            model_.generations.push_back(0);
        } else {
            expected.slot = model_.free.extract(model_.free.begin()).value();
            expected.generation = model_.generations[expected.slot];
        }
        BOOST_REQUIRE((world_.spawn(Number{1}) == expected));
        model_.entities[expected].number = 1;
    }

    /// One call, on a random slot or one just ahead of `near`, with an id that may be stale.
    void poke(pw::Entity near = {}) {
        const int last = static_cast<int>(model_.generations.size()) - 1;
        const auto slot = static_cast<std::uint32_t>(
            near ? std::min(static_cast<int>(near.slot) + random_.integer(0, 9), last) : random_.integer(0, last));
        const pw::Entity entity{slot, model_.generations[slot] - (random_.chance(0.1F) ? 1 : 0)};
        const auto found = model_.entities.find(entity);
        BOOST_REQUIRE(world_.alive(entity) == (found != model_.entities.end()));
        if (found == model_.entities.end()) {
            world_.remove<Number>(entity);
            world_.destroy(entity);
            return spawn();
        }
        Parts& parts = found->second;
        switch (const int value = random_.integer(0, 2); random_.integer(0, 6)) {
            case 0:
                world_.destroy(entity);
                model_.entities.erase(found);
                ++model_.generations[slot];
                (near ? waiting_ : model_.free).insert(slot);
                break;
            case 1:
                parts.number = world_.add(entity, Number{value}).value;
                break;
            case 2:
                parts.caption = world_.add(entity, Caption{std::string(20 + value, 'c')}).text;
                break;
            case 3:
                world_.remove<Number>(entity);
                parts.number.reset();
                break;
            case 4:
                world_.remove<Caption>(entity);
                parts.caption.reset();
                break;
            default:
                parts.marked = value == 0;
                parts.marked ? void(world_.add(entity, Marked{})) : world_.remove<Marked>(entity);
        }
    }

    /// A loop that changes the world as it goes, and may run another of its own kind.
    void loop(bool inner = false) {
        const auto matches = [&](pw::Entity entity) {
            const auto found = model_.entities.find(entity);
            return found != model_.entities.end() && found->second.number && !found->second.marked;
        };
        std::vector<pw::Entity> began;
        for (const auto& [entity, parts] : model_.entities) {
            if (matches(entity)) {
                began.push_back(entity);
            }
        }
        auto next = began.begin();
        const int step = random_.integer(0, 1);
        world_.each([&](pw::Entity entity, Number& number, pw::Without<Marked>) {
            next = std::find_if(next, began.end(), matches);
            BOOST_REQUIRE((next != began.end() && *next++ == entity));
            model_.entities[entity].number = number.value += step;
            while (random_.chance(0.05F)) {
                poke(entity);
            }
            if (!inner && random_.chance(1.0F / static_cast<float>(began.size() + 1))) {
                loop(true);
            }
        });
        BOOST_REQUIRE(std::none_of(next, began.end(), matches));
        if (!inner) {
            model_.free.merge(waiting_);
        }
    }

    void checkpoint() {
        const pw::Snapshot now = world_.snapshot();
        BOOST_REQUIRE((read(world_) == model_.entities));
        BOOST_REQUIRE((read(now) == model_.entities));
        BOOST_REQUIRE(now.count() == model_.entities.size());
        BOOST_REQUIRE(now.count<Caption>() == world_.count<Caption>());
        pw::World fresh;
        fresh.restore(now);
        fresh.each([](Number&, Caption&) {});
        BOOST_REQUIRE(fresh.snapshot().hash() == now.hash());

        history_.emplace_back(now, model_);
        const auto& [before, old] = history_[random_.integer(0, static_cast<int>(history_.size()) - 1)];
        const bool equal = old.entities == model_.entities && old.generations == model_.generations;
        BOOST_REQUIRE((before.hash() == now.hash()) == equal);
        if (random_.chance(0.3F)) {
            poke();
            world_.restore(before);
            model_ = old;
        }
    }

    /// A view that reads the changes at its own rate, and keeps its own picture from them.
    void view_every(std::size_t rate) {
        auto& [seen, picture] = views_[rate];
        if (history_.size() % rate != 0) {
            return;
        }
        const auto& [now, model] = history_.back();
        const pw::Changes diff = pw::changes<Number>(seen, now);
        for (const pw::Entity entity : diff.removed) {
            BOOST_REQUIRE(picture.extract(entity).mapped() == seen.get<Number>(entity).value);
        }
        for (const pw::Entity entity : diff.added) {
            BOOST_REQUIRE(picture.emplace(entity, now.get<Number>(entity).value).second);
        }
        for (const pw::Entity entity : diff.changed) {
            const int value = now.get<Number>(entity).value;
            BOOST_REQUIRE(std::exchange(picture.at(entity), value) != value);
        }
        std::map<pw::Entity, int> expected;
        for (const auto& [entity, parts] : model.entities) {
            if (parts.number) {
                expected[entity] = *parts.number;
            }
        }
        BOOST_REQUIRE((picture == expected));
        seen = now;
    }

private:
    pw::Random random_;
    pw::World world_;
    Reference model_;
    std::set<std::uint32_t> waiting_;
    std::vector<std::pair<pw::Snapshot, Reference>> history_;
    std::map<std::size_t, std::pair<pw::Snapshot, std::map<pw::Entity, int>>> views_;
};

}  // namespace

BOOST_AUTO_TEST_CASE(world_snapshots_and_changes_agree_with_a_map) {
    for (const int size : {1, 3, 70, 200, 1020, 2100}) {
        Trial trial{static_cast<std::uint64_t>(size)};
        for (int i = 0; i < size; ++i) {
            trial.spawn();
        }
        for (int round = 0; round < (size < 1000 ? 70 : 14); ++round) {
            trial.loop();
            for (int i = 0; i < round % 4 * 20; ++i) {
                trial.poke();
            }
            trial.spawn();
            trial.checkpoint();
            trial.view_every(1);
            trial.view_every(7);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
