#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/tools.hpp>

namespace pinwheel {

/// The options of Saves.
struct SaveOptions {
    /// If not empty, the path at which the last confirmed world is saved: on Stopped, or else when the controller is
    /// destroyed after at least one tick of live play.
    std::string at_exit{};
    /// If not empty, LoadGame loads nothing and posts this text as a Notice.
    std::string load_disabled_reason{};
};

/// Handles SaveGame and LoadGame, and posts each result as a Notice.
class Saves {
public:
    /// Create it before the model's first Restored is drained. `bus` must outlive it.
    explicit Saves(Bus& bus, SaveOptions options = {});
    Saves(const Saves&) = delete;
    Saves& operator=(const Saves&) = delete;
    ~Saves();

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
