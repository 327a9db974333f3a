#include "sfml/renderer.hpp"
#include <cmath>

namespace pinwheel {
namespace {

// If one quad crosses the viewport's edge, software GL draws a thousand adjacent ones at half the speed. So the
// viewport is extended by this many pixels on each side, and the scissor test clips instead.
constexpr int guard_band = 256;
// A larger viewport with its guard band could exceed the graphics card's limit.
constexpr int max_guarded_side = 7680;

// These replace the fixed-function pipeline where blending needs premultiplied alpha.
constexpr const char* image_shader_text = R"(
uniform sampler2D image;
varying vec2 uv;
varying vec4 color;
void main() {
    vec4 straight = texture2D(image, uv) * color;
    gl_FragColor = vec4(straight.rgb * straight.a, straight.a);
})";
constexpr const char* render_target_shader_text = R"(
uniform sampler2D image;
varying vec2 uv;
varying vec4 color;
void main() {
    gl_FragColor = texture2D(image, uv) * vec4(color.rgb * color.a, color.a);
})";

GLuint generate_object(gl::Function<void, GLsizei, GLuint*>& generate) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

/// Sets all the state that the renderer relies on and SFML's own drawing may have changed.
void reset_pipeline() {
    gl::enable(GL_TEXTURE_2D);
    gl::disable(GL_STENCIL_TEST);
    gl::blend_equation(gl::func_add);
    for (const GLenum array : std::array<GLenum, 3>{GL_VERTEX_ARRAY, GL_COLOR_ARRAY, GL_TEXTURE_COORD_ARRAY}) {
        gl::enable_client_state(array);
    }
    gl::matrix_mode(GL_MODELVIEW);
    gl::load_identity();
}

void clear_output(Color color) {
    const float alpha = static_cast<float>(color.a) / 255;
    const auto premultiply = [&](float channel) { return channel / 255 * alpha; };
    gl::clear_color(premultiply(color.r), premultiply(color.g), premultiply(color.b), alpha);
    gl::clear(GL_COLOR_BUFFER_BIT);
}

// OpenGL counts rows from the bottom. A render target is drawn upside down, so that its first row is its top, as in
// every other texture.
void set_view(const RenderPass& pass, Vec2 output_size) {
    const IntRect& target = pass.target;
    const int y = pass.output ? target.y : static_cast<int>(output_size.y) - target.y - target.height;
    const int margin = std::max(target.width, target.height) <= max_guarded_side ? guard_band : 0;
    const IntRect viewport{target.x - margin, y - margin, target.width + 2 * margin, target.height + 2 * margin};
    gl::enable(GL_SCISSOR_TEST);
    gl::scissor(target.x, y, target.width, target.height);
    gl::viewport(viewport.x, viewport.y, viewport.width, viewport.height);

    const float scale_x = 2 / (pass.source.width * viewport.to_rect().width / target.to_rect().width);
    const float scale_y =
        (pass.output ? 2.F : -2.F) / (pass.source.height * viewport.to_rect().height / target.to_rect().height);
    const Vec2 x_axis = Vec2{std::cos(pass.rotation), std::sin(pass.rotation)} * scale_x;
    const Vec2 y_axis = Vec2{-std::sin(pass.rotation), std::cos(pass.rotation)} * scale_y;
    const Vec2 offset{-dot(x_axis, pass.source.centre()), -dot(y_axis, pass.source.centre())};
    const std::array<GLfloat, 16> projection{x_axis.x, y_axis.x, 0, 0, x_axis.y, y_axis.y, 0, 0,
                                             0,        0,        1, 0, offset.x, offset.y, 0, 1};
    gl::matrix_mode(GL_PROJECTION);
    gl::load_matrix(projection.data());
}

