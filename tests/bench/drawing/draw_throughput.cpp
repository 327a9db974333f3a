// Many instances of each render component, drawn through components, through the Canvas and in plain SFML. Each
// workload is also timed at a tenth of its size. Only pinwheel antialiases, so the images need only be similar.

#include <cmath>
#include <deque>
#include <pinwheel/assets/assets.hpp>
#include <pinwheel/core/trigonometry.hpp>
#include <span>
#include "compare.hpp"
#include "windows.hpp"

namespace {

constexpr int frames = 2;
constexpr int rounds = 3;
constexpr float side = 16;

struct Instance {
    pw::Vec2 at;
    float angle = 0;
    std::size_t kind = 0;
    pw::Color color;
};
using Instances = std::span<const Instance>;

struct Baseline {
    std::string name;
    std::function<void(sf::RenderTarget&, Instances)> draw;
};

struct Workload {
    std::string name;
    int count = 0;
    std::size_t kinds = 1;
    bool turned = false;
    int screens = 1;  ///< The extent of the workload on each axis, in screens.
};

std::vector<Instance> make_instances(const Workload& workload) {
    pw::Random random{1};
    std::vector<Instance> instances;
    for (int i = 0; i < workload.count; ++i) {
        const sf::Vector2f at{
            sf::Vector2i{random.integer(0, 800 * workload.screens), random.integer(0, 600 * workload.screens)}};
        instances.push_back({{at.x, at.y},
                             workload.turned ? random.real(0, 2 * pw::pi) : 0,
                             static_cast<std::size_t>(random.next() % workload.kinds),
                             pw::Color::hex(static_cast<std::uint32_t>(random.next()))});
    }
    return instances;
}

/// Ends the program unless the pictures, blurred over squares of 4 pixels, differ by under 8% of their brightness.
void require_similar(const std::string& name, const pw::Pixels& ours, const pw::Pixels& theirs) {
    double difference = 0;
    double brightness = 0;
    for (int square = 0; square < 200 * 150; ++square) {
        for (const auto channel : {&pw::Color::r, &pw::Color::g, &pw::Color::b}) {
            int gap = 0;
            for (int i = 0; i < 16; ++i) {
                const int x = square % 200 * 4 + i % 4;
                const int y = square / 200 * 4 + i / 4;
                gap += ours.at(x, y).*channel - theirs.at(x, y).*channel;
                brightness += theirs.at(x, y).*channel;
            }
            difference += std::abs(gap);
        }
    }
    if (!(difference < 0.08 * brightness)) {
        throw std::runtime_error{name + ": the pictures differ by " + std::to_string(difference / brightness)};
    }
}

sf::Color get_color(const Instance& instance) {
    return {instance.color.r, instance.color.g, instance.color.b};
}

sf::Transform get_transform(const Instance& instance) {
    const float cos = instance.angle == 0 ? 1 : std::cos(instance.angle);
    const float sin = instance.angle == 0 ? 0 : std::sin(instance.angle);
    return {cos, -sin, instance.at.x, sin, cos, instance.at.y, 0, 0, 1};
}

bool is_on_screen(const Instance& instance) {
    return instance.at.x < 800 + side && instance.at.y < 600 + side;
}

void draw(const pw::Canvas& canvas, const Instance& instance, const pw::Sprite& appearance) {
    canvas.sprite(instance.at, appearance, instance.angle);
}
void draw(const pw::Canvas& canvas, const Instance& instance, const pw::Shape& appearance) {
    canvas.shape(instance.at, appearance, instance.angle);
}
void draw(const pw::Canvas& canvas, const Instance& instance, const pw::Text& appearance) {
    canvas.text(
        instance.at, appearance.text,
        {.size = appearance.size, .color = appearance.color, .align = appearance.align, .font = appearance.font});
}

class ThroughputBenchmark {
public:
    ThroughputBenchmark(PinwheelWindow& ours, BaselineWindow& peer) : ours_{ours}, peer_{peer} {}

