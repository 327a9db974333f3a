// 10,000 sprites of 16x16, from 8 images, in a real window under software GL. Every side must show the same pixels.

#include <sstream>
#include "compare.hpp"
#include "support/process.hpp"
#include "windows.hpp"

namespace {

constexpr int sprite_count = 10'000;
constexpr int image_count = 8;
constexpr int frames = 4;
const std::string work = "Drawing: 10,000 sprites of 8 images, a frame";

struct SpriteInstance {
    int image;
    sf::Vector2f corner;
};

/// The images and the positions, in memory and as files for the other process.
struct Scene {
    Scene() {
        pw::Pixels atlas{16 * image_count, 16};
        for (int image = 0; image < image_count; ++image) {
            pw::Pixels disc{16, 16};
            for (int i = 0; i < 16 * 16; ++i) {
                const int x = i % 16;
                const int y = i / 16;
                if ((x - 8) * (x - 8) + (y - 8) * (y - 8) < 60) {
                    const auto rgb = static_cast<std::uint32_t>(image * 0x1F0000 + x * 0x0F00 + y * 0x0F);
                    atlas.at(16 * image + x, y) = disc.at(x, y) = pw::Color::hex(rgb);
                }
            }
            disc.write_png(get_image_path(image));
        }
        atlas.write_png(directory / "atlas.png");

        pw::Random random{1};
        std::ostringstream lines;
        for (int i = 0; i < sprite_count; ++i) {
            const sf::Vector2i corner{random.integer(0, 800 - 16), random.integer(0, 600 - 16)};
            sprites.push_back({i % image_count, sf::Vector2f{corner}});
            lines << i % image_count << ' ' << corner.x << ' ' << corner.y << '\n';
        }
        directory.write("sprites.txt", lines.str());
    }

    [[nodiscard]] std::string get_image_path(int image) const { return directory / (std::to_string(image) + ".png"); }

    TempDir directory;
    std::vector<SpriteInstance> sprites;
};

class PlainSfml {
public:
    PlainSfml(BaselineWindow& window, const Scene& scene)
        : window_{window}, scene_{scene}, atlas_{make_texture(pw::Pixels::load(scene.directory / "atlas.png"))} {
        for (int image = 0; image < image_count; ++image) {
            images_.push_back(make_texture(pw::Pixels::load(scene.get_image_path(image))));
        }
    }

    void sprite_by_sprite(sf::RenderTarget& target) {
        for (const SpriteInstance& instance : scene_.sprites) {
            sf::Sprite sprite{images_[static_cast<std::size_t>(instance.image)]};
            sprite.setPosition(instance.corner);
            target.draw(sprite);
        }
    }

    void one_array(sf::RenderTarget& target) {
        vertices_.clear();
        for (const SpriteInstance& instance : scene_.sprites) {
            const sf::Vector2f in_atlas{16 * static_cast<float>(instance.image), 0};
            const auto corner = [&](sf::Vector2f at) {
                return sf::Vertex{instance.corner + at, sf::Color::White, in_atlas + at};
            };
            add_quad(vertices_, {corner({0, 0}), corner({16, 0}), corner({16, 16}), corner({0, 16})});
        }
        target.draw(vertices_.data(), vertices_.size(), quad_primitive, &atlas_);
    }

    bench::Side side(const std::string& name, void (PlainSfml::*method)(sf::RenderTarget&), double expected,
                     double target) {
        const BaselineWindow::Draw draw = std::bind_front(method, this);
        bench::expect_equal(name, expected, get_checksum(window_.capture(draw)));
        return {name, [this, draw] { return time_frames(frames, [&] { window_.frame(draw); }); }, target};
    }

private:
    BaselineWindow& window_;
    const Scene& scene_;
    sf::Texture atlas_;
    std::vector<sf::Texture> images_;
    std::vector<sf::Vertex> vertices_;
};

double time_love(const Scene& scene, const std::string& method, double expected) {
    return run_love("love", {scene.directory / "", method, std::to_string(frames)}, expected);
}

void compare_sprites(PinwheelWindow& ours, BaselineWindow& peer) {
    const Scene scene;
    pw::World world;
    for (const SpriteInstance& sprite : scene.sprites) {
        world.spawn(pw::Position{sprite.corner.x + 8, sprite.corner.y + 8},
                    pw::Sprite{.image = scene.get_image_path(sprite.image)});
    }
    ours.show(std::move(world));
    const double sum = get_checksum(ours.capture());
    PlainSfml sfml{peer, scene};

    std::vector<bench::Side> sides{
        {"pinwheel, from Sprite components", [&] { return time_frames(frames, [&] { ours.frame(); }); }},
        sfml.side("SFML, one vertex array", &PlainSfml::one_array, sum, 1 / 1.15),
        sfml.side("SFML, sprite by sprite", &PlainSfml::sprite_by_sprite, sum, 0)};
    if (is_love_installed()) {
        sides.push_back({"LOVE", [&] { return time_love(scene, "images", sum); }, 4});
        sides.push_back({"LOVE, with a hand-made atlas", [&] { return time_love(scene, "atlas", sum); }});
    }
    bench::compare(work, frames, sides, 5);
}

}  // namespace

int main() {
    use_virtual_display();
    PinwheelWindow ours;
    BaselineWindow peer;
    compare_sprites(ours, peer);
    compare_throughput(ours, peer);
}
