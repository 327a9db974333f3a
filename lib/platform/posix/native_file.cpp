#include "platform/native_file.hpp"
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <climits>
#include <thread>
#include <utility>
#include "core/format.hpp"
#include "platform/posix/descriptors.hpp"
#include "platform/process.hpp"
#include "platform/signals.hpp"

namespace pinwheel {
namespace {

using posix::apply_lock;
using posix::LockOffset;
using posix::throw_errno;

constexpr mode_t default_file_mode = 0666;

int open_descriptor(const std::filesystem::path& path, int flags) {
    reserve_standard_streams();
    int descriptor = -1;
    do {
        descriptor = open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, default_file_mode);
    } while (descriptor < 0 && errno == EINTR);
    return descriptor;
}

int to_descriptor(std::intptr_t handle) {
    return static_cast<int>(handle);
}

/// Whether `path` is a name of the open file `descriptor`.
bool is_named(int descriptor, const std::filesystem::path& path) {
    struct stat opened{};
    struct stat named{};
    return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

/// All writers of `target` use this one name, which makes it a lock. Its length does not depend on the target's.
std::filesystem::path get_temporary_path(const std::filesystem::path& target) {
    const std::size_t hash = std::hash<std::string>{}(target.filename().string());
    return target.parent_path() / format_text(".pinwheel-{:016x}.tmp", hash);
}

/// Waits for the writer that owns `temporary_path`, and deletes the file if that writer died.
void wait_for_temporary_path(const std::filesystem::path& temporary_path, const std::string& path) {
    const int descriptor = open_descriptor(temporary_path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0 && errno == ENOENT) {
        return;
    }
    if (descriptor < 0) {
        throw_errno("write", path);
    }
    apply_lock(descriptor, F_OFD_SETLKW, F_WRLCK, LockOffset::replacing);
    const bool is_stuck = is_named(descriptor, temporary_path) && unlink(temporary_path.c_str()) != 0;
    close(descriptor);
    if (is_stuck) {
        throw_errno("write", path);
    }
}

/// Creates a file with no name, of which a kill leaves nothing. Returns -1 if the system cannot name one later.
int open_unnamed_file([[maybe_unused]] const std::filesystem::path& directory) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0) {
        return open_descriptor(directory, O_TMPFILE | O_RDWR);
    }
#endif
    return -1;
}

