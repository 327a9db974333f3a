#include "model/command_filter.hpp"

namespace pinwheel {

CommandFilterResult filter_failing_commands(const Game& game, const Snapshot& before,
                                            const std::vector<Value>& commands) {
    CommandFilterResult result;
    World world{game.info()};
    const auto attempt = [&] {
        std::optional<std::string> error;
        world.restore(before);
        try {
            game.step(world, result.kept);
        } catch (...) {
            error = get_current_error_message();
        }
        return error;
    };
    if (attempt()) {
        return {.kept = commands, .failed = {}};
    }
    for (const Value& command : commands) {
        result.kept.push_back(command);
        if (auto error = attempt()) {
            result.kept.pop_back();
            result.failed.push_back({before.tick() + 1, command, std::move(*error)});
        }
    }
    return result;
}

std::string get_current_error_message() {
    try {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "a rule threw something that is not a std::exception";
    }
}

}  // namespace pinwheel
