#include <algorithm>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/time.hpp>
#include <pinwheel/sfml/audio.hpp>
#include <utility>
#include "sfml/audio_device.hpp"

namespace pinwheel {

class Audio::Impl {
public:
    Impl(Bus& bus, AudioOptions options) {
        set_volume(options.volume);
        subscriptions_.push_back(bus.on<Started>([this](const Started& started) { start(started); }));
        subscriptions_.push_back(bus.on<Frame>([this](const Frame&) { started_this_frame_.clear(); }));
        subscriptions_.push_back(bus.on<KeyDown>([this, &bus, key = options.mute_key](const KeyDown& down) {
            if (down.key == key) {
                set_muted(!is_muted_);
                bus.post(Notice{is_muted_ ? "Sound off" : "Sound on"});
            }
        }));
    }

    void add_subscription(Name sound, Subscription subscription) {
        subscriptions_.push_back(std::move(subscription));
        load(sound);
    }

    void play(Name sound, SoundOptions options) {
        load(sound);
        // Copies that start in one frame are in phase, so their sum would clip.
        const std::pair voice{sound, options.pitch};
        if (device_ && !is_muted_ && std::ranges::find(started_this_frame_, voice) == started_this_frame_.end()) {
            started_this_frame_.push_back(voice);
            device_->play(sound, options);
        }
    }

    void music(Name track, SoundOptions options) {
        const bool is_unchanged =
            track == music_track_ && options.volume == music_options_.volume && options.pitch == music_options_.pitch;
        music_track_ = track;
        music_options_ = options;
        if (device_ && !is_unchanged) {
            device_->play_music(track, options);
        }
    }

    [[nodiscard]] float volume() const { return volume_; }
    void set_volume(float volume) {
        volume_ = volume > 0 ? std::min(volume, 1.0F) : 0;
        apply_volume();
    }
    [[nodiscard]] bool muted() const { return is_muted_; }
    void set_muted(bool muted) {
        is_muted_ = muted;
        apply_volume();
    }

private:
    void start(const Started& started) {
        if (started.headless) {
            return;
        }
        device_.emplace();
        apply_volume();
        for (const Name sound : sounds_) {
            device_->load(sound);
        }
        device_->play_music(music_track_, music_options_);
    }

    void load(Name sound) {
        if (std::ranges::find(sounds_, sound) == sounds_.end()) {
            if (device_) {
                device_->load(sound);
            }
            sounds_.push_back(sound);
        }
    }

    void apply_volume() {
        if (device_) {
            device_->set_volume(is_muted_ ? 0 : volume_);
        }
    }

    std::optional<AudioDevice> device_;
    std::vector<Name> sounds_;
    std::vector<std::pair<Name, float>> started_this_frame_;  // Each sound, with its pitch.
    Name music_track_;
    SoundOptions music_options_;
    float volume_ = 1;
    bool is_muted_ = false;
    std::vector<Subscription> subscriptions_;
};

Audio::Audio(Bus& bus, AudioOptions options) : bus_{bus}, impl_{std::make_shared<Impl>(bus, options)} {}

Audio::~Audio() = default;

void Audio::add_subscription(Name sound, Subscription subscription) {
    impl_->add_subscription(sound, std::move(subscription));
}

void Audio::play(Name sound, SoundOptions options) {
    impl_->play(sound, options);
}

Audio& Audio::music(Name track, SoundOptions options) {
    impl_->music(track, options);
    return *this;
}

float Audio::volume() const {
    return impl_->volume();
}

void Audio::set_volume(float volume) {
    impl_->set_volume(volume);
}

bool Audio::muted() const {
    return impl_->muted();
}

void Audio::set_muted(bool muted) {
    impl_->set_muted(muted);
}

}  // namespace pinwheel
