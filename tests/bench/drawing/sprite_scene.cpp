#include "sprite_scene.hpp"
#include <pinwheel/components/motion.hpp>
#include <sstream>
#include "compare.hpp"

namespace {

constexpr int tile_size = 16;
constexpr int column_count = 1000;
constexpr int row_count = 38;
constexpr float scroll_speed = 2;

/// Frames 0 to 7 are opaque squares, and 8 to 15 are discs.
pw::Pixels make_sheet() {
    pw::Pixels sheet{16 * tile_size, tile_size};
    for (int frame = 0; frame < 16; ++frame) {
        for (int index = 0; index < tile_size * tile_size; ++index) {
            const int x = index % tile_size;
            const int y = index / tile_size;
            if (frame < 8 || (x - 8) * (x - 8) + (y - 8) * (y - 8) < 60) {
                sheet.at(frame * tile_size + x, y) =
                    pw::Color::hex(static_cast<std::uint32_t>(frame * 0x0F0000 + x * 0x0F00 + y * 0x0F));
            }
        }
    }
    return sheet;
}

}  // namespace

SpriteScene::SpriteScene(int sprite_count, const std::vector<float>& layer_densities) {
    make_sheet().write_png(directory_ / "sheet.png");
    pw::Random random{1};
    std::ostringstream tile_lines;
    for (const float density : layer_densities) {
        const int first_frame = layers_.empty() ? 0 : 8;
        std::vector<int>& layer = layers_.emplace_back(column_count * row_count, -1);
        for (std::size_t cell = 0; cell < layer.size(); ++cell) {
            if (random.real(0, 1) <= density) {
                layer[cell] = first_frame + random.integer(0, 7);
                tile_lines << cell % column_count << ' ' << cell / column_count << ' ' << layer[cell] << '\n';
            }
        }
    }
    directory_.write("tiles.txt", tile_lines.str());
    const auto pick = [&](int low, int high) { return static_cast<float>(random.integer(low, high)); };
    for (int index = 0; index < sprite_count; ++index) {
        sprites_.push_back(
            {{pick(0, 800 - tile_size), pick(0, 600 - tile_size)}, {pick(1, 3), pick(-1, 1)}, pick(8, 15)});
    }
    directory_.write("sprites.bin",
                     {reinterpret_cast<const char*>(sprites_.data()), sprites_.size() * sizeof(SpriteRecord)});
}

pw::World SpriteScene::make_world() const {
    pw::World world;
    world.resource<pw::Field>() = {800, 600};
    world.resource<pw::Camera>().centre = pw::Vec2{400, 300};
    for (const SpriteRecord& sprite : sprites_) {
        world.spawn(
            pw::Position{sprite.corner + pw::Vec2{tile_size, tile_size} / 2}, pw::Velocity{sprite.velocity},
            pw::Sprite{.image = sheet_, .frame_size = {tile_size, tile_size}, .frame = static_cast<int>(sprite.frame)});
    }
    return world;
}

void SpriteScene::step(pw::World& world) {
    world.each([](pw::Position& position, const pw::Velocity& velocity) { position += velocity; });
    world.resource<pw::Camera>().centre->x += scroll_speed;
    ++world.resource<pw::Elapsed>().ticks;
}

void SpriteScene::draw_tiles(const pw::Paint& paint) const {
    const pw::Canvas canvas = paint.scene.layer(-1);
    const int first_column = static_cast<int>(paint.visible.x) / tile_size;
    const int last_column = static_cast<int>(paint.visible.right() - 1) / tile_size;
    for (const std::vector<int>& layer : layers_) {
        for (int row = 0; row < row_count; ++row) {
            for (int column = first_column; column <= last_column; ++column) {
                if (const int frame = layer[static_cast<std::size_t>(row * column_count + column)]; frame >= 0) {
                    canvas.tile({static_cast<float>(column * tile_size), static_cast<float>(row * tile_size), tile_size,
                                 tile_size},
                                sheet_, {tile_size, tile_size}, frame);
                }
            }
        }
    }
}

void SpriteScene::compare_with_love(const std::string& work, PinwheelWindow& window, int frame_count, int round_count,
                                    double target_ratio) const {
    double expected_checksum = 0;
    const auto time_pinwheel = [&] {
        pw::World world = make_world();
        window.restore(world.snapshot(), [this](const pw::Paint& paint) { draw_tiles(paint); });
        window.frame(1);
        const double seconds = bench::timed([&] {
            for (int frame = 0; frame < frame_count; ++frame) {
                step(world);
                window.step(world.snapshot());
                window.frame(1);
            }
        });
        expected_checksum = get_checksum(window.capture(1));
        return seconds;
    };
    const auto time_love = [&] {
        return run_love("love_batches", {directory_ / "", std::to_string(sprites_.size()), std::to_string(frame_count)},
                        expected_checksum);
    };
    std::vector<bench::Side> sides{{"pinwheel", time_pinwheel}};
    if (is_love_installed()) {
        sides.push_back({"LOVE, hand-made sprite batches", time_love, target_ratio});
    }
    bench::compare(work, frame_count, sides, round_count);
}
