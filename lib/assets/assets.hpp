#pragma once

#include <pinwheel/assets/assets.hpp>
#include <string>

namespace pinwheel {

/// As `asset`, but it does not cache a file. Throws `Error` if the file has more than `limit` bytes.
std::string read_asset(std::string_view name, std::size_t limit);

}  // namespace pinwheel
