#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/state/recording.hpp>

namespace pinwheel {

/// Plays a recording on a driven model that starts from its first world, and checks the hashes as it goes.
/// At the end it posts Quit, unless someone has paused, rewound or scrubbed: then it waits there.
class Replay {
public:
    /// Attach it before the model's first Restored is drained.
    Replay(Bus& bus, Recording recording);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay();

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
