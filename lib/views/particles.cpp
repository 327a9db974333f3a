#include <algorithm>
#include <cmath>
#include <pinwheel/core/random.hpp>
#include <pinwheel/events/paint.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/views/particles.hpp>
#include "views/screen_filter.hpp"

namespace pinwheel {
namespace {

/// What the particles of a burst have in common.
struct ParticleStyle {
    Name image;
    Vec2 frame_size;
    int frame = 0;
    int frame_count = 1;
    Material material;
    int layer = 0;

    friend bool operator==(const ParticleStyle&, const ParticleStyle&) = default;
};

struct Particle {
    Vec2 previous_position;
    Vec2 position;
    Vec2 velocity;
    Vec2 gravity;
    Color color;
    Color end_color;
    float damping = 1;
    float size = 0;
    float end_size = 0;
    float start_angle = 0;
    float spin = 0;
    int age = 0;
    int lifetime = 1;
    Wraps wraps;
    std::shared_ptr<const ParticleStyle> style;
};

void advance_particle(Particle& particle) {
    particle.previous_position = particle.position;
    particle.position += particle.velocity;
    particle.velocity = particle.velocity * particle.damping + particle.gravity;
    ++particle.age;
}

/// Draws particles of one style.
class ParticleRenderer {
public:
    ParticleRenderer(const Paint& paint, const ParticleStyle& style, float blend)
        : style_{style},
          canvas_{paint.scene.layer(style.layer).material(style.material)},
          field_size_{paint.size},
          blend_{blend},
          has_image_{!style.image.empty()} {
        if (has_image_) {
            image_size_ = style.frame_size != Vec2{} ? style.frame_size : canvas_.image_size(style.image);
        }
    }

    void draw(const Particle& particle, Wraps wraps) const {
        const float age = std::max(static_cast<float>(particle.age - 1) + blend_, 0.0F);
        const float age_fraction = age / static_cast<float>(particle.lifetime);
        const Color color =
            lerp(particle.color, particle.end_color, age_fraction).faded(1 - age_fraction * age_fraction);
        const float size = particle.size + (particle.end_size - particle.size) * age_fraction;
        const float scale = size / image_size_.x;
        const float side = has_image_ ? length(image_size_) * scale : size;  // It bounds the image at any angle.
        Rect square = Rect::around(lerp(particle.previous_position, particle.position, blend_), {side, side});
        square.x -= wraps.x ? field_size_.x * std::floor(square.x / field_size_.x) : 0;
        square.y -= wraps.y ? field_size_.y * std::floor(square.y / field_size_.y) : 0;
        // A particle that crosses an edge is drawn on both sides.
        const int columns = wraps.x && square.right() > field_size_.x ? 2 : 1;
        const int rows = wraps.y && square.bottom() > field_size_.y ? 2 : 1;
        for (int copy = 0; copy < columns * rows; ++copy) {
            const Rect area{square.x - (copy % columns != 0 ? field_size_.x : 0),
                            square.y - (copy >= columns ? field_size_.y : 0), side, side};
            if (has_image_) {
                const auto frame_index = static_cast<int>(age_fraction * static_cast<float>(style_.frame_count));
                canvas_.sprite(area.centre(),
                               {.image = style_.image,
                                .frame_size = style_.frame_size,
                                .frame = style_.frame + std::min(frame_index, style_.frame_count - 1),
                                .scale = {scale, scale},
                                .tint = color},
                               particle.start_angle + particle.spin * age);
            } else {
                canvas_.rect(area, color);
            }
        }
    }

private:
    const ParticleStyle& style_;
    Canvas canvas_;
    Vec2 field_size_;
    float blend_;
    bool has_image_;
    Vec2 image_size_{1, 1};
};

}  // namespace

class Particles::Impl {
public:
    explicit Impl(Bus& bus) {
        add_subscription(bus.on<Started>([this](const Started& started) { is_headless_ = started.headless; }));
        add_subscription(bus.on<Restored>([this](const Restored&) { particles_.clear(); }));
        add_subscription(bus.on<Stepped>([this](const Stepped& stepped) {
            has_advanced_ = !is_paused(stepped.snapshot);
            if (!has_advanced_) {
                return;
            }
            std::ranges::for_each(particles_, advance_particle);
            std::erase_if(particles_, [](const Particle& particle) { return particle.age > particle.lifetime; });
            for (const auto& emit_trail : trails_) {
                emit_trail(stepped.snapshot);
            }
        }));
        add_subscription(bus.on<Paint>([this](const Paint& paint) { draw(paint); }));
    }

