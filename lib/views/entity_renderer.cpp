#include "views/entity_renderer.hpp"
#include <algorithm>
#include <cmath>
#include "graphics/interpolation.hpp"
#include "graphics/sprite_batcher.hpp"
#include "graphics/text/entity_text.hpp"

namespace pinwheel {
namespace {

/// Antialiasing and the minimum width of an outline extend geometry by less than this many window pixels.
constexpr float culling_margin_pixels = 4;
/// Pixel snapping moves geometry by less than this many world units.
constexpr float snapping_margin = 2;

/// An entity, or a copy of one across an edge of the field, as it is in this frame.
struct EntityInstance {
    Appearance appearance;
    Vec2 position;
    float angle = 0;
    const Wraps* copy_of = nullptr;  ///< The Wraps that this copy results from, or null for the entity itself.
};

struct SortedInstance {
    float key = 0;
    EntityInstance instance;
};

/// Draws the entities of one frame.
class EntityPass {
public:
    EntityPass(const Paint& paint, DrawList& scene, const PixelSnapping& snapping, SpriteRunCache& run_cache)
        : paint_{paint}, scene_{scene}, snapping_{snapping}, run_cache_{run_cache} {}

    [[nodiscard]] float get_margin() const { return margin_; }

    void draw_page(const VisibilityIndex::PageCandidates& candidates) {
        const std::uint32_t page_index = candidates.page_index;
        const detail::PageBits plain_sprites = get_plain_sprites(page_index);
        for (std::uint32_t word = 0; word < detail::page_words; ++word) {
            const std::uint32_t first_slot = page_index * detail::page_slots + word * detail::word_slots;
            const std::uint64_t retainable = candidates.unchanged[word] & plain_sprites[word];
            if (candidates.slots[word] != retainable) {
                draw_word(first_slot, candidates.slots[word], plain_sprites[word], retainable);
                continue;
            }
            for (std::uint64_t remaining = retainable; remaining != 0; remaining &= remaining - 1) {
                run_.push_back(first_slot + detail::lowest_bit(remaining));
            }
        }
    }

    void finish() {
        flush_run();
        batcher_.flush();
        std::ranges::stable_sort(sorted_, {}, &SortedInstance::key);
        for (const SortedInstance& sorted : sorted_) {
            draw_instance(sorted.instance);
        }
    }

private:
    /// The entities that are drawn as one sprite, with no material, sorting or snapping.
    [[nodiscard]] detail::PageBits get_plain_sprites(std::uint32_t page_index) const {
        detail::PageBits slots =
            snapping_.snaps_all ? detail::PageBits{} : get_present_slots<Sprite>(paint_.world, page_index);
        const auto exclude = [&](const detail::PageBits& excluded) {
            std::ranges::transform(slots, excluded, slots.begin(), [](auto a, auto b) { return a & ~b; });
        };
        exclude(get_present_slots<Shape>(paint_.world, page_index));
        exclude(get_present_slots<Text>(paint_.world, page_index));
        exclude(get_present_slots<Material>(paint_.world, page_index));
        exclude(get_present_slots<YSort>(paint_.world, page_index));
        exclude(get_present_slots<Wraps>(paint_.world, page_index));
        for (const PixelSnapping::Target& target : snapping_.targets) {
            if (target.entity.slot / detail::page_slots == page_index) {
                slots[detail::word_in_page(target.entity.slot)] &= ~detail::bit_of(target.entity.slot);
            }
        }
        return slots;
    }

