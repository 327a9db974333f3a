#pragma once

#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

/// About how much memory a snapshot holds that it does not share with another.
std::size_t count_unshared_bytes(const Snapshot& snapshot, const Snapshot& other);

}  // namespace pinwheel