    void add_subscription(Subscription subscription) { subscriptions_.push_back(std::move(subscription)); }

    void add_trail(std::function<void(const Snapshot&)> emit_trail) { trails_.push_back(std::move(emit_trail)); }

    void burst(Vec2 position, const Burst& options) {
        if (is_headless_) {
            return;
        }
        const Vec2 origin = position + direction(options.angle) * options.offset;
        const int max_lifetime = std::max(options.ticks, 1);
        const ParticleStyle style{options.image,    options.frame_size, options.frame, std::max(options.frame_count, 1),
                                  options.material, options.layer};
        const auto shared_style = !particles_.empty() && *particles_.back().style == style
                                      ? particles_.back().style
                                      : std::make_shared<const ParticleStyle>(style);
        for (int index = 0; index < options.count && particles_.size() < max_count; ++index) {
            const float angle = options.angle + options.spread * random_.real(-0.5F, 0.5F);
            particles_.push_back({.previous_position = origin,
                                  .position = origin,
                                  .velocity = direction(angle) * options.speed * random_.real(0.2F, 1),
                                  .gravity = options.gravity,
                                  .color = options.color,
                                  .end_color = options.end_color.value_or(options.color),
                                  .damping = 1 - options.drag,
                                  .size = options.size,
                                  .end_size = options.end_size.value_or(options.size),
                                  .start_angle = angle,
                                  .spin = options.spin != 0 ? options.spin * random_.real(-1, 1) : 0,
                                  .lifetime = random_.integer(max_lifetime - max_lifetime / 2, max_lifetime),
                                  .wraps = options.wraps,
                                  .style = shared_style});
        }
    }

    [[nodiscard]] std::size_t count() const { return particles_.size(); }

    void pause_on(std::initializer_list<Name> screens) { pause_screens_ = screens; }
    [[nodiscard]] bool is_paused(const Snapshot& world) const {
        return !pause_screens_.empty() && matches_screen_filter(world, pause_screens_);
    }

private:
    void draw(const Paint& paint) const {
        const bool all_wrap = std::ranges::any_of(paint.panes, &Pane::wraps);
        for (auto particle = particles_.begin(); particle != particles_.end();) {
            const ParticleStyle& style = *particle->style;
            const ParticleRenderer renderer{paint, style, has_advanced_ ? paint.blend : 1};
            for (; particle != particles_.end() && particle->style.get() == &style; ++particle) {
                renderer.draw(*particle, all_wrap ? Wraps{} : particle->wraps);
            }
        }
    }

    std::vector<Particle> particles_;
    std::vector<std::function<void(const Snapshot&)>> trails_;
    Random random_;
    std::vector<Name> pause_screens_;
    bool has_advanced_ = true;  // Whether the particles advanced in the last tick.
    bool is_headless_ = false;
    std::vector<Subscription> subscriptions_;
};

Particles::Particles(Bus& bus) : bus_{bus}, impl_{std::make_shared<Impl>(bus)} {}

Particles::~Particles() = default;

void Particles::add_subscription(Subscription subscription) {
    impl_->add_subscription(std::move(subscription));
}

void Particles::add_trail(std::function<void(const Snapshot&)> emit_trail) {
    impl_->add_trail(std::move(emit_trail));
}

Particles& Particles::pause_on(std::initializer_list<Name> screens) {
    impl_->pause_on(screens);
    return *this;
}

void Particles::burst(Vec2 position, const Burst& options) {
    impl_->burst(position, options);
}

std::size_t Particles::count() const {
    return impl_->count();
}

}  // namespace pinwheel
