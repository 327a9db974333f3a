#include "views/lighting/light_mesh.hpp"
#include <algorithm>
#include <cmath>

namespace pinwheel {
namespace {

/// Returns the brightness of a cone at `angle` from its first side. It fades over the outer quarter on each side.
float get_cone_brightness(float angle, float spread) {
    const float fraction = std::clamp(4 * std::min(angle, spread - angle) / spread, 0.F, 1.F);
    return spread >= 2 * pi ? 1 : fraction * fraction * (3 - 2 * fraction);
}

}  // namespace

Color convert_to_light_map_color(Color color, float intensity) {
    const float factor = std::min(intensity * static_cast<float>(color.a) / 255 / max_light_intensity, 1.F);
    const auto scale = [&](std::uint8_t channel) {
        return static_cast<std::uint8_t>(std::lround(static_cast<float>(channel) * factor));
    };
    return {scale(color.r), scale(color.g), scale(color.b)};
}

Name define_light_falloff_image(const Canvas& canvas) {
    constexpr int side = 512;
    static const Name name{"<light falloff>"};
    if (!canvas.has_image(name)) {
        Pixels pixels{side, side};
        int index = 0;
        for (Color& pixel : pixels.all()) {
            const int row = index / side;
            const int column = index++ % side;
            const float x = static_cast<float>(2 * column + 1) / side - 1;
            const float y = static_cast<float>(2 * row + 1) / side - 1;
            const float square = std::min(x * x + y * y, 1.F);
            const auto level =
                static_cast<std::uint8_t>(std::lround(255 * (1 - square) * (1 - square) / (1 + 2 * square)));
            pixel = {level, level, level};
        }
        canvas.define_image(name, std::move(pixels));
    }
    return name;
}

std::vector<MeshVertex> build_light_mesh(const Light& light, std::span<const ShadowEdge> edges) {
    const float spread = std::min(light.spread, 2 * pi);
    const Color color = convert_to_light_map_color(light.color, light.intensity);
    std::vector<MeshVertex> vertices;
    const auto add_vertex = [&](Vec2 position, float brightness) {
        vertices.push_back({position, color.faded(brightness), position / (2 * light.radius) + Vec2{0.5F, 0.5F}});
    };
    const float start_angle = spread < 2 * pi ? std::remainder(light.angle - spread / 2, 2 * pi) : 0;
    for (const LightWedge& wedge : compute_visibility_polygon({light.radius, start_angle, spread}, edges)) {
        const float start_brightness = get_cone_brightness(wedge.start_angle, spread);
        const float end_brightness = get_cone_brightness(wedge.end_angle, spread);
        // One triangle cannot interpolate by angle, so a wedge on the side of a cone is cut into several strips.
        float inner = start_brightness == end_brightness ? 1 : 0.125F;
        add_vertex({}, (start_brightness + end_brightness) / 2);
        add_vertex(wedge.start * inner, start_brightness);
        add_vertex(wedge.end * inner, end_brightness);
        for (; inner < 1; inner *= 2) {
            add_vertex(wedge.start * inner, start_brightness);
            add_vertex(wedge.start * (2 * inner), start_brightness);
            add_vertex(wedge.end * (2 * inner), end_brightness);
            add_vertex(wedge.start * inner, start_brightness);
            add_vertex(wedge.end * (2 * inner), end_brightness);
            add_vertex(wedge.end * inner, end_brightness);
        }
    }
    return vertices;
}

}  // namespace pinwheel
