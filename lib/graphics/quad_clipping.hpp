#pragma once

#include "graphics/render_state.hpp"

namespace pinwheel {

/// The fan of a clipped quad, which has up to eight corners.
struct ClippedQuads {
    std::array<Quad, 3> quads{};
    std::size_t count = 0;
};

/// Clips `quad` to `area` by the Sutherland-Hodgman algorithm. Unlike a scissor test, this ends no batch and is right
/// under a rotated camera.
ClippedQuads clip_quad(const Quad& quad, const Rect& area);

}  // namespace pinwheel
