#include "physics/contact_finder.hpp"
#include <cmath>
#include <pinwheel/core/error.hpp>
#include <tuple>
#include "core/format.hpp"
#include "physics/kinematic_solver.hpp"
#include "physics/wrapping.hpp"

namespace pinwheel::detail {
namespace {

/// For each combination of roles, the combinations whose contacts with it no solver reports.
constexpr std::array<Categories, 8> unsolved_categories = [] {
    constexpr std::uint8_t blocked_roles = body_role | blockable_role;
    std::array<Categories, 8> table{};
    for (std::size_t roles = 0; roles < table.size(); ++roles) {
        table[roles] = static_cast<Categories>(~(((roles & blocked_roles) != 0 ? get_categories_with(solid_role) : 0) |
                                                 ((roles & solid_role) != 0 ? get_categories_with(blocked_roles) : 0)));
    }
    return table;
}();

/// Returns `shape`, which is at the start of `segment`, at `time`.
PlacedShape get_shape_at_time(const PlacedShape& shape, const SweepSegment& segment, float time) {
    const float duration = segment.end_time - segment.begin_time;
    return shape.translate(segment.translation * (duration > 0 ? (time - segment.begin_time) / duration : 0));
}

/// Returns the first contact of two shapes that follow segments, with no entities set.
std::optional<Collided> find_swept_contact(const PlacedShape& a, const SweepSegment& a_segment, const PlacedShape& b,
                                           const SweepSegment& b_segment) {
    const float begin = std::max(a_segment.begin_time, b_segment.begin_time);
    const float end = std::min(a_segment.end_time, b_segment.end_time);
    if (begin > end) {
        return {};
    }
    const PlacedShape first = get_shape_at_time(a, a_segment, begin);
    const PlacedShape second = get_shape_at_time(b, b_segment, begin);
    const Vec2 a_translation = get_shape_at_time(a, a_segment, end).box.centre - first.box.centre;
    const Vec2 b_translation = get_shape_at_time(b, b_segment, end).box.centre - second.box.centre;
    std::optional<Contact> contact = find_overlap(first, second);
    if (!contact && first.is_chain_segment()) {
        // Only the second shape of a sweep is one-sided.
        contact = sweep_shape(second, b_translation - a_translation, first).transform([](const Contact& reversed) {
            return Contact{-reversed.normal, 0, reversed.time};
        });
    } else if (!contact) {
        contact = sweep_shape(first, a_translation - b_translation, second);
    }
    if (!contact) {
        return {};
    }
    const Vec2 point = compute_contact_point(first.translate(a_translation * contact->time),
                                             second.translate(b_translation * contact->time), contact->normal);
    return Collided{{}, {}, contact->normal, point, contact->depth, begin + (end - begin) * contact->time};
}

/// Orders one entity's contacts by partner, then earliest and deepest first. The other keys make the order total.
bool is_preferred_contact(const Collided& x, const Collided& y) {
    const auto get_rank = [](const Collided& hit) {
        return std::tuple{hit.b.slot, hit.time, -hit.depth, hit.normal.x, hit.normal.y, hit.point.x, hit.point.y};
    };
    const auto get_signs = [](const Collided& hit) {
        return std::tuple{std::signbit(hit.time), std::signbit(hit.normal.x), std::signbit(hit.normal.y),
                          std::signbit(hit.point.x), std::signbit(hit.point.y)};
    };
    const auto order = get_rank(x) <=> get_rank(y);
    return std::is_eq(order) ? get_signs(x) < get_signs(y) : std::is_lt(order);
}

}  // namespace

std::span<const Collided> ContactFinder::find_overlaps(const World& world) {
    found_.clear();
    segments_.assign(1, {});
    update_contacts(world, synchronize_collision_world(world));
    return contacts_;
}

std::span<const Collided> ContactFinder::step(World& world) {
    found_.clear();
    segments_.assign(1, {});
    begin_sweeps(world);
    solve_movers(world, segments_, found_);
    for (Collided& contact : found_) {
        contact = contact.a < contact.b ? contact : contact.swapped();
    }
    CollisionWorld& collision_world = synchronize_collision_world(world);
    world.each([&](Entity entity, const Position& position, Swept& swept, const Blockable* blockable) {
        if (blockable == nullptr) {
            const SweepSegment segment = get_sweep_segment(world, entity, position, swept);
            if (segment.translation != Vec2{} || segment.start != position) {
                segments_.push_back(segment);
            }
        }
        swept.from = position;
    });
    update_contacts(world, collision_world);

    if (std::ranges::is_sorted(contacts_, {}, &Collided::time)) {
        return contacts_;
    }
    sorted_ = contacts_;
    std::ranges::stable_sort(sorted_, {}, &Collided::time);
    return sorted_;
}

void ContactFinder::update_contacts(const World& world, CollisionWorld& collision_world) {
    ProxySet& proxies = collision_world.get_proxies();
    SlotSet& changed_slots = collision_world.get_changed_slots(reader_);
    swept_slots_.clear();
    for (const SweepSegment& segment : std::span{segments_}.subspan(1)) {
        swept_slots_.insert(segment.entity.slot);
    }
    changed_slots.insert(swept_slots_);
    // If most proxies have changed, one sweep over all is cheaper than a query of the index for each.
    if (3 * changed_slots.count() > 2 * proxies.get_index().get_proxy_count()) {
        changed_slots.insert(collision_world.get_collider_slots());
    }
    std::erase_if(contacts_, [&](const Collided& contact) {
        return changed_slots.contains(contact.a.slot) || changed_slots.contains(contact.b.slot);
    });
    found_.insert(found_.end(), contacts_.begin(), contacts_.end());
    collect_candidates(world, proxies, changed_slots);

    const auto get_proxy = [&](std::size_t candidate) -> const ColliderProxy& {
        return candidate < stationary_count_ ? proxies.get_proxy(changed_ids_[candidate])
                                             : swept_shapes_[candidate - stationary_count_].proxy;
    };
    const auto get_segment = [&](std::size_t candidate) {
        return candidate < stationary_count_ ? 0 : swept_shapes_[candidate - stationary_count_].segment_index;
    };
    const std::span<const Aabb> relative_bounds = compute_relative_bounds(proxies);
    pair_finder_.find_pairs(relative_bounds, filters_, [&](std::span<const IdPair> pairs) {
        for (const auto [first, second] : pairs) {
            __builtin_prefetch(&get_proxy(first));
            __builtin_prefetch(&get_proxy(second));
        }
        for (const auto [first, second] : pairs) {
            if (relative_bounds.data() == bounds_.data() || bounds_[first].intersects(bounds_[second])) {
                test_pair(proxies, get_proxy(first), get_segment(first), get_proxy(second), get_segment(second));
            }
        }
    });
    proxies.get_index().flush(changed_ids_);
    for (std::size_t candidate = 0; candidate < bounds_.size() && proxies.get_index().has_runs(); ++candidate) {
        proxies.get_index().query_runs(
            bounds_[candidate], [&](const CollisionFilter& other) { return filters_[candidate].accepts(other); },
            [&](ProxyId id) {
                test_pair(proxies, get_proxy(candidate), get_segment(candidate), proxies.get_proxy(id), 0);
            });
    }
    reduce_contacts();
    contacts_.swap(found_);
    // The contacts of an entity that moved along a path must be found again even if it then stays where it is.
    changed_slots.clear();
    changed_slots.insert(swept_slots_);
}

inline void ContactFinder::add_candidate(const ColliderProxy& proxy, const Aabb& bounds) {
    bounds_.push_back(bounds);
    filters_.emplace_back() = CollisionFilter::from_proxy(
        proxy, reader_ == ChangeReader::contacts ? unsolved_categories[proxy.roles] : all_categories);
}

void ContactFinder::collect_candidates(const World& world, ProxySet& proxies, const SlotSet& changed_slots) {
    changed_ids_.clear();
    swept_shapes_.clear();
    bounds_.clear();
    filters_.clear();
    changed_slots.for_each([&](std::uint32_t slot) {
        for (ProxyId id = swept_slots_.contains(slot) ? no_proxy : proxies.get_first_proxy(slot); id != no_proxy;
             id = proxies.get_proxy(id).next) {
            changed_ids_.push_back(id);
            add_candidate(proxies.get_proxy(id), proxies.get_index().get_bounds(id));
        }
    });
    stationary_count_ = changed_ids_.size();
    swept_slots_.for_each([&](std::uint32_t slot) {
        for (ProxyId id = proxies.get_first_proxy(slot); id != no_proxy; id = proxies.get_proxy(id).next) {
            changed_ids_.push_back(id);
        }
    });
    for (std::uint32_t segment_index = 1; segment_index < segments_.size(); ++segment_index) {
        const SweepSegment& segment = segments_[segment_index];
        proxies.for_each_shape(segment.entity.slot, [&](const ColliderProxy& proxy) {
            const PlacedShape shape = proxies.get_shape_at(proxy, segment.start);
            const Aabb bounds = shape.get_bounds().sweep(segment.translation);
            if (!bounds.is_valid()) {
                throw_invalid_collider(world, segment.entity);
            }
            for_each_wrap_offset(bounds, proxies.get_period(proxy), [&](Vec2 offset) {
                swept_shapes_.push_back({proxy, segment_index});
                swept_shapes_.back().proxy.box.centre = shape.box.centre + offset;
                add_candidate(proxy, bounds.translate(offset));
            });
        });
    }
}

// The paths of fast shapes that move in parallel all overlap, but in a frame that moves with them they are short.
std::span<const Aabb> ContactFinder::compute_relative_bounds(const ProxySet& proxies) {
    constexpr std::size_t sample_count = 15;
    constexpr std::size_t min_swept_count = 256;
    if (swept_shapes_.size() < std::max(min_swept_count, stationary_count_)) {
        return bounds_;
    }
    Vec2 frame_velocity;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        std::array<float, sample_count> sample{};
        for (std::size_t index = 0; index < sample_count; ++index) {
            sample[index] = segments_[1 + index * (segments_.size() - 1) / sample_count].translation.*axis;
        }
        // The frame moves only if most of the sample agree on a direction.
        std::ranges::sort(sample);
        frame_velocity.*axis =
            sample[sample_count / 4] * sample[sample_count * 3 / 4] > 0 ? sample[sample_count / 2] : 0;
    }
    if (frame_velocity == Vec2{}) {
        return bounds_;
    }
    relative_bounds_.clear();
    for (std::size_t candidate = 0; candidate < bounds_.size(); ++candidate) {
        const SweptShape* swept =
            candidate < stationary_count_ ? nullptr : &swept_shapes_[candidate - stationary_count_];
        const SweepSegment& segment = segments_[swept != nullptr ? swept->segment_index : 0];
        const Aabb& bounds = bounds_[candidate];
        const float magnitude = std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y}) +
                                std::abs(frame_velocity.x) + std::abs(frame_velocity.y);
        const Aabb start = swept != nullptr ? proxies.get_shape(swept->proxy).get_bounds() : bounds;
        relative_bounds_.push_back(
            start.translate(frame_velocity * -segment.begin_time)
                .sweep(segment.translation - frame_velocity * (segment.end_time - segment.begin_time))
                .expand(magnitude * 1e-5F));
        if (!relative_bounds_.back().is_valid()) {
            return bounds_;
        }
    }
    return relative_bounds_;
}

