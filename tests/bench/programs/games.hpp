#pragma once

#include <stdexcept>
#include "support/process.hpp"

namespace bench {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Runs an example game with a fixed seed. One that fails ends the benchmark.
inline ProcessResult play(const std::string& game, const Words& flags, const Environment& environment = {}) {
    ProcessResult outcome = run_program(Words{example(game), "--seed", "1"} + flags, environment);
    if (outcome.status != 0) {
        throw std::runtime_error{game + " failed: " + outcome.err};
    }
    return outcome;
}

inline double peak_megabytes(const ProcessResult& outcome) {
    return static_cast<double>(outcome.peak_kib) * 1024 / 1e6;
}

}  // namespace bench
