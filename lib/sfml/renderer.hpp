#pragma once

#include <optional>
#include <unordered_map>
#include "sfml/shader_program.hpp"
#include "sfml/texture_store.hpp"

namespace pinwheel {

/// Renders frames with OpenGL, and owns their textures, shader programs and vertex buffers. Destroy it before the
/// window.
class Renderer {
public:
    explicit Renderer(bool is_smooth);

    /// Renders `frame`. Throws `Error` if a texture is too large, or a shader or its uniforms are invalid.
    void draw(sf::RenderWindow& window, const RenderFrame& frame);
    /// Restores the OpenGL state that SFML's own drawing needs, and sets the view to the screen space of `frame`.
    static void prepare_raw_drawing(sf::RenderWindow& window, const RenderFrame& frame);

private:
    struct VertexBuffer {
        explicit VertexBuffer(const RetainedGeometry& retained);

        std::weak_ptr<const RetainedGeometry> geometry;
        gl::Object buffer;
    };

    void bind_output(std::optional<TextureId> output);
    void draw_pass(const RenderFrame& frame, const RenderPass& pass, Vec2 output_size);
    void apply_state(const RenderState& state, const RenderPass& pass, ShaderProgram::Inputs inputs);
    void draw_quads(const RenderPass& pass, const Batch& batch);
    ShaderProgram& get_program(const std::shared_ptr<const ShaderSource>& source);

    TextureStore textures_;
    std::shared_ptr<const ShaderSource> image_shader_;
    std::shared_ptr<const ShaderSource> render_target_shader_;
    std::unordered_map<Name, ShaderProgram> programs_;
    std::unordered_map<std::uint64_t, VertexBuffer> vertex_buffers_;
    std::optional<gl::Object> framebuffer_;
    std::optional<TextureId> bound_output_;
};

}  // namespace pinwheel
