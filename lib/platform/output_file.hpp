#pragma once

// The one code path that opens an output. It never replaces a file of another kind, an input or a file in use.

#include "platform/native_file.hpp"
#include "platform/output_kind.hpp"

namespace pinwheel {

/// A file or a stream that is being written. Each function throws an `Error` that names the path if it fails.
class OutputFile {
public:
    /// Checks that `kind` may replace what is at `path`. That stays whole until `commit`, unless it is written in
    /// place.
    OutputFile(const std::string& path, const OutputKind& kind);

    /// Appends `bytes`, unbuffered.
    void write(std::string_view bytes) { file_.write(bytes); }
    /// Makes other writers of the path wait until `commit` or destruction, for a read-modify-write.
    void lock();
    /// Atomically replaces the file at the path with what has been written.
    void commit();
    /// As `commit`, for a file that goes on growing. No output can replace it until this object is destroyed.
    void commit_and_keep_open();

    /// Returns all that has been written. Throws `Error` for a stream.
    [[nodiscard]] std::string read_content() const;

private:
    std::string path_;
    OutputKind kind_;
    bool is_replacement_;
    NativeFile file_;
};

/// Writes `content` to `path` through an OutputFile.
void write_output(const std::string& path, const OutputKind& kind, std::string_view content);

/// Throws now what an OutputFile would throw later, as far as that can be known, and changes nothing.
void check_output(const std::string& path, const OutputKind& kind);

/// Declares that this process has read the file at `path` as an input. Any thread may call it.
void register_input(const std::string& path);

}  // namespace pinwheel
