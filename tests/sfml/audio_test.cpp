// These measure what OpenAL Soft's wave back end writes in place of playing it. SFML 3 does not use OpenAL.

#include <SFML/Config.hpp>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <pinwheel/assets/assets.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/sfml/audio.hpp>
#include <utility>
#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(audio_test)

namespace {

using Samples = std::vector<float>;
using NeedsOpenAl = boost::unit_test::enable_if<(SFML_VERSION_MAJOR < 3)>;

constexpr std::size_t sample_rate = 22050;
constexpr float silence_threshold = 0.01F;

struct Fired {};

/// The samples of a mono WAV file of 8 or 16 bits, from -1 to 1. It may still be growing.
Samples read_wav_samples(const std::string& path, std::size_t width) {
    const std::string bytes = std::filesystem::exists(path) ? pw::read_file(path) : "";
    Samples samples;
    for (auto index = std::min(bytes.find("data"), bytes.size()) + 8; index + width <= bytes.size(); index += width) {
        std::int16_t wide = 0;
        std::memcpy(&wide, &bytes[index], width);
        samples.push_back(width == 2 ? wide / 32768.0F : (wide - 128.0F) / 128);
    }
    return samples;
}

/// A WAV file: a fifth of a second of a 441 Hz square wave.
std::string make_tone() {
    std::string wav;
    const auto add = [&](const char* tag, std::initializer_list<std::size_t> words) {
        wav += tag;
        for (const std::size_t word : words) {
            for (int shift = 0; shift < 32; shift += 8) {
                wav += static_cast<char>(word >> shift);
            }
        }
    };
    add("RIFF", {36 + sample_rate / 5});
    add("WAVEfmt ", {16, 0x1'0001, sample_rate, sample_rate, 0x8'0001});
    add("data", {sample_rate / 5});
    for (std::size_t sample = 0; sample < sample_rate / 5; ++sample) {
        wav += static_cast<char>(sample % 50 < 25 ? 160 : 96);
    }
    return wav;
}

/// Configures OpenAL to write its output to a file.
struct AudioCapture {
    AudioCapture() {
        const std::string format = "[general]\nchannels=mono\nsample-type=int16\nfrequency=22050\n";
        environment["ALSOFT_DRIVERS"] = "wave";
        environment["ALSOFT_CONF"] = directory.write("alsoft.conf", format + "[wave]\nfile=" + output + "\n");
    }
    [[nodiscard]] Samples read_samples() const { return read_wav_samples(output, 2); }

    TempDir directory;
    std::string output = directory / "output.wav";
    Environment environment = no_sound_card(directory);
};

/// The capture for this process. OpenAL reads its configuration only once.
const AudioCapture& get_process_capture() {
    static const AudioCapture capture;
    static const std::string tone = make_tone();
    for (const auto& [name, value] : capture.environment) {
        setenv(name.c_str(), value.c_str(), 1);
    }
    pw::embed_asset("tone.wav", tone);
    pw::embed_asset("noise.wav", "not a sound");
    std::filesystem::remove(capture.output);
    return capture;
}

Samples remove_silence(Samples samples) {
    std::erase_if(samples, [](float sample) { return std::abs(sample) < silence_threshold; });
    return samples;
}

struct AudioFixture {
    template <class... Events>
    void send(Events... events) {
        (bus.post(events), ...);
        bus.drain();
    }
    void start(bool headless = false) { send(pw::Started{.game = nullptr, .headless = headless}); }
    /// Waits for `count` samples that are not silent.
    [[nodiscard]] Samples wait_for_samples(std::size_t count) const {
        BOOST_REQUIRE(wait_until([&] { return remove_silence(capture.read_samples()).size() >= count; }));
        return remove_silence(capture.read_samples());
    }

    const AudioCapture& capture = get_process_capture();
    pw::Bus bus;
    pw::Audio audio{bus};
};

float measure_rms(const Samples& samples) {
    return std::sqrt(std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0F) /
                     static_cast<float>(samples.size()));
}

float measure_frequency(const Samples& samples) {
    float rises = 0;
    for (std::size_t index = 1; index < samples.size(); ++index) {
        rises += samples[index - 1] < 0 && samples[index] > 0 ? 1.0F : 0.0F;
    }
    return rises * sample_rate / static_cast<float>(samples.size());
}

Samples play_tone(pw::SoundOptions options, float volume = 1, int events = 1) {
    AudioFixture fixture;
    fixture.audio.on<Fired>("tone.wav", options).set_volume(volume);
    fixture.start();
    for (int event = 0; event < events; ++event) {
        fixture.send(Fired{});
    }
    return fixture.wait_for_samples(2000);
}

