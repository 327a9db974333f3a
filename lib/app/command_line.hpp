#pragma once

#include <expected>
#include "app/session.hpp"

namespace pinwheel {

/// A game's own flag, and the variable that takes its value.
struct detail::Option {
    template <class T>
    Option(std::string_view name, T& variable, std::string_view text) : flag{name}, value{&variable}, help{text} {}

    std::string flag;
    std::variant<bool*, int*, float*, std::string*> value;
    std::string help;
};

/// The exit status of a run that does not start: 0 after --help or --version, 2 after a usage error.
struct ExitStatus {
    int value = 0;
};

/// Parses the built-in flags, and writes each of the game's own `options` into its variable. It prints any error.
std::expected<CommandLineOptions, ExitStatus> parse_command_line(const GameInfo& game,
                                                                 std::span<const detail::Option> options,
                                                                 std::span<const char* const> arguments);

}  // namespace pinwheel
