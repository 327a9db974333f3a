#pragma once

#include <unordered_map>
#include "sfml/compatibility.hpp"
#include "views/render_frame.hpp"

namespace pinwheel {

/// Owns the OpenGL textures of the atlas pages, the standalone images and the render targets.
class TextureStore {
public:
    struct Entry {
        sf::Texture texture;
        Vec2 size;
        bool is_render_target = false;
    };

    /// `is_smooth` selects bilinear filtering for all but render targets.
    explicit TextureStore(bool is_smooth) : is_smooth_{is_smooth} {}

    /// Applies the uploads and definitions of `frame`. Throws `Error` if a texture exceeds the graphics card's limit.
    void update(const RenderFrame& frame);
    [[nodiscard]] const Entry& get_entry(TextureId id) const { return entries_.at(id); }

private:
    static void allocate(Entry& entry, int width, int height, bool is_smooth, std::string_view description);
    void upload(Entry& entry, const Pixels& pixels, int x, int y) const;

    bool is_smooth_;
    std::unordered_map<TextureId, Entry> entries_;
};

}  // namespace pinwheel
