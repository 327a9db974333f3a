#pragma once

#include <pinwheel/state/snapshot.hpp>
#include <string>
#include <vector>

namespace pinwheel {

/// Describes each change to the types in `world` that can alter its hash, such as "the field Frog.y was added", since
/// the save that `loaded` was decoded from was written. Returns none if `loaded` was not decoded from a save.
std::vector<std::string> list_schema_changes(const Snapshot& loaded, const Snapshot& world);

}  // namespace pinwheel
