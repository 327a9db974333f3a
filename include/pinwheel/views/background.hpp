#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/core/color.hpp>
#include <pinwheel/core/name.hpp>
#include <pinwheel/core/vec2.hpp>
#include <vector>

namespace pinwheel {

/// The options of a Background.
struct BackgroundOptions {
    Name image{};  ///< An asset such as "hills.png", or a name given to `Canvas::define_image`.
    /// How fast it scrolls with the camera, on each axis: 1 is fixed in the world, and 0 is fixed in the viewport.
    Vec2 parallax{1, 1};
    bool repeat_x = true;  ///< Repeats the image to the left and right.
    bool repeat_y = true;  ///< Repeats the image above and below.
    Vec2 offset{};     ///< The world position of its top left corner while the camera is at the centre of the field.
    Vec2 velocity{};   ///< In world units per tick, so it follows pause and rewind.
    Vec2 scale{1, 1};  ///< World units per image pixel, on each axis; above 0.
    Color tint = colors::white;   ///< Multiplies each pixel.
    int layer = -1000;            ///< Of `paint.scene`. The default is behind the tiles and the entities.
    std::vector<Name> screens{};  ///< The screens on which it is drawn. Empty means all.
};

/// Draws a repeating image with parallax, separately for each pane:
/// `app.attach<pw::Background>(pw::BackgroundOptions{.image = "sky.png", .parallax = {0.2F, 0}})`.
/// On one layer, those that are attached later are in front.
class Background {
public:
    /// Throws `Error` if `options.image` is empty, a number is not finite, or `options.scale` is not above 0. Drawing
    /// throws `Error` if the image cannot be loaded.
    Background(Bus& bus, BackgroundOptions options);

private:
    Subscription paint_subscription_;
};

}  // namespace pinwheel
