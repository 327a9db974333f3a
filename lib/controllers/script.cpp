#include <algorithm>
#include <bitset>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <pinwheel/controllers/script.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/commands.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/timeline.hpp>
#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/floating_point_environment.hpp"
#include "reflection/json.hpp"

namespace pinwheel {
namespace {

constexpr std::size_t max_script_bytes = std::size_t{64} << 20;
constexpr std::string_view whitespace = " \t";

std::string quote_text(std::string_view text) {
    std::string out;
    append_json_string(out, text.substr(0, 60));
    return out;
}

// boost::iequals looks up the locale for each letter, which is a quarter of the time to read a script.
bool equals_ignoring_case(std::string_view a, std::string_view b) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(a, b, {}, lower, lower);
}

/// Splits one line of a script into tokens, ignoring its comment.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view line) {
        bool in_string = false;
        std::size_t end = 0;
        for (; end < line.size() && (in_string || line[end] != '#'); ++end) {
            in_string = in_string != (line[end] == '"');
            end += in_string && line[end] == '\\' ? 1 : 0;
        }
        remaining_ = line.substr(0, end);
        skip(0);
    }

    [[nodiscard]] bool empty() const { return remaining_.empty(); }
    std::string_view read_remainder() { return std::exchange(remaining_, {}); }

    std::string_view read_token(const char* expected) {
        if (empty()) {
            throw Error{format_text("the line ends where {} should be", expected)};
        }
        const std::string_view word = remaining_.substr(0, remaining_.find_first_of(" \t{", 1));
        skip(word.size());
        return word;
    }

    /// Consumes the next token if it equals `word`, ignoring case, and returns whether it did.
    bool consume_if(std::string_view word) {
        const bool found = equals_ignoring_case(remaining_.substr(0, remaining_.find_first_of(whitespace)), word);
        skip(found ? word.size() : 0);
        return found;
    }

    template <class Number>
    Number read_number(const char* expected, Number min_value) {
        const std::string_view word = read_token(expected);
        Number value{};
        const auto [end, error_code] =
            std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), word.data() + word.size(), value);
        if (error_code != std::errc{} || end != word.data() + word.size() || !std::isfinite(value) ||
            value < min_value) {
            throw Error{format_text("{} is not {}", quote_text(word), expected)};
        }
        return value;
    }

private:
    void skip(std::size_t length) {
        remaining_.remove_prefix(std::min(remaining_.find_first_not_of(whitespace, length), remaining_.size()));
    }

    std::string_view remaining_;
};

Name read_action(Tokenizer& tokens, const GameInfo& game) {
    const std::string_view word = tokens.read_token("an action");
    auto found = std::ranges::find(game.actions, word, &Name::text);
    if (found == game.actions.end()) {
        found =
            std::ranges::find_if(game.actions, [&](Name action) { return equals_ignoring_case(action.text(), word); });
    }
    const Name action = found != game.actions.end() ? *found : Name{word.substr(0, 60)};
    game.check_action(action);
    return action;
}

std::vector<Value> read_verb(Tokenizer& tokens, const GameInfo& game) {
    const std::string_view verb = tokens.read_token("a verb");
    if (equals_ignoring_case(verb, "tap")) {
        const Name action = read_action(tokens, game);
        return {Pressed{action}, Released{action}};
    }
    if (equals_ignoring_case(verb, "press")) {
        return {Pressed{read_action(tokens, game)}};
    }
    if (equals_ignoring_case(verb, "release")) {
        return {Released{read_action(tokens, game)}};
    }
    if (equals_ignoring_case(verb, "point")) {
        const float x = tokens.read_number("a number for x", -HUGE_VALF);
        return {Pointed{{x, tokens.read_number("a number for y", -HUGE_VALF)}}};
    }
    if (equals_ignoring_case(verb, "send")) {
        const Type& type = game.command(tokens.read_token("the name of a command"));
        Value command = Value::from_json(type, tokens.empty() ? "{}" : tokens.read_remainder());
        if (get_command_player(command) == get_command_player(Value{type})) {
            set_player(command, 0);
        }
        return {command};
    }
    throw Error{format_text("unknown verb {}; a script has: point, press, release, send, tap", quote_text(verb))};
}

