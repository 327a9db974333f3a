#include "graphics/shader_cache.hpp"
#include <cctype>
#include <pinwheel/assets/assets.hpp>

namespace pinwheel {

std::size_t find_identifier(std::string_view text, std::string_view identifier, std::size_t offset) {
    const auto is_identifier_character = [&](std::size_t index) {
        return index < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[index])) != 0 || text[index] == '_');
    };
    std::size_t start = text.find(identifier, offset);
    while (start != std::string_view::npos &&
           ((start > 0 && is_identifier_character(start - 1)) || is_identifier_character(start + identifier.size()))) {
        start = text.find(identifier, start + 1);
    }
    return start;
}

void ShaderCache::define_shader(Name name, std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) {  // GLSL has no byte order mark.
        text.remove_prefix(3);
    }
    std::shared_ptr<const ShaderSource>& source = sources_[name];
    if (!source || source->text != text) {
        source = std::make_shared<ShaderSource>(name, std::string{text}, ++last_revision_,
                                                find_identifier(text, "time") != std::string_view::npos,
                                                find_identifier(text, "real_time") != std::string_view::npos);
    }
}

const std::shared_ptr<const ShaderSource>& ShaderCache::get_source(Name name) {
    if (!sources_.contains(name)) {
        define_shader(name, asset(name.text()));
    }
    return sources_.at(name);
}

}  // namespace pinwheel
