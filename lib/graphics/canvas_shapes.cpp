// Curved and diagonal edges are antialiased by a fringe one screen pixel wide. Multisampling would cost many times more
// under software GL, and would blur the seams between tiles.

#include <algorithm>
#include <pinwheel/core/trigonometry.hpp>
#include <pinwheel/graphics/canvas.hpp>
#include "graphics/draw_list.hpp"
#include "graphics/texture_cache.hpp"

namespace pinwheel {
namespace {

/// A vertex of a contour. `inward` is the mitre vector that insets it by one unit.
struct ContourVertex {
    Vec2 position;
    Vec2 inward;

    [[nodiscard]] Vec2 get_inset(float distance) const {
        return {position.x + inward.x * distance, position.y + inward.y * distance};
    }
};

/// Vertices in clockwise order. A closed contour repeats its first vertex at the end.
using Contour = std::vector<ContourVertex>;

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Returns an empty buffer that all shapes reuse, so that drawing does not allocate.
Contour& get_scratch_contour() {
    thread_local Contour contour;
    contour.clear();
    return contour;
}

Contour& make_polygon_contour(std::span<const Vec2> points) {
    Contour& contour = get_scratch_contour();
    float area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 next = points[(i + 1) % points.size()];
        area += cross(points[i] - points[0], next - points[0]);
        if (points[i] != next) {
            contour.push_back({points[i], {}});
        }
    }
    if (area < 0) {
        std::ranges::reverse(contour);
    }
    for (std::size_t i = 0; i < contour.size(); ++i) {
        const Vec2 incoming =
            normalized(contour[i].position - contour[(i + contour.size() - 1) % contour.size()].position);
        const Vec2 outgoing = normalized(contour[(i + 1) % contour.size()].position - contour[i].position);
        // The lower bound limits the mitre length at a very sharp corner.
        contour[i].inward =
            Vec2{-incoming.y - outgoing.y, incoming.x + outgoing.x} / std::max(1 + dot(incoming, outgoing), 0.1F);
    }
    if (!contour.empty()) {
        contour.push_back(contour.front());
    }
    return contour;
}

Contour& make_ellipse_contour(Transform transform, Vec2 radii, float from, float sweep, float pixel_size) {
    // Enough segments to keep the error below a quarter of a pixel.
    const float circle_segment_count =
        std::clamp(4.5F * std::sqrt(std::max(radii.x, radii.y) / pixel_size), 8.F, 512.F);
    const int segment_count = 2 * static_cast<int>(std::ceil(circle_segment_count * sweep / (4 * pi)));
    const Transform rotate_step{{}, sweep / static_cast<float>(segment_count)};
    const Vec2 centre = transform(0, 0);
    Contour& contour = get_scratch_contour();
    Vec2 radial{std::cos(from), std::sin(from)};
    for (int i = 0; i <= segment_count; ++i, radial = rotate_step(radial.x, radial.y)) {
        const Vec2 normal = radii.x == radii.y ? radial : normalized({radial.x * radii.y, radial.y * radii.x});
        contour.push_back({transform(radial.x * radii.x, radial.y * radii.y), centre - transform(normal.x, normal.y)});
    }
    if (sweep >= 2 * pi) {
        contour.back() = contour.front();
    }
    return contour;
}

/// Converts contours to quads of one colour on one layer.
struct ShapeTessellator {
    DrawList& list;
    DrawKey key;
    Color color;

    /// Fills `contour`, or strokes it if `thickness` is above 0 and below `inradius`.
    void draw(Contour& contour, float thickness, float inradius) const {
        const float half = list.get_pixel_size() / 2;
        if (contour.size() < 3) {
            return;
        }
        if (thickness > 0 && thickness < inradius) {
            stroke(contour, thickness);
        } else {
            set_shape_bounds(contour);
            add_band(contour, -half, color.faded(0), std::min(half, inradius), color);
            contour.pop_back();
            fill(contour, std::min(half, inradius));
        }
    }

    void set_shape_bounds(const Contour& contour) const {
        if (list.has_shader(key.state)) {
            std::vector<Vec2> points(contour.size());
            std::ranges::transform(contour, points.begin(), &ContourVertex::position);
            list.set_shape_bounds(get_bounding_box(points));
        }
    }

