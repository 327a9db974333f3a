#include "platform/data_directory.hpp"
#include <sys/stat.h>
#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <pinwheel/core/error.hpp>
#include "platform/native_file.hpp"

namespace pinwheel {
namespace {

std::filesystem::path get_path_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::filesystem::path get_data_home() {
    // The XDG specification says to ignore a relative path.
    if (auto data_home = get_path_variable("XDG_DATA_HOME"); data_home.is_absolute()) {
        return data_home;
    }
    if (const auto home = get_path_variable("HOME"); !home.empty()) {
        return home / ".local" / "share";
    }
    throw Error{"cannot find the user's data directory: set HOME or XDG_DATA_HOME"};
}

}  // namespace

std::string get_data_directory(const std::string& game_name) {
    // A game's name is a title, which must become one path component.
    std::string name = game_name;
    std::ranges::replace(name, '/', '_');
    if (name.empty() || name.front() == '.') {
        name.insert(name.begin(), '_');
    }
    return (get_data_home() / name).string();
}

std::string create_data_directory(const std::string& game_name) {
    constexpr mode_t xdg_directory_mode = 0700;
    std::string directory = get_data_directory(game_name);
    std::filesystem::path prefix;
    for (const std::filesystem::path& component : std::filesystem::path{directory}) {
        prefix /= component;
        const int error = mkdir(prefix.c_str(), xdg_directory_mode) == 0 ? 0 : errno;
        if (std::error_code ignored; error != 0 && !std::filesystem::is_directory(prefix, ignored)) {
            throw_file_error("create", directory, std::generic_category().message(error == EEXIST ? ENOTDIR : error));
        }
    }
    return directory;
}

}  // namespace pinwheel
