#include "sfml/audio_device.hpp"
#include <SFML/Audio.hpp>
#include <algorithm>
#include <list>
#include <pinwheel/assets/assets.hpp>
#include <pinwheel/core/error.hpp>
#include <unordered_map>
#include "core/format.hpp"
#include "platform/stderr_redirect.hpp"
#include "sfml/compatibility.hpp"

namespace pinwheel {
namespace {

template <class Open>
void open_sound(Name name, Open open) {
    const std::string_view bytes = asset(name.text());
    const ScopedStderrRedirect redirect;
    if (bytes.empty() || !open(bytes.data(), bytes.size())) {
        throw Error{format_text("cannot read the sound \"{}\": it is not a WAV, Ogg Vorbis or FLAC file", name.text())};
    }
}

void check_sound(Name name) {
    open_sound(name,
               [](const char* data, std::size_t size) { return sf::InputSoundFile{}.openFromMemory(data, size); });
}

void apply_sound_options(sf::SoundSource& source, SoundOptions options) {
    source.setVolume(100 * std::clamp(options.volume, 0.0F, 1.0F));
    source.setPitch(std::clamp(options.pitch, 1.0F / 16, 16.0F));
}

}  // namespace

struct AudioDevice::Backend {
    const sf::SoundBuffer& load_buffer(Name sound) {
        std::unique_ptr<sf::SoundBuffer>& cached = buffers[sound];
        if (!cached) {
            auto loaded = std::make_unique<sf::SoundBuffer>();
            open_sound(sound, [&](const char* data, std::size_t size) { return loaded->loadFromMemory(data, size); });
            cached = std::move(loaded);
        }
        return *cached;
    }

    // SFML keeps the device open only while a sound object exists, and this one always does.
    sf::Music music;
    Name track;
    std::unordered_map<Name, std::unique_ptr<sf::SoundBuffer>> buffers;
    std::list<sf::Sound> voices;  // Oldest first.
};

AudioDevice::AudioDevice() {
    sfml::disable_error_output();
    const ScopedStderrRedirect redirect;  // Audio drivers write to standard error about each device that they probe.
    if (sfml::has_audio_device()) {
        backend_ = std::make_unique<Backend>();
    }
}

AudioDevice::~AudioDevice() = default;

void AudioDevice::load(Name sound) {
    if (backend_) {
        backend_->load_buffer(sound);
    } else {
        check_sound(sound);
    }
}

void AudioDevice::play(Name sound, SoundOptions options) {
    if (!backend_) {
        return;
    }
    const sf::SoundBuffer& buffer = backend_->load_buffer(sound);
    auto& voices = backend_->voices;
    voices.remove_if([](const sf::Sound& voice) { return voice.getStatus() == sf::Sound::Status::Stopped; });
    if (voices.size() >= Audio::max_voices) {
        voices.pop_front();
    }
    apply_sound_options(voices.emplace_back(buffer), options);
    voices.back().play();
}

void AudioDevice::play_music(Name track, SoundOptions options) {
    if (!backend_) {
        if (!track.empty()) {
            check_sound(track);
        }
        return;
    }
    sf::Music& music = backend_->music;
    apply_sound_options(music, options);
    if (track == backend_->track) {
        return;
    }
    music.stop();
    backend_->track = {};
    if (!track.empty()) {
        open_sound(track, [&](const char* data, std::size_t size) { return music.openFromMemory(data, size); });
        sfml::enable_looping(music);
        apply_sound_options(music, options);
        music.play();
        backend_->track = track;
    }
}

void AudioDevice::set_volume(float volume) {
    if (backend_) {
        sf::Listener::setGlobalVolume(100 * volume);
    }
}

}  // namespace pinwheel
