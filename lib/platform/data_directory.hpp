#pragma once

#include <string>

namespace pinwheel {

/// The directory for the current user's files of the game `game_name`. It may not exist yet.
/// On POSIX it is under $XDG_DATA_HOME or ~/.local/share. Throws `Error` if neither is known.
std::string get_data_directory(const std::string& game_name);

/// As `get_data_directory`, and creates each missing directory, accessible only to the user.
std::string create_data_directory(const std::string& game_name);

}  // namespace pinwheel