    void draw_word(std::uint32_t first_slot, std::uint64_t slots, std::uint64_t plain_sprites,
                   std::uint64_t retainable) {
        const AppearanceReader appearances{paint_.world, first_slot};
        const WordReader<Position, Heading, Sprite, Wraps, Teleports, YSort> latest{paint_.world, first_slot};
        const WordReader<Position> previous{paint_.before, first_slot};
        const std::size_t page_index = first_slot / detail::page_slots;
        const detail::EntityGeneration* generations = paint_.world.storage().generations(page_index);
        const bool has_same_entities = generations == paint_.before.storage().generations(page_index);
        for (; slots != 0; slots &= slots - 1) {
            const std::uint32_t bit = detail::lowest_bit(slots);
            const std::uint32_t slot = first_slot + bit;
            if ((retainable & detail::bit_of(bit)) != 0) {
                run_.push_back(slot);
                continue;
            }
            if (!run_.empty()) {
                flush_run();
            }
            const InterpolationSource source{{slot, generations[slot % detail::page_slots].value},
                                             latest.find<Wraps>(bit),
                                             latest.find<Teleports>(bit)};
            Vec2 position = *latest.find<Position>(bit);
            // The common case needs none of the interpolator's look-ups.
            if (!has_same_entities || source.wraps != nullptr || source.teleports != nullptr) {
                position = interpolator_.interpolate_position(source, position);
            } else if (const auto* from = previous.find<Position>(bit); from != nullptr && paint_.blend < 1) {
                position = lerp(*from, position, paint_.blend);
            }
            const auto* heading = latest.find<Heading>(bit);
            const float angle = heading != nullptr ? interpolator_.interpolate_heading(source, heading->angle) : 0;
            if ((plain_sprites & detail::bit_of(bit)) != 0) {
                batcher_.add(position, *latest.find<Sprite>(bit), angle);
            } else {
                submit_entity(source, {appearances.get_appearance(bit), position, angle}, latest.find<YSort>(bit));
            }
        }
    }

    void submit_entity(const InterpolationSource& source, EntityInstance instance, const YSort* y_sort) {
        const auto target = std::ranges::find(snapping_.targets, source.entity, &PixelSnapping::Target::entity);
        if (target != snapping_.targets.end()) {
            instance.position = snap_to_grid(instance.position, target->steps_per_unit);
        }
        batcher_.flush();
        submit(instance, y_sort);
        if (source.wraps != nullptr) {
            submit_wrapped_copies(instance, *source.wraps, y_sort);
        }
    }

    void submit_wrapped_copies(const EntityInstance& original, const Wraps& wraps, const YSort* y_sort) {
        const Vec2 offset{std::copysign(paint_.size.x, paint_.size.x / 2 - original.position.x),
                          std::copysign(paint_.size.y, paint_.size.y / 2 - original.position.y)};
        for (const Vec2 shift : {Vec2{offset.x, 0}, Vec2{0, offset.y}, offset}) {
            if ((wraps.x || shift.x == 0) && (wraps.y || shift.y == 0)) {
                submit({original.appearance, original.position + shift, original.angle, &wraps}, y_sort);
            }
        }
    }

    void submit(const EntityInstance& instance, const YSort* y_sort) {
        if (y_sort == nullptr) {
            draw_instance(instance);
        } else if (scene_.may_be_visible(instance.position,
                                         get_bounding_radius(instance.appearance, textures_) + margin_)) {
            const float key = instance.position.y + y_sort->offset;
            sorted_.push_back({std::isnan(key) ? 0 : key, instance});
        }
    }

    /// Moves `position` so that `corner`, which is relative to it, is on a whole world unit.
    [[nodiscard]] static Vec2 align_corner(Vec2 position, Vec2 corner) {
        return snap_to_grid(position, 1) + snap_to_grid(corner, 1) - corner;
    }

    [[nodiscard]] Vec2 align_sprite(Vec2 position, const Sprite& sprite) const {
        if (!sprite.visible || sprite.image.empty()) {
            return position;
        }
        const Vec2 size = textures_.get_frame(sprite.image, sprite.frame_size, sprite.frame).area.size();
        return align_corner(position, get_sprite_area(sprite, size).corner());
    }

