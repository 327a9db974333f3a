#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/devices.hpp>

namespace pinwheel {

/// The options of one sound or music track.
struct SoundOptions {
    float volume = 1;  ///< Clamped to 0 to 1, and multiplied by the master volume.
    float pitch = 1;   ///< The playback rate, clamped to 1/16 to 16. 2 is an octave higher.
};

/// The options of the Audio view.
struct AudioOptions {
    float volume = 1;         ///< The master volume, from 0 to 1.
    Key mute_key = Key::f10;  ///< Toggles muting. `Key::none` disables the key.
};

/// Plays sounds and music from WAV, Ogg Vorbis or FLAC assets. It is silent in a headless run and without a sound
/// device. Unless the run is headless, a missing or corrupt asset throws `Error` when it is loaded.
class Audio {
public:
    /// The maximum number of simultaneous sounds. Another one replaces the oldest.
    static constexpr int max_voices = 32;

    explicit Audio(Bus& bus, AudioOptions options = {});
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;
    ~Audio();

    /// Plays the asset `sound` for each Event. It is loaded when the run starts.
    template <class Event>
    Audio& on(Name sound, SoundOptions options = {}) {
        add_subscription(sound, bus_.on<Event>([this, sound, options](const Event&) { play(sound, options); }));
        return *this;
    }

    /// Plays the asset `sound` now, unless it has already started at this pitch in this frame.
    void play(Name sound, SoundOptions options = {});
    /// Loops the asset `track`, replacing the current one. The current track is not restarted, and an empty name stops
    /// it.
    Audio& music(Name track, SoundOptions options = {});

    /// The master volume. `set_volume` clamps it to 0 to 1.
    [[nodiscard]] float volume() const;
    void set_volume(float volume);
    /// Whether all output is muted. Muting does not change `volume()`.
    [[nodiscard]] bool muted() const;
    void set_muted(bool muted);

private:
    void add_subscription(Name sound, Subscription subscription);

    class Impl;
    Bus& bus_;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