    void stroke(const Contour& contour, float thickness) const {
        set_shape_bounds(contour);
        const float half = list.get_pixel_size() / 2;
        const Color stroke_color = color.faded(std::min(thickness / list.get_pixel_size(), 1.F));
        const float inner = std::max(thickness - half, half);
        add_band(contour, -half, color.faded(0), half, stroke_color);
        if (inner > half) {
            add_band(contour, half, stroke_color, inner, stroke_color);
        }
        add_band(contour, inner, stroke_color, inner + 2 * half, color.faded(0));
    }

    void add_band(const Contour& contour, float outer, Color outer_color, float inner, Color inner_color) const {
        for (std::size_t i = 1; i < contour.size(); ++i) {
            const ContourVertex& a = contour[i - 1];
            const ContourVertex& b = contour[i];
            list.add(key, {a.get_inset(outer), b.get_inset(outer), b.get_inset(inner), a.get_inset(inner)}, outer_color,
                     inner_color);
        }
    }

    /// Clips ears until the remaining polygon is convex, and emits that as a fan.
    void fill(Contour& contour, float inset) const {
        const auto get_vertex = [&](std::size_t i) -> const ContourVertex& {
            return contour[i < contour.size() ? i : i - contour.size()];
        };
        const auto get_orientation = [&](std::size_t from, std::size_t to, std::size_t point) {
            return cross(get_vertex(to).position - get_vertex(from).position,
                         get_vertex(point).position - get_vertex(from).position);
        };
        const auto find_index = [&](std::size_t first, std::size_t last, const auto& predicate) {
            while (first < last && !predicate(first)) {
                ++first;
            }
            return first;
        };
        const auto is_reflex = [&](std::size_t i) { return get_orientation(i, i + 1, i + 2) < 0; };
        const auto is_ear = [&](std::size_t i) {
            const auto is_inside = [&](std::size_t j) {
                return get_orientation(i, i + 1, j) >= 0 && get_orientation(i + 1, i + 2, j) >= 0 &&
                       get_orientation(i + 2, i, j) >= 0;
            };
            return !is_reflex(i) && find_index(i + 3, i + contour.size(), is_inside) == i + contour.size();
        };
        const auto add_quad = [&](std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
            list.add(key,
                     {get_vertex(a).get_inset(inset), get_vertex(b).get_inset(inset), get_vertex(c).get_inset(inset),
                      get_vertex(d).get_inset(inset)},
                     color, color);
        };
        while (contour.size() > 3 && find_index(0, contour.size(), is_reflex) < contour.size()) {
            const std::size_t ear = find_index(0, contour.size(), is_ear);
            add_quad(ear, ear + 1, ear + 2, ear + 2);
            contour.erase(contour.begin() + static_cast<std::ptrdiff_t>((ear + 1) % contour.size()));
        }
        for (std::size_t i = 1; i + 1 < contour.size(); i += 2) {
            add_quad(0, i, i + 1, std::min(i + 2, contour.size() - 1));
        }
    }
};

/// The inradius. It is exact for a triangle or a square, and an approximation for other polygons.
float estimate_inradius(const Contour& contour) {
    float twice_area = 0;
    float perimeter = 0;
    for (std::size_t i = 1; i < contour.size(); ++i) {
        twice_area += cross(contour[i - 1].position - contour[0].position, contour[i].position - contour[0].position);
        perimeter += length(contour[i].position - contour[i - 1].position);
    }
    return perimeter > 0 ? twice_area / perimeter : 0;
}

}  // namespace

void Canvas::rect(const Rect& area, Color color) const {
    gradient(area, color, color);
}

void Canvas::gradient(const Rect& area, Color top, Color bottom) const {
    if (const auto corners = Transform{{}, 0}(area); list_->is_visible(corners)) {
        list_->set_shape_bounds(area);
        list_->add({layer_, state_}, corners, top, bottom);
    }
}

void Canvas::outline(const Rect& area, Color color, float thickness) const {
    // A thinner side could fall between two rows of pixels.
    const float width = std::max(thickness, list_->get_pixel_size());
    if (2 * width >= std::min(area.width, area.height)) {
        rect(area, color);
    } else if (thickness > 0) {
        list_->set_shape_bounds(area);
        for (const Rect& side :
             {Rect{area.x, area.y, area.width, width}, Rect{area.x, area.bottom() - width, area.width, width},
              Rect{area.x, area.y + width, width, area.height - 2 * width},
              Rect{area.right() - width, area.y + width, width, area.height - 2 * width}}) {
            if (list_->is_visible(side)) {
                list_->add({layer_, state_}, Transform{{}, 0}(side), color, color);
            }
        }
    }
}