std::vector<Value> read_commands(Tokenizer& tokens, const GameInfo& game, bool networked) {
    const bool named = tokens.consume_if("player");
    const int player = named ? tokens.read_number("a player, which is a whole number from 0", 0) : 0;
    std::vector<Value> commands = read_verb(tokens, game);
    for (Value& command : commands) {
        if (get_command_player(command) == 0) {
            set_player(command, player);
        } else if (named && get_command_player(command) != player) {
            throw Error{format_text("the line names two players, {} and {}; leave out one", player,
                                    get_command_player(command))};
        }
        game.check_command(command);
        if (networked && get_command_player(command) != 0) {
            throw Error{"over a network a script speaks only for this machine's player; leave out the player"};
        }
    }
    return commands;
}

}  // namespace

struct Script::Line {
    TickNumber tick;
    Value command;
};

Script::Script(Bus& bus, const GameInfo& game, const std::string& path, bool networked) : bus_{bus} {
    const ScopedFloatingPointEnvironment environment;  // The rounding mode affects how numbers are parsed.
    int line_number = 0;
    for (const std::string& line : read_lines(path, max_script_bytes)) {
        ++line_number;
        try {
            if (Tokenizer tokens{line}; !tokens.empty()) {
                const TickNumber tick = tokens.read_number("a tick, which is a whole number from 1", TickNumber{1});
                for (Value& command : read_commands(tokens, game, networked)) {
                    lines_.push_back({tick, std::move(command)});
                }
                if (!tokens.empty()) {
                    throw Error{format_text("{} is one word too many; a comment starts with #",
                                            quote_text(tokens.read_remainder()))};
                }
            }
        } catch (const Error& error) {
            throw Error{format_text("{}:{}: {}", path, line_number, error.what())};
        }
    }
    std::ranges::stable_sort(lines_, {}, &Line::tick);
    post_input_intervals();

    subscriptions_.push_back(bus.on<Seated>([this](const Seated& seat) { seat_ = seat.player; }));
    subscriptions_.push_back(bus.on<Stepped>([this](const Stepped& step) { post_next_commands(step.snapshot); }));
    subscriptions_.push_back(bus.on<Restored>([this](const Restored& restored) {
        last_posted_tick_.reset();
        post_next_commands(restored.snapshot);
    }));
}

Script::~Script() = default;

void Script::post_input_intervals() {
    constexpr TickNumber never = std::numeric_limits<TickNumber>::max();
    ScriptedInputIntervals scripted;
    std::vector<ScriptedInputIntervals::Hold> open;
    const auto find_interval = [&](const auto& command) {
        return std::ranges::find_if(open, [&](const ScriptedInputIntervals::Hold& hold) {
            return hold.action == command.action && hold.player == command.player;
        });
    };
    for (const Line& line : lines_) {
        if (const auto* press = line.command.as<Pressed>()) {
            if (find_interval(*press) == open.end()) {
                open.push_back({press->action, line.tick, never, press->player});
            }
        } else if (const auto* release = line.command.as<Released>()) {
            if (const auto hold = find_interval(*release); hold != open.end()) {
                scripted.spans.push_back({hold->action, hold->from, line.tick, hold->player});
                open.erase(hold);
            }
        }
    }
    scripted.spans.insert(scripted.spans.end(), open.begin(), open.end());
    bus_.post(std::move(scripted));
}

void Script::post_next_commands(const Snapshot& world) {
    // A model that waits for the network may post the same tick again.
    if (std::exchange(last_posted_tick_, world.tick()) == world.tick()) {
        return;
    }
    std::bitset<max_players> seen_players;
    for (const Line& line : std::ranges::equal_range(lines_, world.tick() + 1, {}, &Line::tick)) {
        Value command = line.command;
        const int player = get_command_player(command);
        if (player == 0) {
            set_player(command, seat_);
        } else if (const auto index = static_cast<std::size_t>(player); !seen_players.test(index)) {
            seen_players.set(index);
            if (!world.input(player).joined() && command.as<Joined>() == nullptr && command.as<Left>() == nullptr) {
                bus_.post(Joined{player});
            }
        }
        bus_.post(command.ref());
    }
}

}  // namespace pinwheel
