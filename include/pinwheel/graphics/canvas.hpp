#pragma once

#include <pinwheel/assets/pixels.hpp>
#include <pinwheel/components/material.hpp>
#include <pinwheel/components/render_components.hpp>
#include <pinwheel/graphics/sprite_sheet.hpp>
#include <pinwheel/graphics/text_style.hpp>

namespace pinwheel {

class DrawList;

/// A corner of a triangle of `Canvas::mesh`.
struct MeshVertex {
    Vec2 position{};
    Color color = colors::white;  ///< Multiplies the image, and is interpolated across the triangle.
    Vec2 uv{};                    ///< {0, 0} is the image's top left and {1, 1} its bottom right. Its edges extend.
};

/// The borders of an image that `Canvas::nine_slice` does not stretch, in its pixels.
struct NineSlice {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    float scale = 1;  ///< Canvas units per image pixel in the borders.
};

/// The options of `Canvas::render_target`.
struct RenderTargetOptions {
    Color clear_color = colors::clear;
    bool keep = false;  ///< Draws over the previous contents without clearing. A new or resized target is transparent.
    bool smooth = false;  ///< Uses bilinear filtering when the target is drawn as an image.
};

/// Appends to this frame's draw list. It is a copyable handle that is valid until the frame ends. Lengths are logical
/// pixels on `paint.canvas` and world units on `paint.scene`. Angles are in radians, clockwise from the positive x
/// axis. Geometry that is not visible is culled.
class Canvas {
public:
    /// The initial layer of `paint.canvas` and `paint.scene`, which is in front of the entities.
    static constexpr int front = 1'000'000;
    /// From this layer up, `paint.scene` is neither lit nor post-processed. The built-in tools draw on it.
    static constexpr int tools = 2 * front;

    explicit Canvas(DrawList& list, int layer = front) : list_{&list}, layer_{layer} {}

    /// Returns this canvas on layer `index`: `paint.scene.layer(-1).rect(...)`. Within a layer, later calls are on top,
    /// and entities are on top of those. On `paint.canvas`, negative layers lie behind the whole scene.
    [[nodiscard]] Canvas layer(int index) const { return {*list_, index, state_}; }
    /// Returns this canvas with the blend mode and the shader of `appearance`. Throws `Error` if the shader or an
    /// image among its uniforms cannot be loaded.
    [[nodiscard]] Canvas material(const Material& appearance) const;
    /// Returns this canvas clipped to `area`, within any earlier clip rectangle.
    [[nodiscard]] Canvas clip(const Rect& area) const;
    /// Returns this canvas restricted to `paint.panes[index]`. Throws `Error` if there is no such pane.
    [[nodiscard]] Canvas pane(std::size_t index) const;
    /// Returns a canvas that draws to the off-screen image `name`, in its pixels. `size` is rounded up. Targets are
    /// drawn in the order of these calls, before the scene, and keep their contents in a frame that has no call.
    /// Throws `Error` unless `size` is above 0 and at most `Pixels::max_side`.
    [[nodiscard]] Canvas render_target(Name name, Vec2 size, const RenderTargetOptions& options = {}) const;

    /// Fills `area`.
    void rect(const Rect& area, Color color) const;
    /// Fills `area` with a vertical gradient from `top` to `bottom`.
    void gradient(const Rect& area, Color top, Color bottom) const;
    /// Strokes `area` inside its edge. A positive `thickness` is at least one screen pixel.
    void outline(const Rect& area, Color color, float thickness = 1) const;
    /// Fills a circle. Draws nothing unless `radius` is above 0.
    void circle(Vec2 centre, float radius, Color color) const;
    /// Strokes a circle inside `radius`.
    void ring(Vec2 centre, float radius, Color color, float thickness = 1) const;
    /// Strokes the part of a ring between the angles `from` and `to`: 0 is right and pi / 2 is down.
    void arc(Vec2 centre, float radius, float from, float to, Color color, float thickness = 1) const;
    /// Draws a segment with square ends. A `thickness` below one screen pixel reduces its opacity.
    void line(Vec2 from, Vec2 to, Color color, float thickness = 1) const;
    /// Fills a simple polygon of either winding, or strokes it inside its edge if `thickness` is above 0. Draws nothing
    /// with fewer than three `corners`.
    void polygon(std::span<const Vec2> corners, Color color, float thickness = 0) const;
    void polygon(std::initializer_list<Vec2> corners, Color color, float thickness = 0) const;
    /// Draws a Shape centred on `position` and rotated by `angle`. Ignores `appearance.layer`.
    void shape(Vec2 position, const Shape& appearance, float angle = 0) const;

