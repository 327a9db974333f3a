#include <pinwheel/core/error.hpp>
#include <pinwheel/graphics/canvas.hpp>
#include "core/format.hpp"
#include "graphics/render_target_queue.hpp"
#include "graphics/texture_cache.hpp"

namespace pinwheel {

Canvas Canvas::material(const Material& appearance) const {
    return {*list_, layer_, list_->derive_with_material(state_, appearance)};
}

Canvas Canvas::clip(const Rect& area) const {
    return {*list_, layer_, list_->derive_with_clip(state_, area)};
}

Canvas Canvas::pane(std::size_t index) const {
    return {*list_, layer_, list_->derive_with_pane(state_, index)};
}

Canvas Canvas::render_target(Name name, Vec2 size, const RenderTargetOptions& options) const {
    if (list_->get_render_targets() == nullptr) {
        throw Error{format_text("cannot draw to the render target \"{}\" from retained geometry", name.text())};
    }
    return Canvas{list_->get_render_targets()->add(name, size, options)};
}

void Canvas::define_shader(Name name, std::string_view source) const {
    list_->get_texture_cache().get_shader_cache().define_shader(name, source);
}

bool Canvas::sees(const Rect& area) const {
    return list_->is_visible(area, state_);
}

}  // namespace pinwheel