    void text() {
        const pw::Name face{PINWHEEL_TEST_FONT};
        const std::string_view font_bytes = pw::asset(face.text());
#if SFML_VERSION_MAJOR >= 3
        const sf::Font font{font_bytes.data(), font_bytes.size()};
#else
        sf::Font font;
        font.loadFromMemory(font_bytes.data(), font_bytes.size());
#endif
        std::vector<std::string> labels;
        std::vector<sf::Text> retained;
        for (int kind = 0; kind < 500; ++kind) {
            labels.push_back("Traveller " + std::to_string(kind * 37));
#if SFML_VERSION_MAJOR >= 3
            retained.emplace_back(font, labels.back(), 15);
#else
            retained.emplace_back(labels.back(), font, 15);
#endif
            retained.back().setOrigin({0, 3});  // SFML's baseline is lower.
        }
        const auto one_by_one = [&](sf::RenderTarget& target, Instances instances) {
            for (const Instance& instance : instances) {
                retained[instance.kind].setFillColor(get_color(instance));
                target.draw(retained[instance.kind], get_transform(instance));
            }
        };
        const auto appearance = [&](const Instance& instance) {
            return pw::Text{labels[instance.kind], 15, instance.color, pw::Align::top_left, face};
        };
        run({"labels in a TTF font", 1000, labels.size()}, appearance, {{"SFML, a kept Text for each", one_by_one}});
    }

    void shapes() {
        const std::array appearances{pw::Shape::circle(side / 2, {}), pw::Shape::box({side, side}, {}),
                                     pw::Shape::triangle({side, side}, {})};
        std::array<std::vector<sf::Vector2f>, 3> corners{
            {{}, {{-8, -8}, {8, -8}, {8, 8}, {-8, 8}}, {{8, 0}, {-8, 8}, {-8, -8}}}};
        for (int i = 0; i < 14; ++i) {
            const pw::Vec2 corner = pw::direction(static_cast<float>(i) * pw::pi / 7) * side / 2;
            corners[0].push_back({corner.x, corner.y});
        }
        std::vector<sf::ConvexShape> retained;
        for (const auto& outline : corners) {
            retained.emplace_back(outline.size());
            for (std::size_t i = 0; i < outline.size(); ++i) {
                retained.back().setPoint(i, outline[i]);
            }
        }
        const auto one_array = [&](sf::RenderTarget& target, Instances instances) {
            vertices_.clear();
            for (const Instance& instance : instances) {
                const sf::Transform transform = get_transform(instance);
                const auto& outline = corners[instance.kind];
                for (std::size_t i = 2; i < outline.size(); ++i) {
                    for (const sf::Vector2f corner : {outline[0], outline[i - 1], outline[i]}) {
                        vertices_.push_back({transform * corner, get_color(instance), {}});
                    }
                }
            }
            target.draw(vertices_.data(), vertices_.size(), sf::PrimitiveType::Triangles);
        };
        const auto one_by_one = [&](sf::RenderTarget& target, Instances instances) {
            for (const Instance& instance : instances) {
                retained[instance.kind].setFillColor(get_color(instance));
                target.draw(retained[instance.kind], get_transform(instance));
            }
        };
        const auto appearance = [&](const Instance& instance) {
            pw::Shape shape = appearances[instance.kind];
            shape.color = instance.color;
            return shape;
        };
        run({"turned circles, boxes and triangles", 5000, appearances.size(), true}, appearance,
            {{"SFML, one vertex array, hard edges", one_array}, {"SFML, shape by shape, hard edges", one_by_one}});
    }

