#pragma once

#include <map>
#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"

namespace invaders {

/// Draws each Explosion as a cloud of shards. The shards are this view's own state, which it keeps in step with the
/// world by `pw::changes`. So it is right at any frame rate, and after a load or a rewind, with no code for those.
class ExplosionsView {
public:
    /// What the view keeps for one explosion.
    struct Cloud {
        std::vector<pw::Vec2> shards{};  ///< Where each is heading, in a circle of radius 1.
        pw::Vec2 at{};
        Explosion look{};
        float age = 0;  ///< From 0 to 1.

        friend bool operator==(const Cloud&, const Cloud&) = default;
    };

    explicit ExplosionsView(pw::Bus& bus);

    /// Brings the clouds up to date with any snapshot: a later one, an earlier one or one of another run.
    void catch_up(const pw::Snapshot& world);
    /// The cloud of each explosion in the last snapshot.
    [[nodiscard]] const std::map<pw::Entity, Cloud>& clouds() const { return clouds_; }

private:
    pw::Snapshot seen_;
    std::map<pw::Entity, Cloud> clouds_;
    pw::Subscription paint_;
};

}  // namespace invaders
