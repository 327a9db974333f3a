#include "explosions_view.hpp"
#include <algorithm>
#include <cmath>

namespace invaders {
namespace {

using Cloud = ExplosionsView::Cloud;

std::vector<pw::Vec2> scatter_shards(pw::Entity explosion) {
    pw::Random random{explosion.slot * 1000ULL + explosion.generation};
    std::vector<pw::Vec2> shards(80);
    for (pw::Vec2& shard : shards) {
        shard = random.direction();
        shard *= random.real(0.25F, 1);
    }
    return shards;
}

void refresh(Cloud& cloud, const pw::Snapshot& world, pw::Entity explosion) {
    cloud.at = world.get<pw::Position>(explosion);
    cloud.look = world.get<Explosion>(explosion);
    cloud.age = 1 - static_cast<float>(world.get<pw::Lifetime>(explosion).ticks) / Explosion::ticks;
}

void draw(const pw::Canvas& scene, const Cloud& cloud) {
    const float remaining = 1 - cloud.age;
    const float radius = cloud.look.radius * (1 - 0.85F * remaining * remaining * remaining);
    const pw::Vec2 centre = cloud.at + pw::Vec2{0, 8 * cloud.age * cloud.age};
    const pw::Color color = pw::lerp(cloud.look.color, pw::colors::white, std::pow(remaining, 6.0F));
    scene.circle(cloud.at, radius * 0.7F, color.faded(std::pow(remaining, 12.0F)));
    const auto count = std::min(cloud.shards.size(), static_cast<std::size_t>(2 * cloud.look.radius));
    for (std::size_t i = 0; i < count; ++i) {
        const pw::Vec2 at = centre + cloud.shards[i] * radius;
        const float size = i % 4 == 0 && cloud.age < 0.5F ? 2 : 1;
        scene.rect({std::floor(at.x), std::floor(at.y), size, size}, color.faded(std::min(2 * remaining, 1.0F)));
    }
    if (cloud.look.points > 0) {
        scene.text(cloud.at, std::to_string(cloud.look.points), {.size = 8, .align = pw::Align::centre});
    }
}

}  // namespace

ExplosionsView::ExplosionsView(pw::Bus& bus)
    : paint_{bus.on<pw::Paint>([this](const pw::Paint& paint) {
          catch_up(paint.world);
          for (const auto& [explosion, cloud] : clouds_) {
              draw(paint.scene, cloud);
          }
      })} {}

void ExplosionsView::catch_up(const pw::Snapshot& world) {
    const pw::Changes diff = pw::changes<Explosion, pw::Position, pw::Lifetime>(seen_, world);
    for (const pw::Entity explosion : diff.added) {
        clouds_[explosion].shards = scatter_shards(explosion);
        refresh(clouds_[explosion], world, explosion);
    }
    for (const pw::Entity explosion : diff.changed) {
        refresh(clouds_.at(explosion), world, explosion);
    }
    for (const pw::Entity explosion : diff.removed) {
        clouds_.erase(explosion);
    }
    seen_ = world;
}

}  // namespace invaders
