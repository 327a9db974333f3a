#include <algorithm>
#include <pinwheel/components/render_components.hpp>
#include <pinwheel/components/screen.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/model/plugins/timers.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

void ring_timers(World& world) {
    world.each([&](Entity entity, Timer& timer) {
        if (--timer.ticks > 0) {
            return;
        }
        world.emit(TimerRang{entity, timer.name});
        if (timer.repeat > 0) {
            timer.ticks = timer.repeat;
        } else {
            world.remove<Timer>(entity);
        }
    });
}

void age_lifetimes(World& world) {
    world.each([&](Entity entity, Lifetime& life) {
        if (--life.ticks <= 0) {
            world.emit(Expired{entity});
        }
    });
}

void destroy_expired(World& world) {
    world.each([&](Entity entity, const Lifetime& life) {
        if (life.ticks <= 0) {
            world.destroy(entity);
        }
    });
}

// This runs after the listeners, which may set the timer again or give its entity another use.
void destroy_spent_timers(World& world) {
    for (const Value& event : world.emitted()) {
        if (const auto* rang = event.as<TimerRang>();
            rang != nullptr && world.component_count(rang->entity) == (world.has<OnScreen>(rang->entity) ? 1 : 0)) {
            world.destroy(rang->entity);
        }
    }
}

void require_at_least(int minimum, Entity entity, const char* field, int value) {
    if (value < minimum) {
        throw Error{
            format_text("entity {}: {} is {}; it must be {} or more", to_string(entity), field, value, minimum)};
    }
}

void advance_animations(World& world) {
    world.each([&](Entity entity, Animation& animation, Sprite& sprite) {
        require_at_least(1, entity, "Animation.frames", animation.frames);
        require_at_least(1, entity, "Animation.ticks_per_frame", animation.ticks_per_frame);
        const int last = animation.frames - 1;
        const int steps = animation.playback == Playback::back_and_forth ? std::max(2 * last, 1) : animation.frames;
        if (++animation.age / animation.ticks_per_frame >= steps) {
            if (animation.playback == Playback::once) {
                sprite.frame = animation.first + last;
                world.remove<Animation>(entity);
                world.emit(AnimationEnded{entity});
                return;
            }
            animation.age = 0;
        }
        const int step = std::max(animation.age, 0) / animation.ticks_per_frame;
        sprite.frame = animation.first + (step <= last ? step : 2 * last - step);
    });
}

void set_opacity(World& world, Entity entity, float opacity) {
    const std::uint8_t alpha = colors::white.faded(std::clamp(opacity, 0.0F, 1.0F)).a;
    if (auto* sprite = world.find<Sprite>(entity)) {
        sprite->tint.a = alpha;
    }
    if (auto* shape = world.find<Shape>(entity)) {
        shape->color.a = alpha;
    }
    if (auto* text = world.find<Text>(entity)) {
        text->color.a = alpha;
    }
}

void apply_tween(World& world, Entity target, const Tween& tween) {
    const int elapsed_ticks = tween.age <= tween.ticks ? tween.age : tween.ticks - (tween.age - tween.ticks);
    const Vec2 value =
        elapsed_ticks == tween.ticks
            ? tween.to
            : lerp(tween.from, tween.to,
                   eased(tween.ease, static_cast<float>(elapsed_ticks) / static_cast<float>(tween.ticks)));
    switch (tween.what) {
        case Tween::Of::position:
            if (tween.age == 0 && tween.playback == Playback::loop) {
                teleport(world, target, value);
            } else {
                world.add(target, Position{value});
            }
            break;
        case Tween::Of::heading:
            world.add(target, Heading{value.x});
            break;
        case Tween::Of::scale:
            world.get<Sprite>(target).scale = {value.x, value.x};
            break;
        case Tween::Of::opacity:
            set_opacity(world, target, value.x);
            break;
    }
}

/// Advances `tween` by one tick, and returns whether it is still running.
bool advance_tween(World& world, Entity target, Tween& tween) {
    if (++tween.age <= 0) {
        return true;
    }
    const int pass_count = tween.playback == Playback::back_and_forth ? 2 : 1;
    const bool is_cycle_complete = tween.age / pass_count >= tween.ticks;
    if (is_cycle_complete) {
        tween.age = tween.playback == Playback::once ? tween.ticks : 0;
    }
    apply_tween(world, target, tween);
    if (is_cycle_complete && tween.playback == Playback::once) {
        world.emit(TweenEnded{target});
        return false;
    }
    return true;
}

void play_tweens(World& world) {
    world.each([&](Entity entity, Tween& tween) {
        require_at_least(0, entity, "Tween.ticks", tween.ticks);
        const Entity target = tween.target ? tween.target : entity;
        if (world.alive(target) && advance_tween(world, target, tween)) {
            return;
        }
        if (target == entity) {
            world.remove<Tween>(entity);
        } else {
            world.destroy(entity);
        }
    });
}

}  // namespace

void timers(Game& game) {
    // They all count in one rule, before any event is dispatched, so whatever a listener starts has its full time.
    game.on<Tick>([](World& world) {
        ring_timers(world);
        age_lifetimes(world);
        advance_animations(world);
        play_tweens(world);
    });
    game.on<Tick>(destroy_expired);
    game.on<Tick>(destroy_spent_timers);
}

}  // namespace pinwheel
