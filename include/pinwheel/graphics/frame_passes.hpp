#pragma once

// A frame is a list of passes: background, scene, lights, post-processing, screen UI, tools.

#include <optional>
#include <pinwheel/components/material.hpp>
#include <pinwheel/graphics/canvas.hpp>

namespace pinwheel {

/// The image name by which a PostProcessPass refers to the background and the scene, as earlier passes left them.
inline constexpr const char* scene_image = "<scene>";

/// The light pass. In each pane, `paint.lights` is drawn over `ambient`, and the result multiplies the picture.
struct LightPass {
    Color ambient = colors::black;
    float scale = 0.5F;         ///< Light map pixels per screen pixel: above 0, at most 1. The map is filtered.
    int layer = Canvas::front;  ///< Layers of `paint.scene` from this one up are not lit.
    bool overbright = false;    ///< Doubles the product, so that 128 changes nothing and 255 doubles the brightness.
};

/// Draws the image `input` over the whole of `output` with `material`.
struct PostProcessPass {
    Material material{.blend = BlendMode::replace};  ///< A uniform may name `scene_image` or an earlier `output`.
    Name input = scene_image;                        ///< Any image or render target. Empty selects opaque white.
    Name output = scene_image;  ///< Any other name is a filtered render target, which is first cleared to black.
    float scale = 1;            ///< The size of such a target relative to `resolution`: above 0, at most 1.
};

/// The optional passes of one frame, which views add during Paint. Each frame starts with none. They do not affect
/// `paint.canvas` from layer 0 up, or `paint.scene` from `Canvas::tools` up.
struct FramePasses {
    Vec2 resolution{};                              ///< The size of the screen in window pixels. Read only.
    std::optional<LightPass> lights{};              ///< Without it, `paint.lights` is not drawn.
    std::vector<PostProcessPass> post_processes{};  ///< They run in order, over the whole screen.
};

}  // namespace pinwheel
