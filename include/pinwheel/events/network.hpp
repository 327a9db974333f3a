#pragma once

// The events that are posted only in a network session.

#include <pinwheel/reflection/value.hpp>
#include <pinwheel/state/time.hpp>
#include <string>

namespace pinwheel {

/// The state of the session. It is posted four times a second.
struct NetworkStatus {
    int players = 0;       ///< The number of players in the session, including the local player.
    int wanted = 0;        ///< The required number: `--players` before the first tick, then the game's minimum.
    bool hosting = false;  ///< Whether this machine is the host.
    int ping = 0;          ///< The round-trip time to the host in milliseconds. On the host, the maximum to any player.
    int rollback = 0;      ///< The maximum number of ticks resimulated at once during the last second.
    std::string waiting{};     ///< The reason that the model is not stepping. It is empty while the model steps.
    std::string invitation{};  ///< On the host, the flags for joining: "--join ADDRESS:PORT --code TEXT". Else empty.
};

/// A rule threw while handling `command`, so every machine omitted that command. Confirmed for `tick` follows.
struct CommandFailed {
    TickNumber tick = 0;
    Value command;
    std::string message{};  ///< The exception's message.
};

}  // namespace pinwheel
