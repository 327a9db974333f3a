#pragma once

// The window draws an entity's Shape, Sprite and Text at its Position, rotated by its Heading. Lower layers are drawn
// first, and within a layer lower slots.

#include <pinwheel/core/color.hpp>
#include <pinwheel/core/vec2.hpp>
#include <pinwheel/reflection/describe.hpp>
#include <string>

namespace pinwheel {

/// An image, or one frame of a sheet. Drawing throws `Error` if `image` cannot be loaded, or if `frame_size` or `frame`
/// is out of range.
struct Sprite {
    Name image{};                ///< An asset such as "ship.png", or a name given to `Canvas::define_image`.
    Vec2 frame_size{};           ///< The size of one frame of a sheet, in pixels. Zero selects the whole image.
    int frame = 0;               ///< From 0, row by row.
    float rotation = 0;          ///< In radians, clockwise. The entity's Heading is added.
    Vec2 scale{1, 1};            ///< World units per image pixel, on each axis.
    bool flip_x = false;         ///< Mirrors horizontally about the pivot.
    bool flip_y = false;         ///< Mirrors vertically about the pivot.
    Vec2 pivot{0.5F, 0.5F};      ///< The point that lies on the position: {0, 0} is top left and {1, 1} bottom right.
    Color tint = colors::white;  ///< Multiplies each pixel.
    int layer = 0;
    bool visible = true;
};
PINWHEEL_DESCRIBE_BUILTIN(Sprite, image, frame_size, frame, rotation, scale, flip_x, flip_y, pivot, tint, layer,
                          visible)

/// A solid-colour shape, centred on the position.
struct Shape {
    /// A triangle points right, which is along the Heading.
    enum class Form : std::uint8_t { box, ellipse, triangle };

    Form form = Form::box;
    Vec2 size{};  ///< Of its bounding box before rotation, in world units.
    Color color = colors::white;
    float thickness = 0;  ///< The width of the outline, which lies inside the edge. 0 fills the shape.
    int layer = 0;
    bool visible = true;

    /// A filled rectangle.
    static constexpr Shape box(Vec2 size, Color color) { return {Form::box, size, color}; }
    /// A filled circle.
    static constexpr Shape circle(float radius, Color color) {
        return {Form::ellipse, {2 * radius, 2 * radius}, color};
    }
    /// A filled triangle. `size.x` is from its base to its tip, and `size.y` is its base.
    static constexpr Shape triangle(Vec2 size, Color color) { return {Form::triangle, size, color}; }

    /// Returns a copy with `thickness` set to `width`.
    [[nodiscard]] constexpr Shape outlined(float width) const { return {form, size, color, width, layer, visible}; }
    /// Returns a copy with `layer` set to `index`.
    [[nodiscard]] constexpr Shape on_layer(int index) const { return {form, size, color, thickness, index, visible}; }
};
PINWHEEL_DESCRIBE_BUILTIN(Shape, form, size, color, thickness, layer, visible)

/// An anchor point of a rectangle, such as the point of a text that lies on its position.
enum class Align : std::uint8_t { top_left, top, top_right, left, centre, right, bottom_left, bottom, bottom_right };

/// The anchor point `align` of `area`.
constexpr Vec2 point_of(const Rect& area, Align align) {
    const int column = static_cast<int>(align) % 3;
    const int row = static_cast<int>(align) / 3;
    return {area.x + area.width * static_cast<float>(column) / 2, area.y + area.height * static_cast<float>(row) / 2};
}

/// UTF-8 text in world space. "\n" starts a line.
struct Text {
    std::string text{};
    float size = 16;  ///< In world units. The built-in font is sharpest at multiples of 8.
    Color color = colors::white;
    Align align = Align::centre;
    Name font{};  ///< The name of a TTF or OTF asset. Empty selects `WindowOptions::font`.
    int layer = 0;
    bool visible = true;
};
PINWHEEL_DESCRIBE_BUILTIN(Text, text, size, color, align, font, layer, visible)

/// Draws the entity in order of its y coordinate, so that what is lower in the world is in front. Within a layer, such
/// entities are in front of those that have no YSort, and equal coordinates are in slot order.
struct YSort {
    float offset = 0;  ///< Added to the y of the Position, in world units, such as the distance to a character's feet.
};
PINWHEEL_DESCRIBE_BUILTIN(YSort, offset)

}  // namespace pinwheel