void ContactFinder::test_pair(const ProxySet& proxies, const ColliderProxy& a, std::uint32_t a_segment,
                              const ColliderProxy& b, std::uint32_t b_segment) {
    const bool is_step = reader_ == ChangeReader::contacts;
    if (!a.can_collide(b) || (is_step && (unsolved_categories[a.roles] >> b.roles & 1) == 0)) {
        return;
    }
    const bool is_ordered = a.entity.slot < b.entity.slot;
    const ColliderProxy& first = is_ordered ? a : b;
    const ColliderProxy& second = is_ordered ? b : a;
    if (is_step && (a.is_swept || b.is_swept)) {
        if (auto contact =
                find_swept_contact(proxies.get_shape(first), segments_[is_ordered ? a_segment : b_segment],
                                   proxies.get_shape(second), segments_[is_ordered ? b_segment : a_segment])) {
            contact->a = first.entity;
            contact->b = second.entity;
            found_.push_back(*contact);
        }
    } else if (a.is_upright() && b.is_upright()) {
        if (const std::optional<Contact> contact = find_overlap(first.box, second.box)) {
            found_.push_back({first.entity, second.entity, contact->normal,
                              compute_contact_point(first.box, second.box, contact->normal), contact->depth});
        }
    } else if (const std::optional<Contact> contact =
                   find_overlap(proxies.get_shape(first), proxies.get_shape(second))) {
        const Vec2 point = compute_contact_point(proxies.get_shape(first), proxies.get_shape(second), contact->normal);
        found_.push_back({first.entity, second.entity, contact->normal, point, contact->depth});
    }
    if (found_.size() >= 2 * max_contact_count) [[unlikely]] {
        reduce_contacts();
    }
}

// Sorts `found_` by slots, and keeps one contact for each pair of entities.
void ContactFinder::reduce_contacts() {
    order_.resize(found_.size());
    for (std::uint32_t index = 0; index < found_.size(); ++index) {
        order_[index] = {found_[index].a.slot, index};
    }
    radix_sort(order_, sort_buffer_);
    sorted_.clear();
    for (auto run = order_.begin(); run != order_.end();) {
        const auto end = std::find_if(run + 1, order_.end(), [&](SortEntry next) { return next.key != run->key; });
        if (end - run > 1) {
            std::sort(run, end,
                      [&](SortEntry x, SortEntry y) { return is_preferred_contact(found_[x.index], found_[y.index]); });
        }
        for (Entity previous; run != end; ++run) {
            if (const Collided& contact = found_[run->index]; std::exchange(previous, contact.b) != contact.b) {
                sorted_.push_back(contact);
            }
        }
        if (sorted_.size() > max_contact_count) {
            throw Error{
                format_text("more than {} pairs of entities collide in one tick, which is the limit; spread out the "
                            "colliders that overlap, or put them on layers that do not hit each other",
                            max_contact_count)};
        }
    }
    found_.swap(sorted_);
}

}  // namespace pinwheel::detail
