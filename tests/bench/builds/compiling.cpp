// How long a user waits for one file to compile.

#include <stdexcept>
#include "compare.hpp"
#include "support/process.hpp"

namespace {

bench::Side compiling(const std::string& name, const std::string& file, const std::string& level, double target = 0) {
    const auto run = [=] {
        const std::string root = PINWHEEL_SOURCE_DIR "/";
        const ProcessResult outcome = run_program({COMPILER, "-std=c++23", level, "-I", root + "include", "-I",
                                                   ENTT_INCLUDE, "-c", root + file, "-o", "object"});
        if (outcome.status != 0) {
            throw std::runtime_error{outcome.err};
        }
        return outcome.processor_seconds;
    };
    return {name, run, target};
}

}  // namespace

int main() {
    for (const std::string level : {"-O0", "-O2"}) {
        bench::compare("compiling the mover, " + level, 1,
                       {compiling("pinwheel", "examples/mover.cpp", level),
                        compiling("the same on SFML and EnTT", "tests/bench/builds/entt_mover.cpp", level, 2),
                        compiling("(asteroids' rules)", "examples/asteroids/rules.cpp", level)},
                       3);
    }
}
