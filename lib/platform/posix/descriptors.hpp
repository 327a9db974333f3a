#pragma once

#include <fcntl.h>
#include <sys/types.h>
#include <optional>
#include <string>

namespace pinwheel::posix {

/// The byte offsets that advisory locks cover. Each is an independent lock on the file.
enum class LockOffset : off_t { replacing = 0, in_use = 1 };

/// Calls fcntl with an F_OFD_* `command`. These locks belong to the open file, so they also work within one process.
/// Returns whether it succeeded; for F_OFD_GETLK, whether a conflicting lock exists.
bool apply_lock(int descriptor, int command, short lock_type, LockOffset offset);

/// The descriptor that `path` names, such as 1 for /dev/stdout or a link to it.
std::optional<int> find_named_descriptor(const std::string& path);

/// Throws an `Error` for `path`, with the reason from errno.
[[noreturn]] void throw_errno(std::string_view operation, const std::string& path);

}  // namespace pinwheel::posix
