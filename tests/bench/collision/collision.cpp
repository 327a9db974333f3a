// Each side moves the same boxes and finds the pairs that overlap, tick after tick.

#include <box2d/b2_broad_phase.h>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <pinwheel/model/plugins/collision.hpp>
#include <pinwheel/model/plugins/motion.hpp>
#include "compare.hpp"
namespace pw = pinwheel;

namespace {

struct Box {
    pw::Vec2 at;
    pw::Vec2 step;
    pw::Vec2 size;
};
using Boxes = std::vector<Box>;

bool overlap(const Box& a, const Box& b) {
    return std::abs(a.at.x - b.at.x) < (a.size.x + b.size.x) / 2 &&
           std::abs(a.at.y - b.at.y) < (a.size.y + b.size.y) / 2;
}

/// Sums up the pairs that a side found, whatever their order.
struct PairChecksum {
    std::uint32_t sum = 0;

    void add(std::uint32_t a, std::uint32_t b) { sum += (a + 1) * (b + 1); }
};
PINWHEEL_DESCRIBE(PairChecksum, sum)

/// Boxes of 8 to 16 px, one to each 40 by 40 px, at up to 2 px a tick each way. All are on a grid of 1/16 px, so
/// that no side's rounding differs.
Boxes scatter(int count) {
    pw::Random random{1};
    const auto draw = [&](int low, int high) { return static_cast<float>(random.integer(16 * low, 16 * high)) / 16; };
    const auto side = static_cast<int>(40 * std::sqrt(count));
    Boxes boxes;
    for (int i = 0; i < count; ++i) {
        boxes.push_back({{draw(0, side), draw(0, side)}, {draw(-2, 2), draw(-2, 2)}, {draw(8, 16), draw(8, 16)}});
    }
    return boxes;
}

/// From specks of 1 px to walls and zones of 2,000.
Boxes mixed_sizes(int count) {
    Boxes boxes = scatter(count);
    for (int i = 0; i < count; ++i) {
        pw::Vec2& size = boxes[i].size;
        size = i % 1000 == 0   ? pw::Vec2{1000, 1000}
               : i % 1000 == 1 ? pw::Vec2{2000, 4}
               : i % 1000 == 2 ? pw::Vec2{4, 2000}
               : i % 100 == 3  ? size * 8
               : i % 2 == 0    ? size / 8
                               : size;
    }
    return boxes;
}

/// A crowd four times as dense, and one box far away.
Boxes one_corner(int count) {
    Boxes boxes = scatter(count);
    for (Box& box : boxes) {
        box.at /= 2;
    }
    boxes.back().at = {200'000, 200'000};
    return boxes;
}

pw::Game make_game(const Boxes& boxes, bool with_events) {
    pw::Game game{"boxes", {1000, 1000}};
    game.setup([&boxes](pw::World& world) {
        for (const Box& box : boxes) {
            world.spawn(pw::Position{box.at}, pw::Velocity{box.step}, pw::Collider::box(box.size));
        }
    });
    game.use(pw::motion);
    if (with_events) {
        game.use(pw::collision);
        game.on<pw::Collided>([](pw::World& world, const pw::Collided& hit) {
            world.resource<PairChecksum>().add(hit.a.slot, hit.b.slot);
        });
    } else {
        game.on<pw::Tick>([](pw::World& world) {
            auto& checksum = world.resource<PairChecksum>();
            for (const pw::Collided& hit : pw::overlaps(world)) {
                checksum.add(hit.a.slot, hit.b.slot);
            }
        });
    }
    return game;
}

class PinwheelSide {
public:
    PinwheelSide(const Boxes& boxes, bool with_events) : game_{make_game(boxes, with_events)}, world_{game_.start(1)} {}

    void tick() { game_.step(world_, {}); }
    [[nodiscard]] PairChecksum checksum() const { return world_.resource<PairChecksum>(); }

private:
    pw::Game game_;
    pw::World world_;
};

/// As b2ContactManager uses it: the broad phase reports new pairs of fattened boxes, which are kept until they part.
class Box2d {
public:
    explicit Box2d(Boxes boxes) : boxes_{std::move(boxes)}, partners_(boxes_.size()) {
        for (Box& box : boxes_) {
            proxies_.push_back(phase_.CreateProxy(get_bounds(box), &box));
        }
    }

    void tick() {
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            Box& box = boxes_[i];
            box.at += box.step;
            phase_.MoveProxy(proxies_[i], get_bounds(box), {box.step.x * metres, box.step.y * metres});
        }
        phase_.UpdatePairs(this);
        std::erase_if(pairs_, [&](const auto& pair) {
            const auto [a, b] = pair;
            if (!phase_.TestOverlap(proxies_[a], proxies_[b])) {
                std::erase(partners_[a], b);
                return true;
            }
            if (overlap(boxes_[a], boxes_[b])) {
                checksum_.add(a, b);
            }
            return false;
        });
    }
    [[nodiscard]] PairChecksum checksum() const { return checksum_; }

