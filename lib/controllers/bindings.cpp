#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <pinwheel/controllers/input.hpp>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "platform/files.hpp"

namespace pinwheel {
namespace {

constexpr std::size_t max_bindings_bytes = 64 * 1024;

std::vector<std::string> split_binding_tokens(std::string_view text) {
    constexpr std::string_view separators = " \t,";
    std::vector<std::string> tokens;
    for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const auto end = text.find_first_of(separators, start);
        tokens.emplace_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return tokens;
}

std::string_view trim_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Parses a bindings file line by line, and applies it to the default bindings.
class BindingsReader {
public:
    BindingsReader(const GameInfo& game, std::vector<Binding> defaults) : game_{game}, defaults_{std::move(defaults)} {}

    void read_line(std::string_view raw_line) {
        const std::string_view line = trim_blanks(raw_line.substr(0, raw_line.find('#')));
        if (line.starts_with('[')) {
            read_heading(line);
        } else if (!line.empty()) {
            read_action(line);
        }
    }

    [[nodiscard]] std::vector<Binding> get_bindings() const {
        std::vector<Binding> bindings = defaults_;
        // A control that the file binds to one action loses its default binding to another.
        std::erase_if(bindings, [&](const Binding& binding) {
            return std::ranges::any_of(overrides_, [&](const Binding& override_binding) {
                const bool is_other_gamepad =
                    std::holds_alternative<Pad>(override_binding.control) && override_binding.player != binding.player;
                return override_binding.control == binding.control && !is_other_gamepad &&
                       !was_default(override_binding);
            });
        });
        bindings.insert(bindings.end(), overrides_.begin(), overrides_.end());
        return bindings;
    }

private:
    [[nodiscard]] bool was_default(const Binding& binding) const {
        return std::ranges::find(replaced_, binding) != replaced_.end();
    }

    void read_heading(std::string_view line) {
        const auto tokens =
            line.ends_with(']') ? split_binding_tokens(line.substr(1, line.size() - 2)) : split_binding_tokens("");
        if (tokens.size() == 2 && boost::iequals(tokens[0], "player")) {
            for (int player = 0; player < max_players; ++player) {
                if (tokens[1] == std::to_string(player)) {
                    player_ = player;
                    return;
                }
            }
        }
        throw Error{format_text("unknown heading {}; expected [player 0] to [player {}]", line, max_players - 1)};
    }

    [[nodiscard]] Name find_action(std::string_view text) const {
        const Name exact{text};
        if (std::ranges::find(game_.actions, exact) == game_.actions.end()) {
            for (const Name action : game_.actions) {
                if (boost::iequals(action.text(), text)) {
                    return action;
                }
            }
        }
        game_.check_action(exact);
        return exact;
    }

    void read_action(std::string_view line) {
        const auto equals_index = line.find('=');
        const auto controls = equals_index != std::string_view::npos
                                  ? split_binding_tokens(line.substr(equals_index + 1))
                                  : split_binding_tokens("");
        if (controls.empty()) {
            throw Error{
                format_text("expected ACTION = CONTROL, CONTROL... (or ACTION = none), but found \"{}\"", line)};
        }
        const Name action = find_action(trim_blanks(line.substr(0, equals_index)));
        const auto is_replaced = [&](const Binding& old) { return old.action == action && old.player == player_; };
        std::ranges::copy_if(defaults_, std::back_inserter(replaced_), is_replaced);
        std::erase_if(defaults_, is_replaced);
        for (const std::string& token : controls) {
            const Binding binding{action, control_named(token), player_};
            if (binding.control != Control{Key::none} && std::ranges::find(overrides_, binding) == overrides_.end()) {
                overrides_.push_back(binding);
            }
        }
    }

    const GameInfo& game_;
    std::vector<Binding> defaults_;  // Those that the file has not replaced.
    std::vector<Binding> replaced_;
    std::vector<Binding> overrides_;
    int player_ = 0;
};

}  // namespace

void check_bindings(const GameInfo& game, const std::vector<Binding>& bindings) {
    for (const Binding& binding : bindings) {
        try {
            game.check_action(binding.action);
            if (binding.player < 0 || binding.player >= max_players) {
                throw Error{format_text("there is no player {}; players are 0 to {}", binding.player, max_players - 1)};
            }
        } catch (const Error& error) {
            throw Error{format_text("cannot bind {}: {}", name_of(binding.control), error.what())};
        }
    }
}

std::vector<Binding> read_bindings(const std::string& path, const GameInfo& game, std::vector<Binding> defaults) {
    BindingsReader reader{game, std::move(defaults)};
    int line_number = 0;
    for (const std::string& line : read_lines(path, max_bindings_bytes)) {
        ++line_number;
        try {
            reader.read_line(line);
        } catch (const Error& error) {
            throw Error{format_text("{}:{}: {}", path, line_number, error.what())};
        }
    }
    return reader.get_bindings();
}

}  // namespace pinwheel