    /// Each image is `size` pixels each way, and is drawn at 16.
    void sprites(const Workload& workload, int size) {
        const int columns = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(workload.kinds))));
        const auto get_atlas_corner = [&](std::size_t kind) {
            return sf::Vector2i{static_cast<int>(kind) % columns, static_cast<int>(kind) / columns} * size;
        };
        std::vector<pw::Name> names;
        std::deque<sf::Texture> images;
        sf::Texture atlas;
        pw::sfml::resize_texture(atlas, sf::Vector2u{sf::Vector2i{columns, columns} * size});
        ours_.show(pw::World{}, [&](const pw::Paint& paint) {
            for (std::size_t kind = 0; kind < workload.kinds; ++kind) {
                names.emplace_back(std::to_string(size) + ' ' + std::to_string(kind));
                paint.scene.define_image(names.back(), make_disc(size, kind));
            }
        });
        ours_.frame();
        for (std::size_t kind = 0; kind < workload.kinds; ++kind) {
            const pw::Pixels image = make_disc(size, kind);
            images.push_back(make_texture(image));
            pw::sfml::update_texture(atlas, reinterpret_cast<const std::uint8_t*>(image.all().data()),
                                     images.back().getSize(), sf::Vector2u{get_atlas_corner(kind)});
        }

        const auto image_size = static_cast<float>(size);
        const auto one_array = [&](sf::RenderTarget& target, Instances instances) {
            vertices_.clear();
            for (const Instance& instance : instances) {
                if (is_on_screen(instance)) {
                    const sf::Transform transform = get_transform(instance);
                    const auto corner = [&](float x, float y) {
                        return sf::Vertex{
                            transform * (sf::Vector2f{x - 0.5F, y - 0.5F} * side), sf::Color::White,
                            sf::Vector2f{get_atlas_corner(instance.kind)} + sf::Vector2f{x, y} * image_size};
                    };
                    add_quad(vertices_, {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
                }
            }
            target.draw(vertices_.data(), vertices_.size(), quad_primitive, &atlas);
        };
        const auto one_by_one = [&](sf::RenderTarget& target, Instances instances) {
            for (const Instance& instance : instances) {
                if (is_on_screen(instance)) {
                    sf::Sprite sprite{images[instance.kind]};
                    sprite.setOrigin({image_size / 2, image_size / 2});
                    sprite.setScale({side / image_size, side / image_size});
                    target.draw(sprite, get_transform(instance));
                }
            }
        };
        const auto appearance = [&](const Instance& instance) {
            return pw::Sprite{.image = names[instance.kind], .scale = {side / image_size, side / image_size}};
        };
        run(workload, appearance,
            {{"SFML, one vertex array and one texture", one_array}, {"SFML, sprite by sprite", one_by_one}});
    }

private:
    static pw::Pixels make_disc(int size, std::size_t kind) {
        pw::Pixels pixels{size, size};
        for (int i = 0; i < size * size; ++i) {
            const int x = i % size * 16 / size;
            const int y = i / size * 16 / size;
            if ((x - 8) * (x - 8) + (y - 8) * (y - 8) < 50) {
                pixels.at(i % size, i / size) = pw::Color::hex(static_cast<std::uint32_t>(kind * 0x1F0307) +
                                                               static_cast<std::uint32_t>(x * 0x0F00));
            }
        }
        return pixels;
    }

    template <class GetAppearance>
    void run(const Workload& workload, const GetAppearance& get_appearance, const std::vector<Baseline>& baselines) {
        const std::vector<Instance> all = make_instances(workload);
        std::vector<decltype(get_appearance(Instance{}))> appearances;
        for (const Instance& instance : all) {
            appearances.push_back(get_appearance(instance));
        }
        for (const Instances instances : {Instances{all}, Instances{all}.first(all.size() / 10)}) {
            const auto as_components = [&] {
                pw::World world;
                for (std::size_t i = 0; i < instances.size(); ++i) {
                    const pw::Entity entity = world.spawn(pw::Position{instances[i].at}, appearances[i]);
                    if (workload.turned) {
                        world.add(entity, pw::Heading{instances[i].angle});
                    }
                }
                ours_.show(std::move(world));
            };
            const auto through_canvas = [&] {
                ours_.show(pw::World{}, [&](const pw::Paint& paint) {
                    for (std::size_t i = 0; i < instances.size(); ++i) {
                        draw(paint.scene, instances[i], appearances[i]);
                    }
                });
            };
            const std::string work = "Drawing: " + std::to_string(instances.size()) + ' ' + workload.name + ", a frame";
            compare(work, as_components, through_canvas, instances, baselines);
        }
    }

    void compare(const std::string& work, const std::function<void()>& as_components,
                 const std::function<void()>& through_canvas, Instances instances,
                 const std::vector<Baseline>& baselines) {
        const auto our_side = [this](const std::string& name, const std::function<void()>& show) {
            return bench::Side{name, [this, &show] {
                                   show();
                                   return time_frames(frames, [this] { ours_.frame(); });
                               }};
        };
        std::vector sides{our_side("pinwheel, from components", as_components),
                          our_side("pinwheel, through the Canvas", through_canvas)};
        as_components();
        const pw::Pixels expected = ours_.capture();
        through_canvas();
        require_similar(work, expected, ours_.capture());
        for (const Baseline& peer : baselines) {
            const BaselineWindow::Draw draw = [&peer, instances](sf::RenderTarget& target) {
                peer.draw(target, instances);
            };
            require_similar(work + ", " + peer.name, expected, peer_.capture(draw));
            sides.push_back({peer.name, [this, draw] { return time_frames(frames, [&] { peer_.frame(draw); }); }});
        }
        bench::compare(work, frames, sides, rounds);
    }

    PinwheelWindow& ours_;
    BaselineWindow& peer_;
    std::vector<sf::Vertex> vertices_;
};

}  // namespace

void compare_throughput(PinwheelWindow& ours, BaselineWindow& peer) {
    ThroughputBenchmark benchmark{ours, peer};
    benchmark.text();
    benchmark.shapes();
    benchmark.sprites({"turned sprites", 10'000, 8, true}, 16);
    benchmark.sprites({"sprites, one in a hundred on the screen", 100'000, 8, false, 10}, 16);
    benchmark.sprites({"sprites of 900 images, which fill four atlas pages", 10'000, 900}, 128);
}
