#include "sfml/shader_program.hpp"
#include <algorithm>
#include <charconv>
#include <ranges>

namespace pinwheel {
namespace {

constexpr const char* vertex_stage = R"(
varying vec2 uv;
varying vec4 color;
varying vec2 position;
void main() {
    gl_Position = ftransform();
    gl_TexCoord[0] = gl_TextureMatrix[0] * gl_MultiTexCoord0;
    gl_FrontColor = gl_Color;
    uv = gl_TexCoord[0].xy;
    color = gl_Color;
    position = gl_Vertex.xy;
})";

// Multiply and screen blending need premultiplied alpha, which a shader's author should not have to know.
constexpr const char* fragment_epilogue = R"(
uniform bool pinwheel_premultiplies;
void main() {
    pinwheel_main();
    if (pinwheel_premultiplies) {
        gl_FragColor = clamp(gl_FragColor, 0.0, 1.0);
        gl_FragColor.rgb *= gl_FragColor.a;
    }
})";

/// The most images in one material. OpenGL 3.0 has at least 16 texture units, and the drawn image takes one.
constexpr GLint max_image_uniforms = 15;

/// Renames the shader's `main` and appends the epilogue, which leaves line numbers as they are.
std::string wrap_fragment_stage(const ShaderSource& source) {
    std::string text = source.text;
    std::size_t offset = find_identifier(text, "main");
    if (offset == std::string::npos) {
        throw Error{format_text("{}:1: the shader has no function main", source.name.text())};
    }
    for (; offset != std::string::npos; offset = find_identifier(text, "main", offset)) {
        text.insert(offset, "pinwheel_");
    }
    return text.append(fragment_epilogue);
}

/// Formats the first error of a driver's log. Its location is "0:12(5): " from Mesa, "0(12) : " from NVIDIA, and
/// "ERROR: 0:12: " from others. A linker's log has none.
std::string format_shader_error(const ShaderSource& source, std::string_view log) {
    std::string_view message = log.substr(0, log.find('\n'));
    for (const auto part : std::views::split(log, '\n')) {
        if (const std::string_view line{part}; line.contains("error") || line.starts_with("ERROR")) {
            message = line;
            break;
        }
    }
    if (message.starts_with("ERROR: ")) {
        message.remove_prefix(7);
    }
    std::ptrdiff_t line_number = 0;
    if ((!message.starts_with("0:") && !message.starts_with("0(")) ||
        std::from_chars(message.data() + 2, message.data() + message.size(), line_number).ec != std::errc{}) {
        return format_text("{}: {}", source.name.text(), message);
    }
    // An unclosed block is detected only in the epilogue.
    const auto line_count = std::ranges::count(source.text, '\n') + (source.text.ends_with('\n') ? 0 : 1);
    const std::size_t separator = message.find(": ");
    return format_text("{}:{}: {}", source.name.text(), std::min(line_number, line_count),
                       separator == std::string_view::npos ? message : message.substr(separator + 2));
}

std::string_view get_glsl_type_name(GLenum type) {
    switch (type) {
        case GL_FLOAT:
            return "float";
        case GL_INT:
            return "int";
        case gl::boolean:
            return "bool";
        case gl::float_vec2:
            return "vec2";
        case gl::float_vec3:
            return "vec3";
        case gl::float_vec4:
            return "vec4";
        case gl::sampler_2d:
            return "sampler2D";
        default:
            return "an unsupported type";
    }
}

/// The GLSL type of each alternative of `Uniform::Data`.
constexpr std::array<GLenum, std::variant_size_v<Uniform::Data>> uniform_types{
    GL_FLOAT, GL_INT, gl::boolean, gl::float_vec2, gl::float_vec3, gl::float_vec4, gl::float_vec4, gl::sampler_2d};

}  // namespace

ShaderProgram::ShaderProgram(std::shared_ptr<const ShaderSource> source)
    : source_{std::move(source)}, program_{gl::create_program(), [](GLuint name) { gl::delete_program(name); }} {
    attach_stage(gl::vertex_shader, vertex_stage);
    attach_stage(gl::fragment_shader, wrap_fragment_stage(*source_));
    gl::link_program(program_.get_name());
    GLint is_linked = 0;
    gl::get_program_iv(program_.get_name(), gl::link_status, &is_linked);
    if (is_linked == 0) {
        std::array<char, 4096> log{};
        gl::get_program_info_log(program_.get_name(), log.size(), nullptr, log.data());
        throw Error{format_shader_error(*source_, log.data())};
    }
    find_variables();
}

void ShaderProgram::attach_stage(GLenum stage, const std::string& text) const {
    const gl::Object shader{gl::create_shader(stage), [](GLuint name) { gl::delete_shader(name); }};
    const char* const characters = text.c_str();
    gl::shader_source(shader.get_name(), 1, &characters, nullptr);
    gl::compile_shader(shader.get_name());
    GLint is_compiled = 0;
    gl::get_shader_iv(shader.get_name(), gl::compile_status, &is_compiled);
    if (is_compiled == 0) {
        std::array<char, 4096> log{};
        gl::get_shader_info_log(shader.get_name(), log.size(), nullptr, log.data());
        throw Error{format_shader_error(*source_, log.data())};
    }
    gl::attach_shader(program_.get_name(), shader.get_name());
}