    void draw_instance(const EntityInstance& instance) {
        const auto& [appearance, position, angle, copy_of] = instance;
        if (copy_of != nullptr) {
            const Rect visible = scene_.get_bounds();
            scene_.set_cull_rect({copy_of->x ? 0 : visible.x, copy_of->y ? 0 : visible.y,
                                  copy_of->x ? paint_.size.x : visible.width,
                                  copy_of->y ? paint_.size.y : visible.height});
        }
        const bool snaps = snapping_.snaps_all;
        const Canvas canvas =
            appearance.material != nullptr ? paint_.scene.material(*appearance.material) : paint_.scene;
        if (const Shape* shape = appearance.shape) {
            canvas.layer(shape->layer)
                .shape(snaps ? align_corner(position, -shape->size / 2) : position, *shape, angle);
        }
        if (const Sprite* sprite = appearance.sprite) {
            canvas.layer(sprite->layer).sprite(snaps ? align_sprite(position, *sprite) : position, *sprite, angle);
        }
        if (const Text* text = appearance.text; text != nullptr && text->visible) {
            draw_entity_text(canvas.layer(text->layer), snaps ? snap_to_grid(position, 1) : position, angle, *text,
                             appearance.text_format);
        }
        if (copy_of != nullptr) {
            scene_.set_cull_rect(scene_.get_bounds());
        }
    }

    /// Calls `visit(position, sprite, angle)` for each sprite of the run.
    template <class Visit>
    void for_each_in_run(const Visit& visit) const {
        for (auto slot = run_.begin(); slot != run_.end();) {
            const std::uint32_t first_slot = *slot - *slot % detail::word_slots;
            const WordReader<Position, Heading, Sprite> reader{paint_.world, first_slot};
            for (; slot != run_.end() && *slot - first_slot < detail::word_slots; ++slot) {
                const std::uint32_t bit = *slot - first_slot;
                const auto* heading = reader.find<Heading>(bit);
                visit(*reader.find<Position>(bit), *reader.find<Sprite>(bit), heading != nullptr ? heading->angle : 0);
            }
        }
    }

    void draw_run(SpriteBatcher& batcher) const {
        for_each_in_run(
            [&](Vec2 position, const Sprite& sprite, float angle) { batcher.add(position, sprite, angle); });
    }

    [[nodiscard]] std::shared_ptr<const RetainedGeometry> retain_run() const {
        // Later frames reuse the geometry with other cameras, so the list must cull none of it.
        Vec2 low = scene_.get_bounds().centre();
        Vec2 high = low;
        for_each_in_run([&](Vec2 position, const Sprite& sprite, float) {
            const float radius = get_bounding_radius({.sprite = &sprite}, textures_) + margin_;
            low = {std::min(low.x, position.x - radius), std::min(low.y, position.y - radius)};
            high = {std::max(high.x, position.x + radius), std::max(high.y, position.y + radius)};
        });
        DrawList list{textures_};
        list.begin(std::array{Rect{low.x, low.y, high.x - low.x, high.y - low.y}}, scene_.get_pixel_size());
        SpriteBatcher batcher{list, list.get_bounds()};
        draw_run(batcher);
        batcher.flush();
        return list.retain();
    }

    void flush_run() {
        std::shared_ptr<const RetainedGeometry> geometry;
        if (run_.size() >= SpriteRunCache::min_run_length) {
            geometry = run_cache_.find_geometry(run_, [this] { return retain_run(); });
        }
        if (geometry != nullptr) {
            batcher_.flush();
            scene_.add_retained(std::move(geometry));
        } else {
            draw_run(batcher_);
        }
        run_.clear();
    }

    const Paint& paint_;
    DrawList& scene_;
    const PixelSnapping& snapping_;
    SpriteRunCache& run_cache_;
    TextureCache& textures_ = scene_.get_texture_cache();
    const Interpolator interpolator_{paint_.before, paint_.blend, paint_.size};
    const float margin_ = culling_margin_pixels * scene_.get_pixel_size() + snapping_margin;
    SpriteBatcher batcher_{scene_, paint_.panes.empty() ? Rect{} : paint_.panes.front().world};
    std::vector<std::uint32_t> run_;  // Retainable slots that are next in draw order.
    std::vector<SortedInstance> sorted_;
};

}  // namespace

void EntityRenderer::draw(const Paint& paint, DrawList& scene, const PixelSnapping& snapping) {
    run_cache_.begin_frame(scene.get_texture_cache().get_generation());
    index_.update(paint.world, paint.before, scene.get_texture_cache());
    EntityPass pass{paint, scene, snapping, run_cache_};
    for (const VisibilityIndex::PageCandidates& candidates : index_.find_candidates(paint.panes, pass.get_margin())) {
        pass.draw_page(candidates);
    }
    pass.finish();
}

}  // namespace pinwheel
