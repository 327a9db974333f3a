#include "support/software_renderer.hpp"
#include <algorithm>
#include <map>
#include "views/frame_builder.hpp"

namespace pw = pinwheel;

namespace {

/// Positive where a point is to the right of an edge. It is exactly opposite for the reversed edge.
double evaluate_edge_function(pw::Vec2 from, pw::Vec2 to, double x, double y) {
    return (from.x - x) * (to.y - y) - (from.y - y) * (to.x - x);
}

/// The top-left fill rule: a point on a shared edge belongs to only one of the two triangles.
bool is_inside_edge(double weight, pw::Vec2 from, pw::Vec2 to) {
    return weight > 0 || (weight == 0 && (to.y < from.y || (to.y == from.y && to.x > from.x)));
}

/// A texture or the window. Those that are drawn to have premultiplied alpha.
struct Surface {
    pw::Pixels pixels;
    bool is_render_target = false;

    [[nodiscard]] pw::Color sample(double x, double y) const {
        return pixels.at(static_cast<int>(std::clamp<double>(x, 0, pixels.width() - 1)),
                         static_cast<int>(std::clamp<double>(y, 0, pixels.height() - 1)));
    }
};

struct FillState {
    const pw::RenderPass& pass;
    const Surface& texture;
    pw::BlendMode blend;
};

void blend(pw::Color& below, pw::Color texel, const std::array<double, 4>& tint, const FillState& state) {
    const double opacity = texel.a * tint[3] / (255.0 * 255.0);
    const double weight = state.texture.is_render_target ? tint[3] / 255 : opacity;
    const auto combine = [&](double under, double over) {
        switch (state.blend) {
            case pw::BlendMode::alpha:
                return over + under * (1 - opacity);
            case pw::BlendMode::add:
                return over + under;
            case pw::BlendMode::multiply:
                return under * (over / 255 + (state.pass.is_overbright ? over / 255 : 1 - opacity));
            case pw::BlendMode::screen:
                return over + under * (1 - over / 255);
            case pw::BlendMode::replace:
                break;
        }
        return over;
    };
    const auto mix = [&](std::uint8_t under, double over) {
        return static_cast<std::uint8_t>(std::lround(std::min(combine(under, over), 255.0)));
    };
    const bool writes_alpha =
        state.pass.output && (state.blend == pw::BlendMode::alpha || state.blend == pw::BlendMode::replace);
    below = {mix(below.r, texel.r * tint[0] / 255 * weight), mix(below.g, texel.g * tint[1] / 255 * weight),
             mix(below.b, texel.b * tint[2] / 255 * weight), writes_alpha ? mix(below.a, 255 * opacity) : below.a};
}

pw::Color premultiply(pw::Color color) {
    const pw::Color scaled = pw::lerp(pw::colors::black, color, static_cast<float>(color.a) / 255);
    return {scaled.r, scaled.g, scaled.b, color.a};
}

void fill_triangle(pw::Pixels& target, const FillState& state, pw::Vertex a, pw::Vertex b, pw::Vertex c) {
    const pw::IntRect& clip = state.pass.target;
    if (evaluate_edge_function(a.position, b.position, c.position.x, c.position.y) < 0) {
        std::swap(b, c);
    }
    const auto get_pixel_range = [](std::initializer_list<float> coordinates, int first, int count) {
        const auto clamp_to_clip = [&](double coordinate) {
            return static_cast<int>(std::clamp<double>(coordinate, first, first + count));
        };
        return std::pair{clamp_to_clip(std::min(coordinates)), clamp_to_clip(std::max(coordinates) + 1)};
    };
    const auto columns = get_pixel_range({a.position.x, b.position.x, c.position.x}, clip.x, clip.width);
    const auto rows = get_pixel_range({a.position.y, b.position.y, c.position.y}, clip.y, clip.height);
    for (int y = rows.first; y < rows.second; ++y) {
        for (int x = columns.first; x < columns.second; ++x) {
            const double weight_a = evaluate_edge_function(b.position, c.position, x + 0.5, y + 0.5);
            const double weight_b = evaluate_edge_function(c.position, a.position, x + 0.5, y + 0.5);
            const double weight_c = evaluate_edge_function(a.position, b.position, x + 0.5, y + 0.5);
            if (is_inside_edge(weight_a, b.position, c.position) && is_inside_edge(weight_b, c.position, a.position) &&
                is_inside_edge(weight_c, a.position, b.position)) {
                const auto mix = [&](double at_a, double at_b, double at_c) {
                    return (at_a * weight_a + at_b * weight_b + at_c * weight_c) / (weight_a + weight_b + weight_c);
                };
                blend(target.at(x, y),
                      state.texture.sample(
                          mix(a.texture_coordinates.x, b.texture_coordinates.x, c.texture_coordinates.x),
                          mix(a.texture_coordinates.y, b.texture_coordinates.y, c.texture_coordinates.y)),
                      {mix(a.color.r, b.color.r, c.color.r), mix(a.color.g, b.color.g, c.color.g),
                       mix(a.color.b, b.color.b, c.color.b), mix(a.color.a, b.color.a, c.color.a)},
                      state);
            }
        }
    }
}

void blit(pw::Pixels& target, const pw::Pixels& source, int left, int top) {
    for (int y = 0; y < source.height(); ++y) {
        for (int x = 0; x < source.width(); ++x) {
            target.at(left + x, top + y) = source.at(x, y);
        }
    }
}

}  // namespace

