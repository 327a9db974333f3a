#pragma once

#include <memory>
#include <pinwheel/components/material.hpp>
#include <unordered_map>

namespace pinwheel {

/// The GLSL text of a fragment shader.
struct ShaderSource {
    Name name;
    std::string text;
    std::uint64_t revision = 0;  ///< Unique among the sources of one ShaderCache.
    bool uses_time = false;
    bool uses_real_time = false;
};

/// The byte offset of the first whole `identifier` in `text` from `offset` on, or `npos`.
std::size_t find_identifier(std::string_view text, std::string_view identifier, std::size_t offset = 0);

/// Caches shader sources by name. The renderer compiles them.
class ShaderCache {
public:
    /// Creates or replaces the shader `name`.
    void define_shader(Name name, std::string_view text);
    /// Loads the asset `name` unless that shader is defined. Throws `Error` if it is missing.
    const std::shared_ptr<const ShaderSource>& get_source(Name name);

private:
    std::unordered_map<Name, std::shared_ptr<const ShaderSource>> sources_;
    std::uint64_t last_revision_ = 0;
};

}  // namespace pinwheel
