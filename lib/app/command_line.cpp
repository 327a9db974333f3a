#include "app/command_line.hpp"
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <filesystem>
#include "core/format.hpp"
#include "platform/native_file.hpp"

namespace pinwheel {
namespace {

// CLI11 would read 010 as octal, and -1 as the largest unsigned number.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& cli, const std::string& flag, Target& target, const std::string& help,
                        Number min_value = std::numeric_limits<Number>::lowest(),
                        Number max_value = std::numeric_limits<Number>::max()) {
    const auto parse = [=, &target](const std::string& text) {
        Number value{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc{} || end != text.data() + text.size() || !(value >= min_value && value <= max_value)) {
            throw CLI::ValidationError{
                flag, std::is_integral_v<Number>
                          ? format_text(R"("{}" is not a whole number from {} to {})", text, min_value, max_value)
                          : format_text(R"("{}" is not a number)", text)};
        }
        target = value;
    };
    return cli.add_option_function<std::string>(flag, parse, help)->type_name("N");
}

/// CLI11 takes any argument after a flag as its value, so `--record --check` would write a file named --check.
/// A value that looks like a flag is accepted only in the form `--flag=VALUE`.
CLI::Option* add_string(CLI::App& cli, const std::vector<std::string>& arguments, const std::string& flag,
                        std::string& target, const std::string& help) {
    return cli.add_option(flag, target, help)->check([&cli, &arguments](const std::string& value) {
        const bool is_flag =
            value.starts_with("--") || (value.starts_with('-') && cli.get_option_no_throw(value) != nullptr);
        return is_flag && std::ranges::contains(arguments, value) ? format_text("its value is missing before {}", value)
                                                                  : "";
    });
}

void add_builtin_flags(CLI::App& cli, CommandLineOptions& flags) {
    const auto add_text = [&](const std::string& flag, std::string& target, const char* type, const std::string& help) {
        return add_string(cli, flags.arguments, flag, target, help)
            ->type_name(type)
            ->check([](const std::string& value) { return std::string{value.empty() ? "it is empty" : ""}; });
    };
    auto* headless = cli.add_flag("--headless", flags.headless, "Run with no window, no sound and no sleeping");
    add_number<TickNumber>(cli, "--ticks", flags.ticks, "Stop once the world's tick number is N", 0);
    add_number<std::uint64_t>(cli, "--seed", flags.seed, "The random seed; without it, a fresh one");
    auto* script = add_text("--script", flags.script, "FILE", "Play timed input");
    add_text("--bindings", flags.bindings, "FILE", "Use these key bindings");
    add_text("--log", flags.log, "FILE", "Write commands and events as JSON Lines");
    add_text("--dump", flags.dump, "FILE", "Write the last world as JSON");
    add_text("--screenshot", flags.screenshot, "FILE", "Write the last frame as PNG")->excludes(headless);
    add_text("--save", flags.save, "FILE", "Save the world at exit");
    auto* load = add_text("--load", flags.load, "FILE", "Start from a saved world");
    add_text("--record", flags.record, "FILE", "Record the run");
    auto* replay = add_text("--replay", flags.replay, "FILE", "Play a recording, and check its hashes");
    cli.add_flag("--check", flags.check, "Run every tick twice, and name the first field that differs");
    auto* host = add_text("--host", flags.host, "[ADDRESS:]PORT", "Host a network game");
    auto* join = add_text("--join", flags.join, "ADDRESS:PORT", "Join a network game")->excludes(host);
    add_text("--code", flags.code, "TEXT", "The code that lets a player in");
    add_number<int>(cli, "--players", flags.players, "Wait for N players before tick 1", 1, max_players)->needs(host);
    add_number<int>(cli, "--seat", flags.seat, "Be player N of a network game", 0, max_players - 1);
    load->excludes(join);
    replay->excludes(script, load, host, join);
}

void add_game_option(CLI::App& cli, const std::vector<std::string>& arguments, const detail::Option& option) {
    const auto add = [&]<class T>(T* value) {
        if constexpr (std::is_same_v<T, bool>) {
            return cli.add_flag(option.flag, *value, option.help);
        } else if constexpr (std::is_same_v<T, std::string>) {
            return add_string(cli, arguments, option.flag, *value, option.help)->capture_default_str();
        } else {
            return add_number<T>(cli, option.flag, *value, option.help)->default_str(format_text("{}", *value));
        }
    };
    std::visit(add, option.value)->group("This game");
}

/// A flag and the file that it names.
struct FileArgument {
    std::string flag;
    std::string path;
    bool is_binary_output = false;
};

bool are_in_conflict(const FileArgument& output, const FileArgument& other) {
    if (output.path.empty() || other.path.empty() || (output.flag == "--save" && other.flag == "--load")) {
        return false;
    }
    // Text outputs may share a stream.
    if (is_stream(output.path) &&
        (is_null_device(output.path) || !(output.is_binary_output || other.is_binary_output))) {
        return false;
    }
    std::error_code ignored;
    return std::filesystem::equivalent(output.path, other.path, ignored) ||
           resolve_path(output.path) == resolve_path(other.path);
}

/// Rejects a file that one flag would replace while another reads or writes it. A save may replace its load.
void check_file_conflicts(const CommandLineOptions& flags, std::span<const detail::Option> options) {
    std::vector<FileArgument> used{
        {"--load", flags.load}, {"--script", flags.script}, {"--replay", flags.replay}, {"--bindings", flags.bindings}};
    for (const detail::Option& option : options) {
        const auto* value = std::get_if<std::string*>(&option.value);
        if (std::error_code ignored; value != nullptr && std::filesystem::is_regular_file(**value, ignored)) {
            used.push_back({option.flag, **value});
        }
    }
    const std::vector<FileArgument> outputs{{"--save", flags.save, true},
                                            {"--record", flags.record, true},
                                            {"--screenshot", flags.screenshot, true},
                                            {"--dump", flags.dump},
                                            {"--log", flags.log}};
    for (const FileArgument& output : outputs) {
        for (const FileArgument& other : used) {
            if (are_in_conflict(output, other)) {
                throw CLI::ValidationError{format_text("{} and {} both name {}; give each its own file", output.flag,
                                                       other.flag, output.path)};
            }
        }
        used.push_back(output);
    }
}

}  // namespace

std::expected<CommandLineOptions, ExitStatus> parse_command_line(const GameInfo& game,
                                                                 std::span<const detail::Option> options,
                                                                 std::span<const char* const> arguments) {
    CommandLineOptions flags;
    flags.arguments.assign(arguments.begin(), arguments.end());
    CLI::App cli{"", game.name};
    cli.set_version_flag("--version", format_text("{}{}{} (pinwheel {})", game.name, game.version.empty() ? "" : " ",
                                                  game.version, PINWHEEL_VERSION));
    add_builtin_flags(cli, flags);
    for (const detail::Option& option : options) {
        add_game_option(cli, flags.arguments, option);
    }
    try {
        cli.parse(static_cast<int>(arguments.size()), arguments.data());
        for (const char* flag : {"--code", "--seat"}) {
            if (cli.count(flag) > 0 && !flags.is_networked()) {
                throw CLI::RequiresError{flag, "--host or --join"};
            }
        }
        check_file_conflicts(flags, options);
    } catch (const CLI::Success& request) {
        return std::unexpected{ExitStatus{cli.exit(request)}};
    } catch (const CLI::ParseError& error) {
        print_error_line(format_text("{}: {}; --help lists the flags", game.name, error.what()));
        return std::unexpected{ExitStatus{2}};
    }
    return flags;
}

}  // namespace pinwheel
