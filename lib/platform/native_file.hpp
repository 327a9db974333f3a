#pragma once

// The operating system's file primitives. Each operating system has its own implementation.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace pinwheel {

/// Throws an `Error` such as "cannot write PATH: Permission denied". `operation` is the verb.
[[noreturn]] void throw_file_error(std::string_view operation, const std::string& path, std::string_view reason);

/// Follows symbolic links, dangling ones included, and returns the absolute path of the file that `path` names.
std::filesystem::path resolve_path(const std::string& path);

/// Whether `path` is a pipe, a device or an open descriptor such as /dev/stdout. A stream is never replaced.
bool is_stream(const std::string& path);

/// Whether `path` is the device that discards all output.
bool is_null_device(const std::string& path);

/// Throws `Error` if the existing file or stream at `path` cannot be written.
void check_write_access(const std::string& path);

/// Whether this process may create files in `directory`.
bool is_directory_writable(const std::filesystem::path& directory);

/// Whether a NativeFile in any process has marked the file at `path` as in use.
bool is_file_in_use(const std::filesystem::path& path);

/// An open file or stream. Every function throws an `Error` that names the path if it fails.
class NativeFile {
public:
    static NativeFile open_for_reading(const std::string& path);
    /// Opens a path for which `is_stream` is true. A FIFO waits for a reader, or until termination is requested.
    static NativeFile open_stream(const std::string& path);
    /// Creates or empties a regular file, and marks it as in use. Throws, and leaves it whole, if it is in use already.
    static NativeFile open_truncated(const std::string& path);
    /// Creates the future content of `path`, with the same permissions. It is deleted unless `publish` is called.
    static NativeFile create_replacement(const std::string& path);

    NativeFile(NativeFile&& other) noexcept;
    NativeFile& operator=(NativeFile&&) = delete;
    ~NativeFile();

    /// The size in bytes of a regular file; nothing for a stream.
    [[nodiscard]] std::optional<std::uint64_t> get_size() const;
    /// Reads the next bytes into `buffer` and returns their count, which is 0 at the end.
    std::size_t read(std::span<char> buffer);
    /// Returns `size` bytes from `offset`, or fewer at the end of the file. Any thread may call it.
    [[nodiscard]] std::string read_at(std::uint64_t offset, std::size_t size) const;
    /// Appends all of `bytes`. It stops waiting for a stalled pipe, and throws, once termination is requested.
    void write(std::string_view bytes);
    /// Waits until the content is on disk.
    void sync();
    /// Makes `is_file_in_use` true until this file is closed.
    void mark_in_use();

    /// For a replacement: excludes other replacements of the same path until `publish`, and waits for the current one.
    void lock_path();
    /// For a replacement: atomically gives it its path, and flushes the directory to disk. Call `sync` first.
    void publish();

private:
    NativeFile(std::intptr_t handle, std::string path) : handle_{handle}, path_{std::move(path)} {}

    std::intptr_t handle_;
    std::string path_;
    std::filesystem::path target_path_;     // What a replacement replaces.
    std::filesystem::path temporary_path_;  // Its name, from `lock_path` until `publish`.
    bool may_block_ = false;
};

}  // namespace pinwheel
