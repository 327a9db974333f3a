#include "core/deflate.hpp"
#include <zlib.h>
#include <new>

namespace pinwheel {

std::string deflated(std::string_view bytes, int level) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                  bytes.size(), level) != Z_OK) {
        throw std::bad_alloc{};
    }
    packed.resize(size);
    return packed;
}

}  // namespace pinwheel
