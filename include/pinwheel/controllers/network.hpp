#pragma once

#include <memory>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/network.hpp>
#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

/// Selects the network session to host or join. Set exactly one of `host` and `join`.
struct NetworkOptions {
    std::string host{};  ///< The "[ADDRESS:]PORT" to listen on. Port 0 selects a free port.
    std::string join{};  ///< The "ADDRESS:PORT" of the host, or of any other player.
    std::string code{};  ///< The join code. It is required to join. If it is empty, a host generates a random one.
    /// The number of players that a host waits for before the first tick, from 1 to the game's maximum.
    /// The default is the number of players in `world`, and at least the game's minimum.
    std::optional<int> players{};
    /// The player number to request, from 0. The default is this user's previous number, or else a free one.
    std::optional<int> seat{};
    std::optional<Snapshot> world{};  ///< The initial world, new or loaded. Required to host; must be empty to join.
    std::string program{};  ///< The executable in the join command that a host prints. The default is the game's name.
};

/// The controller of a network session. It sends the commands that are posted on this machine to the other players, and
/// drives a Model that was constructed with `PlayMode::network` and with `start()` as its initial snapshot.
/// Construct both before the bus is next drained. On `Stopped`, it blocks until the last ticks have been verified.
class Network {
public:
    /// Starts listening, or connects and blocks until the host's world has arrived. `bus` must outlive this object.
    /// Throws `Error` if `options` is invalid, the port is in use, or the host does not answer or rejects the request.
    Network(Bus& bus, std::shared_ptr<const GameInfo> game, const NetworkOptions& options);
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;
    /// Closes the remaining connections, which blocks for up to 500 ms.
    ~Network();

    /// Returns the host's world, for `ModelOptions::start`.
    [[nodiscard]] Snapshot start() const;

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