    void AddPair(void* first, void* second) {
        const auto index = [&](void* box) {
            return static_cast<std::uint32_t>(static_cast<Box*>(box) - boxes_.data());
        };
        const auto [a, b] = std::minmax({index(first), index(second)});
        if (std::ranges::find(partners_[a], b) == partners_[a].end()) {
            partners_[a].push_back(b);
            pairs_.emplace_back(a, b);
        }
    }

private:
    static constexpr float metres = 1.0F / 16;  // Box2D's margins are tuned for things about a metre wide.

    static b2AABB get_bounds(const Box& box) {
        const pw::Rect rect = pw::Rect::around(box.at * metres, box.size * metres);
        return {{rect.x, rect.y}, {rect.right(), rect.bottom()}};
    }

    Boxes boxes_;
    b2BroadPhase phase_;
    std::vector<int> proxies_;
    std::vector<std::vector<std::uint32_t>> partners_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
    PairChecksum checksum_;
};

/// The floor: it knows the field's size and that no box is larger than a cell, and gives no order or normals.
class BareGrid {
public:
    explicit BareGrid(Boxes boxes)
        : boxes_{std::move(boxes)}, side_{static_cast<int>(40 * std::sqrt(boxes_.size())) / cell + 3} {}

    void tick() {
        starts_.assign(static_cast<std::size_t>(side_) * side_ + 2, 0);
        for (Box& box : boxes_) {
            box.at += box.step;
            ++starts_[get_cell_index(box) + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sorted_.resize(boxes_.size());
        for (std::uint32_t i = 0; i < boxes_.size(); ++i) {
            sorted_[starts_[get_cell_index(boxes_[i]) + 1]++] = {boxes_[i], i};
        }
        for (std::uint32_t i = 0; i < sorted_.size(); ++i) {
            const int home = get_cell_index(sorted_[i].first);
            test(i, i + 1, starts_[home + 2]);
            test(i, starts_[home + side_ - 1], starts_[home + side_ + 2]);
        }
    }
    [[nodiscard]] PairChecksum checksum() const { return checksum_; }

private:
    static constexpr int cell = 32;

    [[nodiscard]] int get_cell_index(const Box& box) const {
        const auto index = [&](float at) { return std::clamp(static_cast<int>(at) / cell + 1, 1, side_ - 2); };
        return index(box.at.y) * side_ + index(box.at.x);
    }
    void test(std::uint32_t i, std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t j = begin; j < end; ++j) {
            if (overlap(sorted_[i].first, sorted_[j].first)) {
                checksum_.add(sorted_[i].second, sorted_[j].second);
            }
        }
    }

    Boxes boxes_;
    int side_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::pair<Box, std::uint32_t>> sorted_;
    PairChecksum checksum_;
};

void compare(const std::string& work, const Boxes& boxes, double target, bool like_sizes) {
    constexpr int warm_up = 8;  // Box2D's first ticks build its tree and its pairs.
    const int ticks = boxes.size() > 10'000 ? 2 : 8;
    const auto side = [&](const std::string& name, auto& runner, double goal = 0) {
        for (int i = 0; i < warm_up; ++i) {
            runner.tick();
        }
        const auto run = [&runner, ticks] {
            for (int i = 0; i < ticks; ++i) {
                runner.tick();
            }
        };
        return bench::Side{name, [run] { return bench::timed(run); }, goal};
    };
    PinwheelSide pairs{boxes, false};
    PinwheelSide events{boxes, true};
    Box2d box2d{boxes};
    BareGrid grid{boxes};
    std::vector sides{side("pinwheel: motion and overlaps()", pairs), side("Box2D 2.4 broad phase", box2d, target),
                      side("pinwheel: with a rule for each Collided", events)};
    if (like_sizes) {
        sides.push_back(side("a bare grid", grid));
    }
    bench::compare(work, ticks, sides, 11);
    bench::expect_equal(work, pairs.checksum().sum, box2d.checksum().sum);
    bench::expect_equal(work, events.checksum().sum, like_sizes ? grid.checksum().sum : box2d.checksum().sum);
}

}  // namespace

int main() {
    compare("collision pairs a tick, 1,000 moving boxes", scatter(1000), 3, true);
    compare("collision pairs a tick, 10,000 moving boxes", scatter(10'000), 5, true);
    compare("collision pairs a tick, 100,000 moving boxes", scatter(100'000), 15, true);
    compare("collision pairs a tick, 10,000 boxes from 1 to 2,000 px", mixed_sizes(10'000), 0, false);
    compare("collision pairs a tick, 10,000 boxes in one corner", one_corner(10'000), 0, false);
}
