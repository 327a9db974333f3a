#include <stb_image.h>
#include <algorithm>
#include <memory>
#include <pinwheel/assets/assets.hpp>
#include <pinwheel/assets/pixels.hpp>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel {

Pixels Pixels::load(std::string_view asset_name) {
    const std::string_view bytes = asset(asset_name);
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) != 0 && std::max(width, height) > max_side) {
        throw Error{format_text(R"(cannot read the image "{}": it is {}x{}, which is more than {} pixels on a side)",
                                asset_name, width, height, max_side)};
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded{
        stbi_load_from_memory(data, size, &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free};
    if (!decoded) {
        throw Error{format_text(R"(cannot read the image "{}": it is damaged, or is not a PNG, JPEG, BMP or TGA file)",
                                asset_name)};
    }
    Pixels pixels{width, height};
    std::copy_n(decoded.get(), pixels.all().size_bytes(), reinterpret_cast<stbi_uc*>(pixels.all().data()));
    return pixels;
}

}  // namespace pinwheel
