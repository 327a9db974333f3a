#include <algorithm>
#include <filesystem>
#include <pinwheel/core/error.hpp>
#include "app/session.hpp"
#include "core/format.hpp"
#include "platform/data_directory.hpp"

namespace pinwheel {
namespace {

// The command line did not name this file, so an error in it does not prevent the game from starting.
std::vector<Binding> read_user_bindings(Session& session, const GameInfo& game) {
    try {
        const std::string path = format_text("{}/bindings.txt", get_data_directory(game.name));
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored)) {
            return read_bindings(path, game, session.bindings);
        }
    } catch (const Error& error) {
        session.bus.post(Notice{format_text("Using the game's own controls: {}", error.what())});
    }
    return session.bindings;
}

// Otherwise each letter key would put a command in every log, recording and packet.
bool has_text_rule(const Game& game) {
    return std::ranges::any_of(game.rules(),
                               [](const Rule& rule) { return rule.event == &detail::named_type<Typed>(); });
}

}  // namespace

void configure_input(Session& session) {
    const CommandLineOptions& flags = session.flags;
    const auto game = session.game.info();
    check_bindings(*game, session.bindings);
    std::vector<Binding> bindings;
    if (!flags.bindings.empty()) {
        bindings = read_bindings(flags.bindings, *game, session.bindings);
    } else if (!flags.headless) {
        bindings = read_user_bindings(session, *game);
    }
    // With no devices to match, the keys that a loaded world holds stay held, as they would have without the load.
    if (!flags.headless && flags.replay.empty()) {
        InputOptions options = session.settings.input;
        options.text = options.text && has_text_rule(session.game);
        options.networked = flags.is_networked();
        session.attach<InputController>(std::move(bindings), options);
    }
}

}  // namespace pinwheel