/// The highest normalized correlation of `sound` with any part of `output`: 1 is a copy, at any volume.
double find_best_correlation(const Samples& output, const Samples& sound) {
    const double sound_power = std::inner_product(sound.begin(), sound.end(), sound.begin(), 0.0);
    double best = 0;
    for (std::size_t start = 0; start + sound.size() <= output.size(); ++start) {
        const float* captured = &output[start];
        const float* expected = sound.data();
        double product = 0;
        double power = 1e-3;
        for (std::size_t index = 0, size = sound.size(); index < size; ++index) {
            product += captured[index] * expected[index];
            power += captured[index] * captured[index];
        }
        best = std::max(best, product / std::sqrt(power * sound_power));
    }
    return best;
}

}  // namespace

BOOST_AUTO_TEST_CASE(event_plays_its_sound_at_its_pitch, *NeedsOpenAl{}) {
    BOOST_CHECK_CLOSE(measure_frequency(play_tone({})), 441.F, 5);
    BOOST_CHECK_CLOSE(measure_frequency(play_tone({.pitch = 0.5F})), 220.F, 8);
}

BOOST_AUTO_TEST_CASE(volumes_multiply_and_copies_in_one_frame_do_not_add_up, *NeedsOpenAl{}) {
    const float full = measure_rms(play_tone({}));
    BOOST_CHECK_CLOSE(measure_rms(play_tone({.volume = 0.5F}, 0.5F)), full / 4, 10);
    BOOST_CHECK_CLOSE(measure_rms(play_tone({}, 1, 100)), full, 10);
}

BOOST_FIXTURE_TEST_CASE(muted_game_is_silent_and_its_music_loops_afterwards, AudioFixture, *NeedsOpenAl{}) {
    audio.on<Fired>("tone.wav").music("tone.wav");
    send(pw::KeyDown{pw::Key::f10});
    start();
    send(Fired{});
    BOOST_REQUIRE(wait_until([&] { return capture.read_samples().size() > sample_rate / 2; }));
    BOOST_TEST(remove_silence(capture.read_samples()).empty());
    send(pw::KeyDown{pw::Key::f10});
    BOOST_CHECK_CLOSE(measure_frequency(wait_for_samples(3 * sample_rate / 5)), 441.F, 5);
}

BOOST_FIXTURE_TEST_CASE(headless_run_opens_no_device_and_loads_nothing, AudioFixture) {
    audio.on<Fired>("absent.wav").music("absent.ogg");
    start(true);
    send(Fired{});
    BOOST_TEST(!std::filesystem::exists(capture.output));
}

BOOST_FIXTURE_TEST_CASE(missing_or_damaged_sound_is_an_error_that_names_it, AudioFixture) {
    audio.on<Fired>("absent.wav");
    BOOST_TEST(contains(error_of([&] { start(); }), "absent.wav"));
    BOOST_TEST(contains(error_of([&] { audio.play("noise.wav"); }), "\"noise.wav\": it is not a WAV"));
    BOOST_TEST(contains(error_of([&] { audio.music("noise.wav"); }), "\"noise.wav\": it is not a WAV"));
}

BOOST_AUTO_TEST_CASE(shot_in_asteroids_is_in_the_real_output, *NeedsOpenAl{}) {
    Samples shot = read_wav_samples(PINWHEEL_SOURCE_DIR "/examples/asteroids/assets/fire.wav", 1);
    shot = Samples(shot.begin() + 200, shot.begin() + 600);
    const AudioCapture capture;
    const WindowedProcess game{{example("asteroids")}, capture.environment};
    game.tap("Return");
    std::size_t searched = 0;
    const auto match_in_new_output = [&] {
        const Samples captured = capture.read_samples();
        const std::size_t from = std::exchange(searched, std::max(captured.size(), shot.size()) - shot.size());
        return find_best_correlation({captured.begin() + static_cast<std::ptrdiff_t>(from), captured.end()}, shot);
    };
    BOOST_REQUIRE(wait_until([&] { return remove_silence(capture.read_samples()).size() > sample_rate / 2; }));
    const double before = match_in_new_output();
    BOOST_TEST(before < 0.7);
    game.hold("space");
    double after = 0;
    BOOST_TEST(wait_until([&] {
        game.tap("Return");  // In case the ship has crashed meanwhile.
        after = match_in_new_output();
        return after > 0.85;
    }));
    BOOST_TEST_MESSAGE("match with the shot: " << before << " before firing, " << after << " after");
}

BOOST_AUTO_TEST_CASE(game_with_no_sound_device_plays_on_and_prints_nothing) {
    const VirtualDisplay display;
    const TempDir directory;
    // OpenAL would otherwise get its silent back end, which is a device.
    const Environment environment = display.environment({{"ALSOFT_DRIVERS", "alsa"}});
    const std::string script = directory.write("script.txt", "1 tap start\n5 press fire\n");
    const ProcessResult result = run_program({example("asteroids"), "--ticks", "20", "--script", script}, environment);
    BOOST_TEST(result.status == 0);
    BOOST_TEST(result.err == "");
    BOOST_TEST(contains(result.out, "Your score was 0"));
}

BOOST_AUTO_TEST_SUITE_END()
