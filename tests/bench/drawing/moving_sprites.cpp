// 100,000 and 1,000,000 moving sprites, all on screen. By default they are drawn under software GL. With `--gpu` they
// are drawn on the display in DISPLAY, which is where the target against LÖVE applies.

#include <pinwheel/events/timeline.hpp>
#include "compare.hpp"
#include "sprite_scene.hpp"
#include "views/frame_builder.hpp"

namespace {

/// Reports the time to build a frame's vertices from two snapshots, with no window. It is independent of the GPU.
void report_processor_time(const std::string& work, const SpriteScene& scene, int sprite_count) {
    pw::Bus bus;
    std::size_t quad_count = 0;
    pw::FrameBuilder builder{bus, {}, [&](const pw::RenderFrame& frame) {
                                 quad_count = 0;
                                 for (const pw::RenderPass& pass : frame.passes) {
                                     quad_count = std::max(quad_count, pass.quads.size());
                                 }
                             }};
    builder.resize({800, 600});
    pw::World world = scene.make_world();
    bus.post(pw::Restored{world.snapshot()});
    const auto time_frame = [&] {
        SpriteScene::step(world);
        bus.post(pw::Stepped{world.snapshot()});
        bus.post(pw::Frame{.blend = 0.5F});
        const double seconds = bench::timed([&] { bus.drain(); });
        bench::expect_equal(work, static_cast<double>(quad_count), sprite_count);
        return seconds;
    };
    bench::compare(work + ", processor time a sprite", sprite_count, {{"pinwheel, with no window", time_frame}}, 9);
}

}  // namespace

int main(int argc, char** argv) {
    const bool uses_gpu = argc == 2 && std::string_view{argv[1]} == "--gpu";
    if (!uses_gpu) {
        use_virtual_display();
    }
    PinwheelWindow window;
    for (const int sprite_count : {100'000, 1'000'000}) {
        const SpriteScene scene{sprite_count, {}};
        const std::string work = "Drawing: " + std::to_string(sprite_count) + " moving sprites";
        report_processor_time(work, scene, sprite_count);
        if (uses_gpu) {
            scene.compare_with_love(work + " on the GPU, a frame", window, 30, 3);
        } else {
            scene.compare_with_love(work + " in software GL, a frame", window, 1, sprite_count > 100'000 ? 1 : 3, 0);
        }
    }
}
