#pragma once

#include <pinwheel/bus/bus.hpp>

namespace pinwheel {

/// Writes each confirmed tick's commands and events to a file, as JSON Lines. A background thread does the writing,
/// so a slow disk does not stall a frame.
class Logger {
public:
    /// Creates the file at `path`, or empties an earlier log. Throws `Error` if `path` is a file of another kind, is in
    /// use or cannot be written. A write that fails later throws from `Bus::drain`.
    Logger(Bus& bus, const std::string& path);
    Logger(const Logger&) = delete;
    Logger& operator=(const Logger&) = delete;
    /// Waits until every line is written.
    ~Logger();

private:
    class Impl;

    std::shared_ptr<Impl> impl_;
    Subscription restored_;
    Subscription confirmed_;
    Subscription stopped_;
};

}  // namespace pinwheel
