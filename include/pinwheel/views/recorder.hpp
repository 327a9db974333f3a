#pragma once

#include <memory>
#include <pinwheel/bus/bus.hpp>
#include <string>

namespace pinwheel {

/// Records a run from Restored, Confirmed and TickFailed. Create it before the model's first Restored is drained.
class Recorder {
public:
    /// With a `path`, appends to that file once a second, including rewinds and loads. The first tick replaces an
    /// earlier recording and keeps it as PATH.bak; `Bus::drain` throws `Error` if `path` is of another kind or in use.
    /// With no `path`, keeps up to 16 MiB of the run since the last Restored in memory, with one hash a second.
    explicit Recorder(Bus& bus, std::string path = {});
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// Returns a complete recording of the run so far, for `decode_recording` or a file.
    /// Throws `Error` before the first Restored, or if `path` is a pipe or a device.
    [[nodiscard]] std::string bytes();

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
