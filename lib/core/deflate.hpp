#pragma once

#include <string>
#include <string_view>

namespace pinwheel {

/// A zlib stream. Level 1 is the quickest, and 9 the smallest.
std::string deflated(std::string_view bytes, int level);

}  // namespace pinwheel
