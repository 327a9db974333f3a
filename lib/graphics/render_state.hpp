#pragma once

#include <array>
#include <deque>
#include <memory>
#include <span>
#include "graphics/atlas.hpp"
#include "graphics/shader_cache.hpp"

namespace pinwheel {

/// One element of the vertex array that OpenGL reads.
struct Vertex {
    Vec2 position{};
    Color color{};
    Vec2 texture_coordinates{};  ///< In texels.
};

/// A convex quadrilateral, the only primitive. Software GL fills it faster than two triangles.
using Quad = std::array<Vertex, 4>;

/// A shader with values for its uniforms.
struct ShaderBinding {
    std::shared_ptr<const ShaderSource> source;
    std::vector<Uniform> uniforms;
    std::vector<TextureId> textures;  ///< One for each uniform that names an image, in order.
};

inline constexpr int all_panes = -1;

/// The batch key: consecutive quads with equal states share a draw call.
struct RenderState {
    BlendMode blend = BlendMode::alpha;
    int pane = all_panes;                   ///< The index of the only pane that draws the batch.
    const ShaderBinding* shader = nullptr;  ///< Null multiplies the texture by the vertex colour.
    TextureId texture = 0;

    friend auto operator<=>(const RenderState&, const RenderState&) = default;
};

struct RetainedGeometry;

/// Consecutive quads that one draw call renders.
struct Batch {
    int layer = 0;
    RenderState state{};
    std::size_t first = 0;
    std::size_t count = 0;
    const RetainedGeometry* retained = nullptr;  ///< If set, `first` indexes its quads and not the frame's.
};

/// Immutable geometry that outlives a frame. The renderer uploads it once, to a vertex buffer.
struct RetainedGeometry : std::enable_shared_from_this<RetainedGeometry> {
    std::uint64_t id = 0;  ///< Unique within the process.
    std::vector<Quad> quads;
    std::vector<Batch> batches;
    std::deque<ShaderBinding> shader_bindings;
};

}  // namespace pinwheel
