#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace pinwheel {

/// What pinwheel throws. The message names the cause and, where there is one, the remedy.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The choices for an error message: sorted and joined by commas, or "none".
std::string list_choices(std::vector<std::string> choices);

}  // namespace pinwheel
