#include <unistd.h>
#include <cerrno>
#include <charconv>
#include <pinwheel/core/error.hpp>
#include <vector>
#include "core/format.hpp"
#include "platform/native_file.hpp"
#include "platform/posix/descriptors.hpp"

namespace pinwheel {
namespace {

namespace fs = std::filesystem;

/// `path`, then each symbolic link's target in turn. It stops at the limit at which the kernel reports a loop.
std::vector<fs::path> list_link_chain(const std::string& path) {
    constexpr std::size_t max_link_count = 40;
    std::error_code error;
    std::vector<fs::path> chain{fs::absolute(path, error)};
    while (chain.size() <= max_link_count) {
        const fs::path target = fs::read_symlink(chain.back(), error);
        if (error) {
            break;
        }
        chain.push_back(chain.back().parent_path() / target);
    }
    return chain;
}

}  // namespace

std::optional<int> posix::find_named_descriptor(const std::string& path) {
    for (const fs::path& link : list_link_chain(path)) {
        const fs::path directory = link.parent_path().lexically_normal();
        const std::string name = link.filename().string();
        int descriptor = 0;
        if ((directory == "/dev/fd" || directory == "/proc/self/fd") &&
            std::from_chars(name.data(), name.data() + name.size(), descriptor).ec == std::errc{}) {
            return descriptor;
        }
    }
    return std::nullopt;
}

void posix::throw_errno(std::string_view operation, const std::string& path) {
    throw_file_error(operation, path, std::generic_category().message(errno));
}

void throw_file_error(std::string_view operation, const std::string& path, std::string_view reason) {
    throw Error{format_text("cannot {} {}: {}", operation, path, reason)};
}

fs::path resolve_path(const std::string& path) {
    const fs::path target = list_link_chain(path).back();
    std::error_code error;
    const fs::path directory = fs::canonical(target.parent_path(), error);
    return error ? target : directory / target.filename();
}

bool is_stream(const std::string& path) {
    std::error_code ignored;
    return posix::find_named_descriptor(path) || fs::is_other(path, ignored);
}

bool is_null_device(const std::string& path) {
    return resolve_path(path) == "/dev/null";
}

void check_write_access(const std::string& path) {
    std::error_code ignored;
    if (const std::optional<int> descriptor = posix::find_named_descriptor(path)) {
        if (const int flags = fcntl(*descriptor, F_GETFL); flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
            throw_file_error("write", path, format_text("descriptor {} is closed or read-only", *descriptor));
        }
    } else if (fs::is_block_file(path, ignored) || fs::is_socket(path, ignored)) {
        throw_file_error("write", path, "it is a block device or a socket, not a file or a pipe");
    } else if (fs::is_directory(path, ignored)) {
        errno = EISDIR;
        posix::throw_errno("write", path);
    } else if (access(path.c_str(), W_OK) != 0) {
        posix::throw_errno("write", path);
    }
}

bool is_directory_writable(const fs::path& directory) {
    return access(directory.c_str(), W_OK) == 0;
}

}  // namespace pinwheel
