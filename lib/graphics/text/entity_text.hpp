#pragma once

#include <pinwheel/graphics/canvas.hpp>

namespace pinwheel {

/// Draws an entity's `text` on the layer of `canvas`, rotated by `angle` radians. `format` may be null. Ignores
/// `text.layer` and `text.visible`.
void draw_entity_text(const Canvas& canvas, Vec2 position, float angle, const Text& text, const TextFormat* format);

/// An upper bound on the distance from an entity's position to any pixel of its text. It needs no layout.
float get_entity_text_radius(const Text& text, const TextFormat* format);

}  // namespace pinwheel
