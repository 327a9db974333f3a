#pragma once

#include "physics/dynamics/step_state.hpp"
#include "physics/tile_edges.hpp"

namespace pinwheel::detail {

/// Speculative contacts stop a body at the speed that it starts a tick with. This also stops one that is struck,
/// dragged or crushed within the tick: the centre of each of its shapes never crosses a static shape or a tile edge.
class TunnellingGuard {
public:
    /// Shortens the solved displacements that would.
    void clamp_displacements(const World& world, StepState& state);

private:
    /// The path of a small circle at the centre of a shape.
    struct CorePath {
        Vec2 start;
        Vec2 translation;
        float radius = 0;
        float shape_bottom = 0;  ///< The largest y of the whole shape at the start.
    };

    void sweep_core(const World& world, StepState& state, std::uint32_t shape, const CorePath& path, Contact& earliest);

    std::vector<ProxyId> proxies_;
    std::vector<TileEdge> tile_edges_;
};

}  // namespace pinwheel::detail
