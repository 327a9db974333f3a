#pragma once

#include <memory>
#include <pinwheel/sfml/audio.hpp>

namespace pinwheel {

/// The audio output. Without a device it plays nothing, but still throws `Error` for a missing or corrupt sound.
class AudioDevice {
public:
    AudioDevice();
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;
    ~AudioDevice();

    void load(Name sound);
    void play(Name sound, SoundOptions options);
    /// Loops `track`. An empty name stops the music.
    void play_music(Name track, SoundOptions options);
    void set_volume(float volume);

private:
    struct Backend;
    std::unique_ptr<Backend> backend_;  // Null if there is no device.
};

}  // namespace pinwheel