    /// Draws a Sprite with its pivot on `position`, rotated by `angle` plus its own rotation. Ignores
    /// `appearance.layer`. Throws `Error` if the image cannot be loaded, or its `frame` or `frame_size` is out of
    /// range.
    void sprite(Vec2 position, const Sprite& appearance, float angle = 0) const;
    /// Stretches the image `name` over `area`, multiplied by `tint`. Throws `Error` if it cannot be loaded.
    void image(const Rect& area, Name name, Color tint = colors::white) const;
    /// As above, for the rectangle `source` of the image, in its pixels. What lies outside the image is not drawn.
    void image(const Rect& area, Name name, const Rect& source, Color tint = colors::white) const;
    /// Stretches one frame of `sheet` over `area`. Frames count from 0, row by row; `frame_size` is in pixels. Areas
    /// that share an edge show no seam at any zoom. Throws as `sprite` does.
    void tile(const Rect& area, Name sheet, Vec2 frame_size, int frame, Color tint = colors::white) const;
    /// Stretches the centre and the edges of the image `name` over `area`, and keeps the size of its corners unless
    /// `area` is too small for them. Throws `Error` if `borders` are negative or leave no centre.
    void nine_slice(const Rect& area, Name name, const NineSlice& borders, Color tint = colors::white) const;
    /// Draws one triangle for every three `indices` into `vertices`, or for every three `vertices` if there are no
    /// indices. The image `name` is optional. Throws `Error` if an index is out of range or a triangle is incomplete.
    void mesh(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices = {}, Name name = {}) const;

    /// Draws UTF-8 `content`, in which "\n" starts a line. Throws `Error` if `style.font` cannot be loaded.
    void text(Vec2 position, std::string_view content, const TextStyle& style = {}) const;
    /// As above, with the byte ranges in `spans` in their own colours. The alpha of `style.color` multiplies theirs.
    void text(Vec2 position, std::string_view content, const TextStyle& style, std::span<const TextSpan> spans) const;
    void text(Vec2 position, std::string_view content, const TextStyle& style,
              std::initializer_list<TextSpan> spans) const;
    /// The width and height of `content` as `text` would lay it out, before rotation.
    [[nodiscard]] Vec2 measure(std::string_view content, const TextStyle& style = {}) const;

    /// Creates or replaces the image `name`, for both canvases and for Sprites, from this frame on. Throws `Error` if
    /// `pixels` is empty.
    void define_image(Name name, Pixels pixels) const;
    /// Sets the layout of `sheet.image` for Sprites and tiles. Drawing a frame throws `Error` if it does not fit.
    void define_sheet(const SpriteSheet& sheet) const;
    /// Creates or replaces the fragment shader `name`. An unchanged `source` is not compiled again.
    void define_shader(Name name, std::string_view source) const;
    /// Whether the image `name` has been defined or loaded. It does not load an asset.
    [[nodiscard]] bool has_image(Name name) const;
    /// The size of the image `name` in pixels. Loads it if necessary, and throws `Error` if that fails.
    [[nodiscard]] Vec2 image_size(Name name) const;

    /// Whether any part of `area` is visible in this frame.
    [[nodiscard]] bool sees(const Rect& area) const;

    /// For the library's own views.
    [[nodiscard]] DrawList& get_draw_list() const { return *list_; }

private:
    Canvas(DrawList& list, int layer, std::uint32_t state) : list_{&list}, layer_{layer}, state_{state} {}

    DrawList* list_;
    int layer_;
    std::uint32_t state_ = 0;  // The index of the material, clip rectangle and pane in `list_`.
};

}  // namespace pinwheel
