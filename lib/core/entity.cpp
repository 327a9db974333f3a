#include <pinwheel/core/entity.hpp>

namespace pinwheel {

std::string to_string(Entity entity) {
    return entity ? std::to_string(entity.slot) + ":" + std::to_string(entity.generation) : "nobody";
}

}  // namespace pinwheel
