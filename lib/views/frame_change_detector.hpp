#pragma once

#include "views/render_frame.hpp"

namespace pinwheel {

/// Detects frames that equal the previous one, so that a static screen is not rendered again.
class FrameChangeDetector {
public:
    /// Whether rendering `frame` can be skipped. Returns false four times a second, as the window may have been
    /// obscured.
    bool is_redundant(const RenderFrame& frame);
    /// Makes the next frame count as changed.
    void invalidate() { last_hashes_.clear(); }

private:
    std::vector<std::uint64_t> last_hashes_;
    float seconds_since_draw_ = 0;
};

}  // namespace pinwheel
