#include <pinwheel/core/error.hpp>
#include <pinwheel/state/query.hpp>
#include "core/format.hpp"

namespace pinwheel::detail {

void throw_missing(Entity entity, bool alive, const Type& type) {
    throw Error{format_text("entity {} {} no {}; use find or has where it may be absent", to_string(entity),
                            alive ? "has" : "is not alive, so it has", type.display_name)};
}

void throw_not_single(const Type& type, std::size_t count) {
    throw Error{format_text("single<{}> needs exactly one such entity, and there are {}; use first or each",
                            type.display_name, count)};
}

}  // namespace pinwheel::detail
