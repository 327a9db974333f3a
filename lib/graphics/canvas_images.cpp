#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/graphics/canvas.hpp>
#include "core/format.hpp"
#include "graphics/draw_list.hpp"
#include "graphics/sprite_batcher.hpp"
#include "graphics/texture_cache.hpp"

namespace pinwheel {
namespace {

// A shader's `uv` runs from 0 to 1 over the image, so an image that has a shader cannot be in the atlas.
AtlasRegion get_frame_region(const DrawList& list, std::uint32_t state, Name name, Vec2 frame_size, int index) {
    TextureCache& cache = list.get_texture_cache();
    return list.has_shader(state) ? cache.get_standalone_frame(name, frame_size, index)
                                  : cache.get_frame(name, frame_size, index);
}

AtlasRegion get_image_region(const DrawList& list, std::uint32_t state, Name name) {
    TextureCache& cache = list.get_texture_cache();
    return list.has_shader(state) ? cache.get_standalone_image(name) : cache.get_image(name);
}

/// The four edges of three slices along one axis. Borders that exceed `length` shrink in proportion.
std::array<float, 4> get_slice_edges(float start, float length, float first_border, float last_border) {
    const float shrink = first_border + last_border > length ? length / (first_border + last_border) : 1;
    return {start, start + first_border * shrink, start + length - last_border * shrink, start + length};
}

}  // namespace

void Canvas::sprite(Vec2 position, const Sprite& appearance, float angle) const {
    if (!appearance.visible || appearance.image.empty()) {
        return;
    }
    const AtlasRegion region =
        get_frame_region(*list_, state_, appearance.image, appearance.frame_size, appearance.frame);
    const Rect area = get_sprite_area(appearance, region.area.size());
    if (list_->may_be_visible(position, get_extent(area))) {
        list_->add({layer_, state_}, Transform{position, angle + appearance.rotation}(area), region, appearance.tint);
    }
}

void Canvas::image(const Rect& area, Name name, Color tint) const {
    list_->add({layer_, state_}, Transform{{}, 0}(area), get_image_region(*list_, state_, name), tint);
}

void Canvas::image(const Rect& area, Name name, const Rect& source, Color tint) const {
    AtlasRegion region = get_image_region(*list_, state_, name);
    // Texels outside the image belong to other regions, so both rectangles are clipped to the image.
    const Vec2 top_left{std::max(source.x, 0.F), std::max(source.y, 0.F)};
    const Vec2 size =
        Vec2{std::min(source.right(), region.area.width), std::min(source.bottom(), region.area.height)} - top_left;
    if (size.x > 0 && size.y > 0) {
        const Vec2 scale{area.width / source.width, area.height / source.height};
        const Rect destination{(top_left.x - source.x) * scale.x, (top_left.y - source.y) * scale.y, size.x * scale.x,
                               size.y * scale.y};
        region.area = {region.area.x + top_left.x, region.area.y + top_left.y, size.x, size.y};
        list_->add({layer_, state_}, Transform{area.corner(), 0}(destination), region, tint);
    }
}

void Canvas::tile(const Rect& area, Name sheet, Vec2 frame_size, int frame, Color tint) const {
    list_->add({layer_, state_}, Transform{{}, 0}(area), get_frame_region(*list_, state_, sheet, frame_size, frame),
               tint);
}

void Canvas::nine_slice(const Rect& area, Name name, const NineSlice& borders, Color tint) const {
    const AtlasRegion region = get_image_region(*list_, state_, name);
    const auto& [left, top, right, bottom, scale] = borders;
    if (!(left >= 0 && top >= 0 && right >= 0 && bottom >= 0 && left + right < region.area.width &&
          top + bottom < region.area.height && scale > 0)) {
        throw Error{format_text(
            "nine_slice: the image \"{}\" is {}x{}, with borders left {}, top {}, right {}, bottom {} and scale {} "
            "(the borders must be >= 0 and leave a centre, and the scale must be > 0)",
            name.text(), region.area.width, region.area.height, left, top, right, bottom, scale)};
    }
    if (!(area.width > 0 && area.height > 0)) {
        return;
    }
    const auto x = get_slice_edges(area.x, area.width, left * scale, right * scale);
    const auto y = get_slice_edges(area.y, area.height, top * scale, bottom * scale);
    const auto u = get_slice_edges(region.area.x, region.area.width, left, right);
    const auto v = get_slice_edges(region.area.y, region.area.height, top, bottom);
    const auto make_vertex = [&](std::size_t column, std::size_t row) {
        return Vertex{{x[column], y[row]}, tint, {u[column], v[row]}};
    };
    for (std::size_t row = 0; row < 3 && sees(area); ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            list_->add({layer_, state_}, region.page,
                       {make_vertex(column, row), make_vertex(column + 1, row), make_vertex(column + 1, row + 1),
                        make_vertex(column, row + 1)});
        }
    }
}

void Canvas::mesh(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices, Name name) const {
    const std::size_t corner_count = indices.empty() ? vertices.size() : indices.size();
    if (corner_count % 3 != 0) {
        throw Error{format_text("mesh: the number of {} is {} (must be a multiple of 3)",
                                indices.empty() ? "vertices" : "indices", corner_count)};
    }
    // A texture of its own clamps a `uv` outside 0 to 1, which in the atlas would read other images.
    const AtlasRegion region = name.empty() && !list_->has_shader(state_)
                                   ? AtlasRegion{0, {Atlas::white_texel.x, Atlas::white_texel.y, 0, 0}}
                                   : list_->get_texture_cache().get_standalone_image(name);
    const auto get_corner = [&](std::size_t corner) {
        const std::size_t index = indices.empty() ? corner : indices[corner];
        if (index >= vertices.size()) {
            throw Error{
                format_text("mesh: indices[{}] is {}, and there are {} vertices", corner, index, vertices.size())};
        }
        const auto& [position, color, uv] = vertices[index];
        return Vertex{position, color,
                      region.area.corner() + Vec2{uv.x * region.area.width, uv.y * region.area.height}};
    };
    for (std::size_t corner = 0; corner < corner_count; corner += 3) {
        const Vertex last = get_corner(corner + 2);
        const Quad quad{get_corner(corner), get_corner(corner + 1), last, last};
        if (list_->is_visible(std::array{quad[0].position, quad[1].position, last.position})) {
            list_->add({layer_, state_}, region.page, quad);
        }
    }
}

void Canvas::define_image(Name name, Pixels pixels) const {
    list_->get_texture_cache().define_image(name, std::move(pixels));
}

void Canvas::define_sheet(const SpriteSheet& sheet) const {
    list_->get_texture_cache().define_sheet(sheet);
}

bool Canvas::has_image(Name name) const {
    return list_->get_texture_cache().has_image(name);
}

Vec2 Canvas::image_size(Name name) const {
    return list_->get_texture_cache().get_image_size(name);
}

}  // namespace pinwheel
