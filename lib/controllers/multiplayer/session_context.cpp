#include "controllers/multiplayer/session_context.hpp"
#include <algorithm>
#include <pinwheel/events/run.hpp>
#include "core/format.hpp"

namespace pinwheel::network {

SessionContext::SessionContext(Bus& model_bus, Transport& peer_transport, std::shared_ptr<const GameInfo> game_info,
                               const std::string& code)
    : bus{model_bus},
      transport{peer_transport},
      game{std::move(game_info)},
      log{*game, {}},
      synchronizer{bus, *game, log},
      connection_manager{transport, code,
                         [this](NetAddress address) { return log.find_player_at(address).has_value(); }} {}

void SessionContext::append(const LogEntry& entry) {
    Commands commands = log.get_state().pending_commands;
    log.append(entry);
    std::visit(Overloaded{[&](const NetTick& tick) {
                              std::ranges::copy(tick.commands, std::back_inserter(commands));
                              synchronizer.commit_tick(std::move(commands));
                          },
                          [&](const NetAddPlayer& addition) {
                              if (synchronizer.get_local_player()) {
                                  post_notice(format_text("{} joined", format_player(addition.player)));
                              }
                          },
                          [&](const NetRemovePlayer& removal) {
                              synchronizer.remove_player(removal.player);
                              post_notice(format_text("{} left", format_player(removal.player)));
                          }},
               entry);
}

void SessionContext::post_notice(std::string text) {
    bus.post(Notice{std::move(text)});
}

std::string format_player(PlayerId player) {
    return format_text("player {}", player);
}

}  // namespace pinwheel::network
