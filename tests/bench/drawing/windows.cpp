#include "windows.hpp"
#include <cstdio>
#include <pinwheel/events/time.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/views/raw_drawing.hpp>
#include <sstream>
#include "compare.hpp"
#include "sfml/image_conversion.hpp"
#include "support/display.hpp"

namespace {

pw::Pixels capture_window(const sf::RenderWindow& window) {
    sf::Texture texture;
    pw::sfml::resize_texture(texture, window.getSize());
    texture.update(window);
    return pw::convert_to_pixels(texture.copyToImage());
}

}  // namespace

double time_frames(int frames, const std::function<void()>& frame) {
    frame();
    return bench::timed([&] {
        for (int i = 0; i < frames; ++i) {
            frame();
        }
    });
}

void use_virtual_display() {
    // Wide enough that no window covers another, which would make it cheaper to show.
    static const VirtualDisplay display{{"-screen", "0", "2560x1600x24"}};
    setenv("DISPLAY", display.name().c_str(), 1);
}

double get_checksum(const pw::Pixels& pixels) {
    std::uint64_t sum = 0;
    for (const pw::Color pixel : pixels.all()) {
        sum = (sum * 31 + pixel.r + pixel.g + pixel.b) % 1'000'000'007;
    }
    return static_cast<double>(sum);
}

bool is_love_installed() {
    const bool is_installed = run_program({"love", "--version"}).status == 0;
    if (!is_installed) {
        std::puts("love is not installed, so its rows are skipped");
    }
    return is_installed;
}

double run_love(const std::string& program, std::vector<std::string> arguments, double expected_checksum) {
    arguments.insert(arguments.begin(), {"love", PINWHEEL_SOURCE_DIR "/tests/bench/drawing/" + program});
    const ProcessResult result =
        run_program(arguments, {{"DISPLAY", std::getenv("DISPLAY")}, {"SDL_VIDEODRIVER", "x11"}});
    double seconds = 0;
    double checksum = 0;
    if (std::istringstream output{result.out}; !(output >> seconds >> checksum)) {
        throw std::runtime_error{"love failed: " + result.err};
    }
    bench::expect_equal("LOVE", expected_checksum, checksum);
    return seconds;
}

void PinwheelWindow::show(pw::World world, View view) {
    world.resource<pw::Field>() = {800, 600};
    world.each([](pw::Position& at) { at.x -= 1; });
    restore(world.snapshot(), std::move(view));
    world.each([](pw::Position& at) { at.x += 2; });
    ++world.resource<pw::Elapsed>().ticks;
    step(world.snapshot());
    bus_.drain();
}

void PinwheelWindow::restore(const pw::Snapshot& world, View view) {
    bus_.post(pw::Restored{world});
    view_ = view ? bus_.on<pw::Paint>(std::move(view)) : pw::Subscription{};
}

void PinwheelWindow::step(const pw::Snapshot& world) {
    bus_.post(pw::Stepped{world});
}

void PinwheelWindow::frame(float blend) {
    // The frames are all the same, and the window would skip them if they came soon after one another.
    bus_.post(pw::Frame{.blend = blend, .seconds = 1});
    bus_.drain();
}

pw::Pixels PinwheelWindow::capture(float blend) {
    pw::Pixels pixels;
    const pw::Subscription subscription = bus_.on<pw::RawPaint>(
        [&](const pw::RawPaint& paint) { pixels = capture_window(dynamic_cast<sf::RenderWindow&>(paint.target())); });
    frame(blend);
    return pixels;
}

BaselineWindow::BaselineWindow() {
    pw::sfml::disable_error_output();
    pw::sfml::open_window(window_, {800, 600}, "SFML", false);
    window_.setPosition({0, 0});
}

void BaselineWindow::frame(const Draw& draw) {
    window_.clear();
    draw(window_);
    window_.display();
}

pw::Pixels BaselineWindow::capture(const Draw& draw) {
    window_.clear();
    draw(window_);
    return capture_window(window_);
}

sf::Texture make_texture(const pw::Pixels& pixels) {
    const sf::Vector2u size{sf::Vector2i{pixels.width(), pixels.height()}};
    sf::Texture texture;
    pw::sfml::resize_texture(texture, size);
    pw::sfml::update_texture(texture, reinterpret_cast<const std::uint8_t*>(pixels.all().data()), size, {});
    return texture;
}
