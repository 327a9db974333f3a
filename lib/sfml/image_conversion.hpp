#pragma once

#include <SFML/Graphics/Image.hpp>
#include <algorithm>
#include <pinwheel/assets/pixels.hpp>

namespace pinwheel {

/// Returns a copy of `image`.
inline Pixels convert_to_pixels(const sf::Image& image) {
    Pixels pixels{static_cast<int>(image.getSize().x), static_cast<int>(image.getSize().y)};
    std::copy_n(image.getPixelsPtr(), pixels.all().size_bytes(), reinterpret_cast<std::uint8_t*>(pixels.all().data()));
    return pixels;
}

}  // namespace pinwheel