void ShaderProgram::find_variables() {
    const GLuint program = program_.get_name();
    GLint uniform_count = 0;
    gl::get_program_iv(program, gl::active_uniforms, &uniform_count);
    for (GLuint index = 0; index < static_cast<GLuint>(uniform_count); ++index) {
        std::array<char, 1024> buffer{};
        GLint element_count = 0;
        GLenum type = 0;
        gl::get_active_uniform(program, index, buffer.size(), nullptr, &element_count, &type, buffer.data());
        const std::string_view first_name{buffer.data()};
        for (GLint element = 0; element < element_count; ++element) {
            const std::string name = first_name.ends_with("[0]")
                                         ? format_text("{}[{}]", first_name.substr(0, first_name.size() - 3), element)
                                         : std::string{first_name};
            Variable variable{gl::get_uniform_location(program, name.c_str()), type};
            if (variable.location < 0) {
                continue;
            }
            if (type == GL_INT || type == gl::boolean) {
                gl::get_uniform_iv(program, variable.location, &variable.integer);
            } else if (std::ranges::contains(uniform_types, type)) {
                gl::get_uniform_fv(program, variable.location, variable.floats.data());
            }
            variables_.emplace(name, variable);
        }
    }
}

void ShaderProgram::bind(std::span<const Uniform> uniforms, const Inputs& inputs) {
    static const std::array<Name, 5> input_names{"time", "real_time", "resolution", "image_size",
                                                 "pinwheel_premultiplies"};
    const std::array<Uniform::Data, 5> input_values{inputs.time, inputs.real_time, inputs.resolution, inputs.image_size,
                                                    inputs.premultiplies};
    gl::use_program(program_.get_name());
    for (const auto& [name, variable] : variables_) {
        if (std::ranges::contains(uniforms, name, &Uniform::name)) {
            continue;
        }
        if (const auto input = std::ranges::find(input_names, name); input != input_names.end()) {
            set_uniform(name, input_values[static_cast<std::size_t>(input - input_names.begin())], 0);
        } else {
            variable.upload();
        }
    }
    GLint texture_unit = 0;
    for (const Uniform& uniform : uniforms) {
        if (std::holds_alternative<Name>(uniform.value) && ++texture_unit > max_image_uniforms) {
            throw Error{format_text("{}: the uniform \"{}\" is image {} of its material (maximum {})",
                                    source_->name.text(), uniform.name.text(), texture_unit, max_image_uniforms)};
        }
        set_uniform(uniform.name, uniform.value, texture_unit);
    }
}

void ShaderProgram::set_uniform(Name name, const Uniform::Data& value, GLint texture_unit) const {
    const auto found = variables_.find(name);
    if (found == variables_.end()) {
        // The compiler removes a uniform that is declared and has no effect, which is no error.
        const std::string_view identifier = std::string_view{name.text()}.substr(0, name.text().find_first_of("[."));
        if (identifier.empty() || find_identifier(source_->text, identifier) == std::string_view::npos) {
            throw Error{format_text("{}: the material sets the uniform \"{}\", which the shader does not declare",
                                    source_->name.text(), name.text())};
        }
        return;
    }
    Variable variable = found->second;
    if (const GLenum type = uniform_types[value.index()];
        type != variable.type && !(std::holds_alternative<Color>(value) && variable.type == gl::float_vec3)) {
        throw Error{format_text("{}: the uniform \"{}\" is declared as {}, but its value is of type {}",
                                source_->name.text(), name.text(), get_glsl_type_name(variable.type),
                                get_glsl_type_name(type))};
    }
    std::visit(
        [&]<class T>(const T& typed) {
            if constexpr (std::is_same_v<T, Name>) {
                variable.integer = texture_unit;
            } else if constexpr (std::is_integral_v<T>) {
                variable.integer = static_cast<GLint>(typed);
            } else if constexpr (std::is_same_v<T, float>) {
                variable.floats = {typed};
            } else if constexpr (std::is_same_v<T, Vec2>) {
                variable.floats = {typed.x, typed.y};
            } else if constexpr (std::is_same_v<T, Color>) {
                std::ranges::transform(std::array{typed.r, typed.g, typed.b, typed.a}, variable.floats.begin(),
                                       [](float channel) { return channel / 255; });
            } else {
                std::ranges::copy(typed, variable.floats.begin());
            }
        },
        value);
    variable.upload();
}

void ShaderProgram::Variable::upload() const {
    switch (type) {
        case GL_FLOAT:
            return gl::uniform_1fv(location, 1, floats.data());
        case gl::float_vec2:
            return gl::uniform_2fv(location, 1, floats.data());
        case gl::float_vec3:
            return gl::uniform_3fv(location, 1, floats.data());
        case gl::float_vec4:
            return gl::uniform_4fv(location, 1, floats.data());
        case GL_INT:
        case gl::boolean:
        case gl::sampler_2d:
            return gl::uniform_1i(location, integer);
        default:
            return;
    }
}

}  // namespace pinwheel
