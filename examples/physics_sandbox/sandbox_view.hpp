#pragma once

#include <pinwheel/pinwheel.hpp>

namespace sandbox {

/// Draws the bodies, ropes and captions of one frame.
void draw_sandbox(const pinwheel::Paint& paint);

}  // namespace sandbox