/// Multiply and screen need `is_premultiplied`. In every mode the output's alpha is premultiplied.
void set_blend_mode(BlendMode mode, bool is_premultiplied, bool is_overbright) {
    const GLenum source_factor = is_premultiplied ? GL_ONE : GL_SRC_ALPHA;
    gl::enable(GL_BLEND);
    switch (mode) {
        case BlendMode::alpha:
            return gl::blend_func_separate(source_factor, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        case BlendMode::add:
            return gl::blend_func_separate(source_factor, GL_ONE, GL_ZERO, GL_ONE);
        case BlendMode::multiply:
            return gl::blend_func_separate(GL_DST_COLOR, is_overbright ? GL_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO,
                                           GL_ONE);
        case BlendMode::screen:
            return gl::blend_func_separate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE);
        case BlendMode::replace:
            return gl::disable(GL_BLEND);
    }
}

/// `address` is that of the first vertex in memory, or its offset in the bound vertex buffer.
void set_vertex_arrays(std::uintptr_t address) {
    const auto get_pointer = [&](std::size_t offset) { return reinterpret_cast<const void*>(address + offset); };
    gl::vertex_pointer(2, GL_FLOAT, sizeof(Vertex), get_pointer(offsetof(Vertex, position)));
    gl::color_pointer(4, GL_UNSIGNED_BYTE, sizeof(Vertex), get_pointer(offsetof(Vertex, color)));
    gl::tex_coord_pointer(2, GL_FLOAT, sizeof(Vertex), get_pointer(offsetof(Vertex, texture_coordinates)));
}

}  // namespace

Renderer::VertexBuffer::VertexBuffer(const RetainedGeometry& retained)
    : geometry{retained.weak_from_this()},
      buffer{generate_object(gl::gen_buffers), [](GLuint name) { gl::delete_buffers(1, &name); }} {
    gl::bind_buffer(gl::array_buffer, buffer.get_name());
    gl::buffer_data(gl::array_buffer, static_cast<std::ptrdiff_t>(std::span{retained.quads}.size_bytes()),
                    retained.quads.data(), gl::static_draw);
}

Renderer::Renderer(bool is_smooth)
    : textures_{is_smooth},
      image_shader_{std::make_shared<ShaderSource>("<image shader>", image_shader_text)},
      render_target_shader_{std::make_shared<ShaderSource>("<render target shader>", render_target_shader_text)} {}

void Renderer::draw(sf::RenderWindow& window, const RenderFrame& frame) {
    if (!window.setActive(true)) {
        throw Error{"cannot draw: the window's OpenGL context could not be activated"};
    }
    textures_.update(frame);
    std::erase_if(vertex_buffers_, [](const auto& entry) { return entry.second.geometry.expired(); });
    reset_pipeline();
    gl::disable(GL_SCISSOR_TEST);
    for (const TextureDefinition& definition : frame.definitions) {
        if (textures_.get_entry(definition.id).is_render_target) {
            bind_output(definition.id);
            clear_output(colors::clear);
        }
    }
    bind_output(std::nullopt);
    clear_output(colors::black);
    const sf::Vector2f window_size{window.getSize()};
    for (const RenderPass& pass : frame.passes) {
        if (pass.clear_color || !pass.batches.empty()) {
            draw_pass(frame, pass,
                      pass.output ? textures_.get_entry(*pass.output).size : Vec2{window_size.x, window_size.y});
        }
    }
    bind_output(std::nullopt);
    framebuffer_.reset();  // Contexts do not share it, and a switch to full screen replaces the context.
    gl::disable(GL_SCISSOR_TEST);
}

void Renderer::prepare_raw_drawing(sf::RenderWindow& window, const RenderFrame& frame) {
    const RenderPass& pass = frame.passes.back();
    const Rect target = pass.target.to_rect();
    const sf::Vector2f size{window.getSize()};
    sf::View view{{pass.source.centre().x, pass.source.centre().y}, {pass.source.width, pass.source.height}};
    view.setViewport({{target.x / size.x, target.y / size.y}, {target.width / size.x, target.height / size.y}});
    window.resetGLStates();
    window.setView(view);
}

