#pragma once

#include <filesystem>
#include <string>

namespace pinwheel {

long get_process_id();

/// The path of the running program, or an empty path if it is unknown.
std::filesystem::path get_executable_path();

/// Occupies each of standard input, output and error that is closed, so that no file that is opened later receives
/// what is printed. Reads and writes of such a stream still fail.
void reserve_standard_streams();

/// Returns `argument` as one word of a command for this system's shell.
std::string quote_shell_argument(const std::string& argument);

}  // namespace pinwheel
