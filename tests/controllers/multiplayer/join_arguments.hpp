#pragma once

#include <sstream>
#include <stdexcept>
#include "support/process.hpp"

/// The address and the code in the join command that a host prints.
struct JoinArguments {
    /// Blocks until `host` has printed the command.
    explicit JoinArguments(const Process& host) {
        const auto has_printed = [&] { return host.err().find('\n', host.err().find("--join ")) != std::string::npos; };
        if (!wait_until(has_printed)) {
            throw std::runtime_error{"the host printed no join command: " + host.err()};
        }
        std::string flag;
        std::istringstream{host.err().substr(host.err().find("--join "))} >> flag >> address >> flag >> code;
    }

    [[nodiscard]] std::uint16_t get_port() const {
        return static_cast<std::uint16_t>(std::stoi(address.substr(address.find(':') + 1)));
    }

    std::string address;
    std::string code;
};
