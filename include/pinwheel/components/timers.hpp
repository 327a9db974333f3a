#pragma once

// The components that `pw::timers` acts on.

#include <pinwheel/components/transform.hpp>

namespace pinwheel {

/// Counts down, emits Expired at 0, and then destroys the entity.
struct Lifetime {
    int ticks = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Lifetime, ticks)

/// Counts down and emits TimerRang at 0. It then starts again from `repeat`, or is removed.
struct Timer {
    int ticks = 0;
    int repeat = 0;
    Name name{};  ///< Passed on in TimerRang.

    /// Rings once, after `delay` ticks.
    static constexpr Timer after(int delay, Name label = {}) { return {delay, 0, label}; }
    /// Rings every `period` ticks. A period below 1 rings on every tick.
    static constexpr Timer every(int period, Name label = {}) {
        const int interval = period < 1 ? 1 : period;
        return {interval, interval, label};
    }
};
PINWHEEL_DESCRIBE_BUILTIN(Timer, ticks, repeat, name)

/// What an Animation or a Tween does at its end.
enum class Playback : std::uint8_t { once, loop, back_and_forth };

/// Steps a Sprite through the frames of its sheet. Played once, it emits AnimationEnded and is removed.
struct Animation {
    int frames = 1;
    int ticks_per_frame = 1;
    int first = 0;
    Playback playback = Playback::loop;
    int age = 0;  ///< Ticks into the cycle.
};
PINWHEEL_DESCRIBE_BUILTIN(Animation, frames, ticks_per_frame, first, playback, age)

/// How a Tween speeds up and slows down.
enum class Ease : std::uint8_t { linear, in, out, in_out, overshoot, bounce };

/// How far along an eased change is, once `fraction` of its time has passed: 0 at 0 and 1 at 1.
float eased(Ease ease, float fraction);

/// Changes one thing about an entity over time. Played once, it emits TweenEnded and is removed.
struct Tween {
    /// What changes. All but `position` use only the x of `from` and `to`.
    enum class Of : std::uint8_t { position, heading, scale, opacity };

    Of what = Of::position;
    Vec2 from{};
    Vec2 to{};
    int ticks = 1;  ///< The duration of one pass. With 0 it jumps to `to`, and a negative one throws `Error`.
    Ease ease = Ease::linear;
    Playback playback = Playback::once;
    /// The entity that it changes, if not its own entity: so one entity can have several. Its own entity then ends with
    /// it.
    Entity target{};
    int age = 0;  ///< Ticks into the cycle. A negative age is a delay.

    /// Moves the Position.
    static constexpr Tween move(Vec2 start, Vec2 end, int duration, Ease easing = {}, Playback mode = {}) {
        return {Of::position, start, end, duration, easing, mode};
    }
    /// Turns the Heading.
    static constexpr Tween turn(float start, float end, int duration, Ease easing = {}, Playback mode = {}) {
        return {Of::heading, {start, 0}, {end, 0}, duration, easing, mode};
    }
    /// Scales the Sprite.
    static constexpr Tween scale(float start, float end, int duration, Ease easing = {}, Playback mode = {}) {
        return {Of::scale, {start, 0}, {end, 0}, duration, easing, mode};
    }
    /// Sets the opacity, from 0 to 1, of the Sprite, Shape or Text.
    static constexpr Tween fade(float start, float end, int duration, Ease easing = {}, Playback mode = {}) {
        return {Of::opacity, {start, 0}, {end, 0}, duration, easing, mode};
    }
};
PINWHEEL_DESCRIBE_BUILTIN(Tween, what, from, to, ticks, ease, playback, target, age)

}  // namespace pinwheel
