#pragma once

#include <string_view>

namespace pinwheel {

/// Returns the bytes of an image, sound or font, which stay valid until the process ends. `name` is its path in the
/// game's ASSETS directory. An asset that is not embedded is searched for in `assets/` beside the executable, then from
/// the current directory. Throws an `Error` that lists those paths if it is missing. Any thread may call it.
std::string_view asset(std::string_view name);

/// Registers an embedded asset. `pinwheel_add_game` calls it. `bytes` must stay valid until the process ends.
void embed_asset(std::string_view name, std::string_view bytes);

}  // namespace pinwheel