void Canvas::circle(Vec2 centre, float radius, Color color) const {
    shape(centre, Shape::circle(radius, color));
}

void Canvas::ring(Vec2 centre, float radius, Color color, float thickness) const {
    arc(centre, radius, 0, 2 * pi, color, thickness);
}

void Canvas::arc(Vec2 centre, float radius, float from, float to, Color color, float thickness) const {
    const float sweep = std::min(std::abs(to - from), 2 * pi);
    if (sweep > 0 && radius > 0 && thickness > 0 && sees(Rect::around(centre, {2 * radius, 2 * radius}))) {
        const Contour& contour =
            make_ellipse_contour({centre, 0}, {radius, radius}, std::min(from, to), sweep, list_->get_pixel_size());
        ShapeTessellator{*list_, {layer_, state_}, color}.stroke(
            contour, std::min(thickness, radius + list_->get_pixel_size() / 2));
    }
}

void Canvas::line(Vec2 from, Vec2 to, Color color, float thickness) const {
    const float width = std::max(thickness, list_->get_pixel_size());
    const Vec2 half_normal = normalized({from.y - to.y, to.x - from.x}) * (width / 2);
    const std::array corners{from - half_normal, to - half_normal, to + half_normal, from + half_normal};
    const Color stroke_color = color.faded(std::max(thickness / width, 0.F));
    if (from.x != to.x && from.y != to.y) {
        polygon(corners, stroke_color);
    } else if (list_->is_visible(corners)) {
        list_->set_shape_bounds(get_bounding_box(corners));
        list_->add({layer_, state_}, corners, stroke_color, stroke_color);
    }
}

void Canvas::polygon(std::initializer_list<Vec2> corners, Color color, float thickness) const {
    polygon(std::span{corners.begin(), corners.size()}, color, thickness);
}

void Canvas::polygon(std::span<const Vec2> corners, Color color, float thickness) const {
    if (corners.size() >= 3 && list_->is_visible(corners)) {
        Contour& contour = make_polygon_contour(corners);
        ShapeTessellator{*list_, {layer_, state_}, color}.draw(contour, thickness, estimate_inradius(contour));
    }
}

void Canvas::shape(Vec2 position, const Shape& appearance, float angle) const {
    if (!appearance.visible || !(appearance.size.x > 0 && appearance.size.y > 0)) {
        return;
    }
    const Vec2 half = appearance.size / 2;
    if (!list_->may_be_visible(position, half.x + half.y)) {
        return;
    }
    if (appearance.form == Shape::Form::box && angle == 0) {
        const Rect area = Rect::around(position, appearance.size);
        return appearance.thickness > 0 ? outline(area, appearance.color, appearance.thickness)
                                        : rect(area, appearance.color);
    }
    const Transform transform{position, angle};
    if (const Vec2 screen_size = appearance.size / list_->get_pixel_size();
        appearance.thickness <= 0 && ShapeCache::supports_size(screen_size) && !list_->has_shader(state_)) {
        const ShapeSprite& sprite = list_->get_texture_cache().get_shape_sprite(appearance.form, screen_size);
        const Vec2 size{appearance.size.x * sprite.scale.x, appearance.size.y * sprite.scale.y};
        return list_->add({layer_, state_}, transform(Rect::around({}, size)), sprite.region, appearance.color);
    }
    const auto box = transform(Rect::around({}, appearance.size));
    if (appearance.form == Shape::Form::triangle) {
        polygon({transform(half.x, 0), box[3], box[0]}, appearance.color, appearance.thickness);
    } else if (appearance.form == Shape::Form::box) {
        polygon(box, appearance.color, appearance.thickness);
    } else if (list_->is_visible(box)) {
        Contour& contour = make_ellipse_contour(transform, half, 0, 2 * pi, list_->get_pixel_size());
        ShapeTessellator{*list_, {layer_, state_}, appearance.color}.draw(contour, appearance.thickness,
                                                                          std::min(half.x, half.y));
    }
}

}  // namespace pinwheel
