#include <pinwheel/components/online.hpp>
#include <pinwheel/controllers/network.hpp>
#include <pinwheel/views/network_status.hpp>
#include "app/session.hpp"

namespace pinwheel {
namespace {

Snapshot make_first_world(const Session& session) {
    const std::optional<Snapshot>& saved = session.model.start;
    World world = saved ? World{session.game.info()} : session.game.start(session.model.seed);
    if (saved) {
        world.restore(*saved);
    }
    world.resource<Online>().on = true;
    return world.snapshot();
}

}  // namespace

void configure_network(Session& session) {
    const CommandLineOptions& flags = session.flags;
    if (!flags.is_networked()) {
        return;
    }
    const NetworkOptions options{.host = flags.host,
                                 .join = flags.join,
                                 .code = flags.code,
                                 .players = flags.players,
                                 .seat = flags.seat,
                                 .world = flags.host.empty() ? std::nullopt : std::optional{make_first_world(session)},
                                 .program = flags.arguments.empty() ? "" : flags.arguments.front()};
    session.model.start = session.attach<Network>(session.game.info(), options).start();
    session.model.mode = PlayMode::network;
    session.clock.real_time = true;  // Even headless: all peers tick at the same rate.
    session.attach<ConnectionStatusOverlay>();
}

}  // namespace pinwheel
