#pragma once

#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

/// Writes `world.json()` to `path` in blocks, since the text is several times the size of the world.
void write_dump(const std::string& path, const Snapshot& world);

}  // namespace pinwheel
