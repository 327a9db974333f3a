#pragma once

#include <unordered_map>
#include "graphics/render_state.hpp"
#include "sfml/opengl.hpp"

namespace pinwheel {

/// A linked fragment shader, and the types of its uniforms. It needs an active OpenGL context throughout.
class ShaderProgram {
public:
    /// The uniforms that the renderer supplies to a shader that declares them.
    struct Inputs {
        float time = 0;
        float real_time = 0;
        Vec2 resolution{};
        Vec2 image_size{};
        bool premultiplies = false;  ///< Whether the shader's colour is multiplied by its alpha afterwards.
    };

    /// Throws an `Error` that names the shader and the line if `source` does not compile.
    explicit ShaderProgram(std::shared_ptr<const ShaderSource> source);

    /// Activates the program and sets every uniform: from `uniforms`, else from `inputs`, else to its initial value.
    /// The images in `uniforms` take the texture units from 1 up. Throws `Error` if the shader does not declare one of
    /// `uniforms`, or declares it with another type.
    void bind(std::span<const Uniform> uniforms, const Inputs& inputs);

    [[nodiscard]] const ShaderSource& get_source() const { return *source_; }

private:
    struct Variable {
        GLint location = 0;
        GLenum type = 0;
        GLint integer = 0;                // The initial value of an int, a bool or a sampler.
        std::array<GLfloat, 4> floats{};  // The initial value of a float or a vector.

        void upload() const;
    };

    void attach_stage(GLenum stage, const std::string& text) const;
    void find_variables();
    void set_uniform(Name name, const Uniform::Data& value, GLint texture_unit) const;

    std::shared_ptr<const ShaderSource> source_;
    gl::Object program_;
    std::unordered_map<Name, Variable> variables_;
};

}  // namespace pinwheel
