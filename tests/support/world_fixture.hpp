#pragma once

#include <initializer_list>
#include <pinwheel/model/game.hpp>
#include "support/check.hpp"

/// A game's world, stepped directly, so that a test can reach into it between ticks.
class WorldFixture {
public:
    explicit WorldFixture(const pw::Game& game) : world{game.start(1)}, game_{game} {}
    /// A game of 800 by 600 with only these plug-ins.
    WorldFixture(std::initializer_list<void (*)(pw::Game&)> plugins) : WorldFixture{game_with(plugins)} {}

    /// Makes ticks. The first has these commands.
    void step(int ticks = 1, std::vector<pw::Value> commands = {}) {
        for (events_.clear(); ticks > 0; --ticks, commands.clear()) {
            game_.step(world, commands);
            events_.insert(events_.end(), world.emitted().begin(), world.emitted().end());
        }
    }

    /// The events of one type from the last call of `step`.
    template <class Event>
    [[nodiscard]] std::vector<Event> events() const {
        std::vector<Event> found;
        for (const pw::Value& event : events_) {
            if (const auto* match = event.as<Event>()) {
                found.push_back(*match);
            }
        }
        return found;
    }

    /// Whether an entity is within a thousandth of a pixel of a place, for BOOST_TEST.
    [[nodiscard]] boost::test_tools::predicate_result is_at(pw::Entity entity, pw::Vec2 place) const {
        const pw::Vec2 at = world.get<pw::Position>(entity);
        boost::test_tools::predicate_result result{pw::length(at - place) < 0.001F};
        result.message() << "it is at " << at.x << ", " << at.y;
        return result;
    }

    pw::World world;

private:
    static pw::Game game_with(std::initializer_list<void (*)(pw::Game&)> plugins) {
        pw::Game game{"test", {800, 600}};
        for (const auto plugin : plugins) {
            game.use(plugin);
        }
        return game;
    }

    pw::Game game_;
    std::vector<pw::Value> events_;
};