struct SoftwareRenderer::Impl {
    Impl(pw::Bus& events, const pw::WindowOptions& options)
        : bus{events},
          scale{options.scale},
          frame_builder{events, options, [this](const pw::RenderFrame& frame) { draw(frame); }} {}

    void draw(const pw::RenderFrame& frame) {
        for (const pw::Atlas::Upload& upload : frame.uploads) {
            // A page is only as tall as its contents, which keeps tests fast.
            pw::Pixels& page = textures[upload.page].pixels;
            if (upload.page_width > 0) {
                page = {upload.page_width, 0};
            }
            if (const int bottom = upload.y + upload.pixels.height(); bottom > page.height()) {
                pw::Pixels taller{page.width(), bottom};
                std::ranges::copy(page.all(), taller.all().begin());
                page = std::move(taller);
            }
            blit(page, upload.pixels, upload.x, upload.y);
        }
        for (const pw::TextureDefinition& definition : frame.definitions) {
            textures[definition.id] = definition.pixels.all().empty()
                                          ? Surface{{definition.bounds.width, definition.bounds.height}, true}
                                          : Surface{definition.pixels};
        }
        batch_count = 0;
        off_screen_pass_count = 0;
        for (const pw::RenderPass& pass : frame.passes) {
            draw(pass);
        }
    }

    void draw(const pw::RenderPass& pass) {
        pw::Pixels& output = pass.output ? textures.at(*pass.output).pixels : pixels;
        off_screen_pass_count += pass.output ? 1 : 0;
        if (pass.clear_color) {
            blit(output, {pass.target.width, pass.target.height, premultiply(*pass.clear_color)}, pass.target.x,
                 pass.target.y);
        }
        const pw::Rect target = pass.target.to_rect();
        const pw::Transform unrotate{pass.source.centre(), -pass.rotation};
        for (const pw::Batch& batch : pass.batches) {
            if (!pass.includes(batch)) {
                continue;
            }
            if (batch.state.shader != nullptr) {
                throw std::logic_error{"the SoftwareRenderer cannot run a shader: use a real window"};
            }
            ++batch_count;
            const FillState state{pass, textures.at(batch.state.texture), batch.state.blend};
            for (pw::Quad quad : pass.get_quads(batch)) {
                for (pw::Vertex& vertex : quad) {
                    const pw::Vec2 offset = vertex.position - pass.source.centre();
                    const pw::Vec2 position = pass.rotation != 0 ? unrotate(offset.x, offset.y) : vertex.position;
                    vertex.position = {target.x + (position.x - pass.source.x) * target.width / pass.source.width,
                                       target.y + (position.y - pass.source.y) * target.height / pass.source.height};
                }
                fill_triangle(output, state, quad[0], quad[1], quad[2]);
                fill_triangle(output, state, quad[0], quad[2], quad[3]);
            }
        }
    }

    pw::Bus& bus;
    float scale;
    pw::FrameBuilder frame_builder;
    std::map<pw::TextureId, Surface> textures;
    pw::Pixels pixels;
    int batch_count = 0;
    int off_screen_pass_count = 0;
};

SoftwareRenderer::SoftwareRenderer(pw::Bus& bus, const pw::WindowOptions& options)
    : impl_{std::make_unique<Impl>(bus, options)} {}

SoftwareRenderer::~SoftwareRenderer() = default;

pw::Pixels SoftwareRenderer::frame(float blend, float seconds) {
    impl_->bus.drain();
    const pw::Vec2 size = impl_->frame_builder.get_world().field().size() * impl_->scale;
    if (size == pw::Vec2{}) {
        throw std::logic_error{
            "the SoftwareRenderer has received no world with a Field: post Restored, or step the Sim"};
    }
    impl_->pixels = {static_cast<int>(size.x), static_cast<int>(size.y), pw::colors::black};
    impl_->frame_builder.resize({std::floor(size.x), std::floor(size.y)});
    impl_->bus.post(pw::Frame{blend, seconds});
    impl_->bus.drain();
    return impl_->pixels;
}

pw::Vec2 SoftwareRenderer::to_world(pw::Vec2 screen_point) const {
    return impl_->frame_builder.to_world(screen_point);
}

int SoftwareRenderer::get_off_screen_pass_count() const {
    return impl_->off_screen_pass_count;
}

int SoftwareRenderer::get_batch_count() const {
    return impl_->batch_count;
}