void sync_directory(const std::filesystem::path& directory) {
    // Some file systems cannot sync a directory, and the file is complete either way.
    if (const int descriptor = open_descriptor(directory, O_RDONLY | O_DIRECTORY); descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

void wait_until_writable(int descriptor, const std::string& path) {
    constexpr int timeout_ms = 1000;
    for (pollfd request{descriptor, POLLOUT, 0};;) {
        const int ready_count = poll(&request, 1, timeout_ms);
        if (ready_count > 0 || (ready_count < 0 && errno != EINTR)) {
            return;
        }
        if (ready_count == 0 && get_termination_request() != TerminationRequest::none) {
            throw_file_error("write", path, "interrupted while waiting for its reader");
        }
    }
}

}  // namespace

bool posix::apply_lock(int descriptor, int command, short lock_type, LockOffset offset) {
    struct flock lock{};
    lock.l_type = lock_type;
    lock.l_whence = SEEK_SET;
    lock.l_start = std::to_underlying(offset);
    lock.l_len = 1;
    int result = 0;
    do {
        result = fcntl(descriptor, command, &lock);
    } while (result != 0 && errno == EINTR);
    return result == 0 && (command != F_OFD_GETLK || lock.l_type != F_UNLCK);
}

bool is_file_in_use(const std::filesystem::path& path) {
    const int descriptor = open_descriptor(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0) {
        return false;
    }
    const bool is_locked = apply_lock(descriptor, F_OFD_GETLK, F_WRLCK, LockOffset::in_use);
    close(descriptor);
    return is_locked;
}

NativeFile NativeFile::open_for_reading(const std::string& path) {
    const int descriptor = open_descriptor(path, O_RDONLY);
    if (descriptor < 0) {
        throw_errno("read", path);
    }
    return {descriptor, path};
}

NativeFile NativeFile::open_stream(const std::string& path) {
    // Reopening /dev/stdout would fail for a socket, and would not share the offset of a file.
    const std::optional<int> named = posix::find_named_descriptor(path);
    int descriptor = -1;
    while ((descriptor = named ? fcntl(*named, F_DUPFD_CLOEXEC, 3) : open_descriptor(path, O_WRONLY | O_NONBLOCK)) <
           0) {
        const int open_error = errno;
        if (std::error_code ignored; open_error != ENXIO || !std::filesystem::is_fifo(path, ignored)) {
            throw_file_error("write", path, std::generic_category().message(open_error));
        }
        if (get_termination_request() != TerminationRequest::none) {
            throw_file_error("write", path, "interrupted while waiting for a reader to open the FIFO");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    NativeFile file{descriptor, path};
    file.may_block_ = !file.get_size();
    return file;
}

NativeFile NativeFile::open_truncated(const std::string& path) {
    const int descriptor = open_descriptor(path, O_WRONLY | O_CREAT | O_APPEND);
    if (descriptor < 0) {
        throw_errno("write", path);
    }
    NativeFile file{descriptor, path};
    if (!apply_lock(descriptor, F_OFD_SETLK, F_WRLCK, LockOffset::in_use) && (errno == EAGAIN || errno == EACCES)) {
        throw_file_error("write", path, "it is in use by a running program");
    }
    if (ftruncate(descriptor, 0) != 0) {
        throw_errno("write", path);
    }
    return file;
}

NativeFile NativeFile::create_replacement(const std::string& path) {
    const std::filesystem::path target = resolve_path(path);
    NativeFile file{open_unnamed_file(target.parent_path()), path};
    file.target_path_ = target;
    if (file.handle_ >= 0) {
        apply_lock(to_descriptor(file.handle_), F_OFD_SETLK, F_WRLCK, LockOffset::replacing);
    } else {
        file.lock_path();
    }
    if (struct stat old{}; stat(target.c_str(), &old) == 0) {
        // Only a privileged process can keep another user as the owner.
        std::ignore = fchown(to_descriptor(file.handle_), old.st_uid, old.st_gid);
        fchmod(to_descriptor(file.handle_), old.st_mode & 0777);
    }
    return file;
}

NativeFile::NativeFile(NativeFile&& other) noexcept
    : handle_{std::exchange(other.handle_, -1)},
      path_{std::move(other.path_)},
      target_path_{std::move(other.target_path_)},
      temporary_path_{std::exchange(other.temporary_path_, {})},
      may_block_{other.may_block_} {}

NativeFile::~NativeFile() {
    if (!temporary_path_.empty()) {
        unlink(temporary_path_.c_str());
    }
    if (handle_ >= 0) {
        close(to_descriptor(handle_));
    }
}

std::optional<std::uint64_t> NativeFile::get_size() const {
    struct stat status{};
    if (fstat(to_descriptor(handle_), &status) != 0 || !S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    return static_cast<std::uint64_t>(status.st_size);
}

std::size_t NativeFile::read(std::span<char> buffer) {
    while (true) {
        if (const ssize_t size = ::read(to_descriptor(handle_), buffer.data(), buffer.size()); size >= 0) {
            return static_cast<std::size_t>(size);
        }
        if (errno != EINTR) {
            throw_errno("read", path_);
        }
    }
}

std::string NativeFile::read_at(std::uint64_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    std::size_t filled = 0;
    while (filled < size) {
        const ssize_t count =
            pread(to_descriptor(handle_), bytes.data() + filled, size - filled, static_cast<off_t>(offset + filled));
        if (count > 0) {
            filled += static_cast<std::size_t>(count);
        } else if (count == 0) {
            break;
        } else if (errno != EINTR) {
            throw_errno("read", path_);
        }
    }
    bytes.resize(filled);
    return bytes;
}

void NativeFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        // An inherited descriptor must stay in blocking mode. After poll, a write of PIPE_BUF bytes does not block.
        if (may_block_) {
            wait_until_writable(to_descriptor(handle_), path_);
        }
        const std::string_view block = may_block_ ? bytes.substr(0, PIPE_BUF) : bytes;
        if (const ssize_t size = ::write(to_descriptor(handle_), block.data(), block.size()); size >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(size));
        } else if (errno != EINTR && errno != EAGAIN) {
            throw_errno("write", path_);
        }
    }
}

void NativeFile::mark_in_use() {
    apply_lock(to_descriptor(handle_), F_OFD_SETLK, F_RDLCK, LockOffset::in_use);
}

void NativeFile::lock_path() {
    const std::filesystem::path name = get_temporary_path(target_path_);
    const bool is_unnamed = handle_ >= 0;
    const std::string source = format_text("/proc/self/fd/{}", handle_);
    while (temporary_path_.empty()) {
        if (is_unnamed) {
            if (linkat(AT_FDCWD, source.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) {
                temporary_path_ = name;
                return;
            }
        } else if (const int descriptor = open_descriptor(name, O_RDWR | O_CREAT | O_EXCL); descriptor >= 0) {
            // Until it is locked, another writer may take it for a stale file and delete it.
            apply_lock(descriptor, F_OFD_SETLKW, F_WRLCK, LockOffset::replacing);
            if (is_named(descriptor, name)) {
                handle_ = descriptor;
                temporary_path_ = name;
                return;
            }
            close(descriptor);
            continue;
        }
        if (errno != EEXIST) {
            throw_errno("write", path_);
        }
        wait_for_temporary_path(name, path_);
    }
}

void NativeFile::sync() {
    if (fsync(to_descriptor(handle_)) != 0) {
        throw_errno("write", path_);
    }
}

void NativeFile::publish() {
    lock_path();
    if (rename(temporary_path_.c_str(), target_path_.c_str()) != 0) {
        throw_errno("write", path_);
    }
    temporary_path_.clear();
    apply_lock(to_descriptor(handle_), F_OFD_SETLK, F_UNLCK, LockOffset::replacing);
    sync_directory(target_path_.parent_path());
}

}  // namespace pinwheel
