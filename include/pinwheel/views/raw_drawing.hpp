#pragma once

// For drawing that a Canvas cannot do, such as shaders. A game that uses the target must include and link SFML itself,
// and depends on its version.

#include <functional>
#include <pinwheel/events/paint.hpp>

namespace sf {
class RenderTarget;
}

namespace pinwheel {

/// Posted just before the window displays a frame. It is valid only during the listener call.
struct RawPaint {
    /// Returns the window with the frame rendered on it. Its view is the screen space of `paint.canvas`. Unless it is
    /// called, a frame that equals the previous one is not rendered again.
    std::function<sf::RenderTarget&()> target;
    Snapshot world;
};

}  // namespace pinwheel
