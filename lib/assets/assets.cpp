#include "assets/assets.hpp"
#include <filesystem>
#include <map>
#include <mutex>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/output_file.hpp"
#include "platform/process.hpp"

namespace pinwheel {
namespace {

constexpr std::size_t max_asset_bytes = std::size_t{1} << 30;

struct AssetStore {
    std::mutex mutex;
    std::map<std::string, std::string_view, std::less<>> embedded;
    std::map<std::string, std::string, std::less<>> cached_files;
};

// Never destroyed: music may still be streaming from it while the process ends.
AssetStore& get_asset_store() {
    static AssetStore& store = *new AssetStore;
    return store;
}

/// Reads an asset that is not embedded, and protects its file from this process's outputs.
std::string read_asset_file(std::string_view name, const AssetStore& store, std::size_t limit) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::path executable_relative_path = get_executable_path().parent_path() / "assets" / name;
    const fs::path working_directory_path = fs::absolute(name, ignored);
    for (const fs::path& path : {executable_relative_path, working_directory_path}) {
        if (fs::exists(path, ignored) && !fs::is_directory(path, ignored)) {
            register_input(path.string());
            return read_file(path.string(), limit);
        }
    }
    std::vector<std::string> names;
    for (const auto& entry : store.embedded) {
        names.push_back(entry.first);
    }
    throw Error{format_text(R"(cannot find "{}"; looked at {}, at {} and among the built-in assets: {})", name,
                            executable_relative_path.string(), working_directory_path.string(), list_choices(names))};
}

}  // namespace

void embed_asset(std::string_view name, std::string_view bytes) {
    const std::lock_guard lock{get_asset_store().mutex};
    get_asset_store().embedded.insert_or_assign(std::string{name}, bytes);
}

std::string_view asset(std::string_view name) {
    AssetStore& store = get_asset_store();
    const std::lock_guard lock{store.mutex};
    if (const auto found = store.embedded.find(name); found != store.embedded.end()) {
        return found->second;
    }
    if (const auto found = store.cached_files.find(name); found != store.cached_files.end()) {
        return found->second;
    }
    return store.cached_files.emplace(name, read_asset_file(name, store, max_asset_bytes)).first->second;
}

std::string read_asset(std::string_view name, std::size_t limit) {
    AssetStore& store = get_asset_store();
    const std::lock_guard lock{store.mutex};
    const auto found = store.embedded.find(name);
    return found != store.embedded.end() ? std::string{found->second} : read_asset_file(name, store, limit);
}

}  // namespace pinwheel
