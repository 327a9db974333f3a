#pragma once

#include <string>

namespace pinwheel {

/// Returns a string that identifies the current user account on this machine, and is the same in every run.
/// It contains the machine id and the host name, so hash it before sending it anywhere.
std::string get_user_identity();

}  // namespace pinwheel
