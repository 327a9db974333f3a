// 1,000 visible of 1,000,000 stationary sprites, against a world that has only those that come into view. The camera
// follows one moving sprite, and every frame has a new snapshot.

#include "compare.hpp"
#include "windows.hpp"

namespace {

constexpr int frame_count = 40;
/// A new world is indexed over its first 16 frames.
constexpr int warm_up_frame_count = 18;
constexpr pw::Vec2 level_size{25'300, 18'975};  // 1,000 screens.
constexpr pw::Vec2 start{12'000, 9'000};

class CullingScene {
public:
    /// Spawns those of the million sprites that are in `area`.
    explicit CullingScene(const pw::Rect& area) {
        world_.resource<pw::Field>() = {800, 600};
        const pw::Sprite sprite{.image = "square"};
        pw::Random random{1};
        for (int index = 0; index < 1'000'000; ++index) {
            const pw::Vec2 position = random.point_in({0, 0, level_size.x, level_size.y});
            const pw::Color tint = pw::Color::hex(static_cast<std::uint32_t>(random.next()));
            if (area.contains(position)) {
                world_.get<pw::Sprite>(world_.spawn(pw::Position{position}, sprite)).tint = tint;
            }
        }
        hero_ = world_.spawn(pw::Position{start}, sprite);
        world_.resource<pw::Camera>().follow = hero_;
    }

    double time_frames(PinwheelWindow& window) {
        world_.get<pw::Position>(hero_) = start;
        window.restore(world_.snapshot(), [](const pw::Paint& paint) {
            if (!paint.scene.has_image("square")) {
                pw::Pixels square{16, 16};
                std::ranges::fill(square.all(), pw::colors::white);
                paint.scene.define_image("square", square);
            }
        });
        for (int frame = 0; frame < warm_up_frame_count; ++frame) {
            window.frame();
        }
        const double seconds = bench::timed([&] {
            for (int frame = 0; frame < frame_count; ++frame) {
                world_.get<pw::Position>(hero_).x += frame % 20 < 10 ? 2 : -2;
                ++world_.resource<pw::Elapsed>().ticks;
                window.step(world_.snapshot());
                window.frame();
            }
        });
        checksum_ = get_checksum(window.capture());
        return seconds;
    }

    [[nodiscard]] double get_last_checksum() const { return checksum_; }

private:
    pw::World world_;
    pw::Entity hero_;
    double checksum_ = 0;
};

}  // namespace

int main() {
    use_virtual_display();
    PinwheelWindow window;
    CullingScene whole{{0, 0, level_size.x, level_size.y}};
    CullingScene visible{{start.x - 408, start.y - 308, 836, 616}};
    const std::string work = "Drawing: 1,000 visible of 1,000,000 static sprites, a frame";
    bench::compare(work, frame_count,
                   {{"pinwheel", [&] { return whole.time_frames(window); }},
                    {"pinwheel with only the visible sprites", [&] { return visible.time_frames(window); }, 1 / 1.5}},
                   7);
    bench::expect_equal(work, whole.get_last_checksum(), visible.get_last_checksum());
}
