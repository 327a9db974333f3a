#include "model/plugins/hierarchy.hpp"
#include <pinwheel/components/motion.hpp>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "physics/wrapping.hpp"

namespace pinwheel::detail {
namespace {

/// The state of a traversal in which parents come before their children, whatever their slots.
struct HierarchyTraversal {
    enum class VisitState : std::uint8_t { unvisited, in_progress, finished };

    VisitState& get_state(Entity entity) {
        if (entity.slot >= states.size()) {
            states.resize(entity.slot + 1);
        }
        return states[entity.slot];
    }

    std::vector<VisitState> states;
    std::vector<Entity> ancestors;
};

void move_child(World& world, Entity child, Entity parent, Vec2 target) {
    const auto* position = world.find<const Position>(child);
    if (position != nullptr && *position == target) {
        return;
    }
    const auto* teleports = world.find<const Teleports>(parent);
    if (position != nullptr && teleports != nullptr && teleports->tick == world.tick()) {
        teleport(world, child, target);
    } else {
        world.add(child, Position{target});
    }
}

void follow_parent(World& world, Entity child) {
    const ChildOf link = world.get<const ChildOf>(child);
    if (!world.alive(link.parent)) {
        world.destroy(child);
        return;
    }
    const auto* parent_heading = world.find<const Heading>(link.parent);
    if (parent_heading != nullptr && world.has<Heading>(child)) {
        world.get<Heading>(child).angle = parent_heading->angle + link.angle;
    }
    if (const auto* origin = world.find<const Position>(link.parent)) {
        if (const auto* wraps = world.find<const Wraps>(link.parent);
            wraps != nullptr && (!world.has<Wraps>(child) || world.has<WrapsWithParent>(child))) {
            world.add(child, *wraps);
            world.add(child, WrapsWithParent{});
        }
        const Vec2 target =
            *origin + (parent_heading != nullptr ? rotated(link.offset, parent_heading->angle) : link.offset);
        move_child(world, child, link.parent, wrapped(target, get_wrap_period(world, child)));
    }
}

}  // namespace

void remove_inherited_wraps(World& world) {
    world.each([&](Entity child, const WrapsWithParent&, const ChildOf* link) {
        if (link == nullptr || !world.has<Wraps>(link->parent)) {
            world.remove<Wraps>(child);
            world.remove<WrapsWithParent>(child);
        }
    });
}

void follow_parents(World& world) {
    auto& traversal = world.scratch<HierarchyTraversal>();
    traversal.states.clear();
    traversal.ancestors.clear();
    world.each([&](Entity child, const ChildOf&) {
        for (Entity next = child;
             world.has<ChildOf>(next) && traversal.get_state(next) != HierarchyTraversal::VisitState::finished;
             next = world.get<const ChildOf>(next).parent) {
            if (std::exchange(traversal.get_state(next), HierarchyTraversal::VisitState::in_progress) ==
                HierarchyTraversal::VisitState::in_progress) {
                throw Error{
                    format_text("entity {} is its own ancestor; remove one ChildOf from the cycle", to_string(next))};
            }
            traversal.ancestors.push_back(next);
        }
        for (; !traversal.ancestors.empty(); traversal.ancestors.pop_back()) {
            traversal.get_state(traversal.ancestors.back()) = HierarchyTraversal::VisitState::finished;
            follow_parent(world, traversal.ancestors.back());
        }
    });
}

}  // namespace pinwheel::detail
