#pragma once

// The OpenGL 2.1 and framebuffer object calls of the renderer. They are the same under every version of SFML, which
// has no interface to uniform types or compiler logs, and which would switch contexts for each render target.

#include <SFML/OpenGL.hpp>
#include <SFML/Window/Context.hpp>
#include <cstddef>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

#ifndef APIENTRY
#define APIENTRY
#endif

namespace pinwheel::gl {

/// An OpenGL function that is loaded by its first call, so that a driver needs only what a game uses.
template <class Result, class... Parameters>
class Function {
public:
    constexpr explicit Function(const char* name) : name_{name} {}

    Result operator()(Parameters... arguments) {
        if (pointer_ == nullptr) {
            pointer_ = reinterpret_cast<Pointer>(sf::Context::getFunction(name_));
            if (pointer_ == nullptr) {
                throw Error{format_text("the graphics driver has no {}: this game needs OpenGL 3.0", name_)};
            }
        }
        return pointer_(arguments...);
    }

private:
    using Pointer = Result(APIENTRY*)(Parameters...);

    const char* name_;
    Pointer pointer_ = nullptr;
};

inline Function<void, GLenum> enable{"glEnable"}, disable{"glDisable"}, enable_client_state{"glEnableClientState"},
    matrix_mode{"glMatrixMode"}, active_texture{"glActiveTexture"};
inline Function<void, GLint, GLint, GLsizei, GLsizei> viewport{"glViewport"}, scissor{"glScissor"};
inline Function<void, GLfloat, GLfloat, GLfloat, GLfloat> clear_color{"glClearColor"};
inline Function<void, GLbitfield> clear{"glClear"};
inline Function<void> load_identity{"glLoadIdentity"};
inline Function<void, const GLfloat*> load_matrix{"glLoadMatrixf"};
inline Function<void, GLenum, GLenum, GLenum, GLenum> blend_func_separate{"glBlendFuncSeparate"};
inline Function<void, GLenum> blend_equation{"glBlendEquation"};
inline Function<void, GLint, GLenum, GLsizei, const void*> vertex_pointer{"glVertexPointer"},
    color_pointer{"glColorPointer"}, tex_coord_pointer{"glTexCoordPointer"};
inline Function<void, GLenum, GLint, GLsizei> draw_arrays{"glDrawArrays"};

inline Function<void, GLenum, GLuint> bind_texture{"glBindTexture"}, bind_buffer{"glBindBuffer"},
    bind_framebuffer{"glBindFramebuffer"};
inline Function<void, GLsizei, GLuint*> gen_buffers{"glGenBuffers"}, gen_framebuffers{"glGenFramebuffers"};
inline Function<void, GLsizei, const GLuint*> delete_buffers{"glDeleteBuffers"},
    delete_framebuffers{"glDeleteFramebuffers"};
inline Function<void, GLenum, std::ptrdiff_t, const void*, GLenum> buffer_data{"glBufferData"};
inline Function<void, GLenum, GLenum, GLenum, GLuint, GLint> framebuffer_texture_2d{"glFramebufferTexture2D"};

inline Function<GLuint> create_program{"glCreateProgram"};
inline Function<GLuint, GLenum> create_shader{"glCreateShader"};
inline Function<void, GLuint> compile_shader{"glCompileShader"}, delete_shader{"glDeleteShader"},
    link_program{"glLinkProgram"}, use_program{"glUseProgram"}, delete_program{"glDeleteProgram"};
inline Function<void, GLuint, GLuint> attach_shader{"glAttachShader"};
inline Function<void, GLuint, GLsizei, const char* const*, const GLint*> shader_source{"glShaderSource"};
inline Function<void, GLuint, GLenum, GLint*> get_shader_iv{"glGetShaderiv"}, get_program_iv{"glGetProgramiv"};
inline Function<void, GLuint, GLsizei, GLsizei*, char*> get_shader_info_log{"glGetShaderInfoLog"},
    get_program_info_log{"glGetProgramInfoLog"};
inline Function<void, GLuint, GLuint, GLsizei, GLsizei*, GLint*, GLenum*, char*> get_active_uniform{
    "glGetActiveUniform"};
inline Function<GLint, GLuint, const char*> get_uniform_location{"glGetUniformLocation"};
inline Function<void, GLuint, GLint, GLfloat*> get_uniform_fv{"glGetUniformfv"};
inline Function<void, GLuint, GLint, GLint*> get_uniform_iv{"glGetUniformiv"};
inline Function<void, GLint, GLint> uniform_1i{"glUniform1i"};
inline Function<void, GLint, GLsizei, const GLfloat*> uniform_1fv{"glUniform1fv"}, uniform_2fv{"glUniform2fv"},
    uniform_3fv{"glUniform3fv"}, uniform_4fv{"glUniform4fv"};

// The constants that are newer than OpenGL 1.1, which is all that Windows declares.
inline constexpr GLenum func_add = 0x8006;
inline constexpr GLenum texture_0 = 0x84C0;
inline constexpr GLenum array_buffer = 0x8892;
inline constexpr GLenum static_draw = 0x88E4;
inline constexpr GLenum fragment_shader = 0x8B30;
inline constexpr GLenum vertex_shader = 0x8B31;
inline constexpr GLenum float_vec2 = 0x8B50;
inline constexpr GLenum float_vec3 = 0x8B51;
inline constexpr GLenum float_vec4 = 0x8B52;
inline constexpr GLenum boolean = 0x8B56;
inline constexpr GLenum sampler_2d = 0x8B5E;
inline constexpr GLenum compile_status = 0x8B81;
inline constexpr GLenum link_status = 0x8B82;
inline constexpr GLenum active_uniforms = 0x8B86;
inline constexpr GLenum color_attachment_0 = 0x8CE0;
inline constexpr GLenum framebuffer = 0x8D40;

/// Owns the name of an OpenGL object. A context must be active when it is destroyed.
class Object {
public:
    using Deleter = void (*)(GLuint);

    Object(GLuint name, Deleter deleter) : name_{name}, deleter_{deleter} {}
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() { deleter_(name_); }

    [[nodiscard]] GLuint get_name() const { return name_; }

private:
    GLuint name_;
    Deleter deleter_;
};

}  // namespace pinwheel::gl