void Renderer::bind_output(std::optional<TextureId> output) {
    if (std::exchange(bound_output_, output) == output) {
        return;
    }
    if (!output) {
        return gl::bind_framebuffer(gl::framebuffer, 0);
    }
    if (!framebuffer_) {
        framebuffer_.emplace(generate_object(gl::gen_framebuffers),
                             [](GLuint name) { gl::delete_framebuffers(1, &name); });
    }
    gl::bind_framebuffer(gl::framebuffer, framebuffer_->get_name());
    gl::framebuffer_texture_2d(gl::framebuffer, gl::color_attachment_0, GL_TEXTURE_2D,
                               textures_.get_entry(*output).texture.getNativeHandle(), 0);
}

void Renderer::draw_pass(const RenderFrame& frame, const RenderPass& pass, Vec2 output_size) {
    bind_output(pass.output);
    set_view(pass, output_size);
    if (pass.clear_color) {
        // The scissor test clips this, and in software it is far cheaper than a blended quad.
        clear_output(*pass.clear_color);
    }
    // On the window, the resolution is that of the screen, which the last pass covers.
    const Vec2 resolution = pass.output ? output_size : frame.passes.back().target.to_rect().size();
    const RenderState* current_state = nullptr;
    for (const Batch& batch : pass.batches) {
        if (!pass.includes(batch)) {
            continue;
        }
        if (current_state == nullptr || *current_state != batch.state) {
            apply_state(batch.state, pass, {frame.time, frame.real_time, resolution});
            current_state = &batch.state;
        }
        draw_quads(pass, batch);
    }
}

void Renderer::apply_state(const RenderState& state, const RenderPass& pass, ShaderProgram::Inputs inputs) {
    const TextureStore::Entry& image = textures_.get_entry(state.texture);
    bool is_premultiplied = state.blend == BlendMode::multiply || state.blend == BlendMode::screen;
    if (state.shader != nullptr) {
        inputs.image_size = image.size;
        inputs.premultiplies = is_premultiplied;
        get_program(state.shader->source).bind(state.shader->uniforms, inputs);
        GLenum texture_unit = gl::texture_0;
        for (const TextureId texture : state.shader->textures) {
            gl::active_texture(++texture_unit);
            gl::bind_texture(GL_TEXTURE_2D, textures_.get_entry(texture).texture.getNativeHandle());
        }
        gl::active_texture(gl::texture_0);
    } else if (is_premultiplied || image.is_render_target || state.blend == BlendMode::replace) {
        is_premultiplied = true;
        get_program(image.is_render_target ? render_target_shader_ : image_shader_).bind({}, inputs);
    } else if (!programs_.empty()) {
        gl::use_program(0);
    }
    set_blend_mode(state.blend, is_premultiplied, pass.is_overbright);
    gl::bind_texture(GL_TEXTURE_2D, image.texture.getNativeHandle());
    const std::array<GLfloat, 16> texels_to_uv{
        1 / image.size.x, 0, 0, 0, 0, 1 / image.size.y, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    gl::matrix_mode(GL_TEXTURE);
    gl::load_matrix(texels_to_uv.data());
}

void Renderer::draw_quads(const RenderPass& pass, const Batch& batch) {
    const auto vertex_count = static_cast<GLsizei>(4 * batch.count);
    if (batch.retained == nullptr) {
        set_vertex_arrays(reinterpret_cast<std::uintptr_t>(pass.get_quads(batch).data()));
        return gl::draw_arrays(GL_QUADS, 0, vertex_count);
    }
    const VertexBuffer& vertices = vertex_buffers_.try_emplace(batch.retained->id, *batch.retained).first->second;
    gl::bind_buffer(gl::array_buffer, vertices.buffer.get_name());
    set_vertex_arrays(0);
    gl::draw_arrays(GL_QUADS, static_cast<GLint>(4 * batch.first), vertex_count);
    gl::bind_buffer(gl::array_buffer, 0);
}

ShaderProgram& Renderer::get_program(const std::shared_ptr<const ShaderSource>& source) {
    if (const auto found = programs_.find(source->name);
        found != programs_.end() && &found->second.get_source() != source.get()) {
        programs_.erase(found);
    }
    return programs_.try_emplace(source->name, source).first->second;
}

}  // namespace pinwheel
