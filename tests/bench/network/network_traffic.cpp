// Measures the traffic of two asteroids processes through a proxy, including IP and UDP headers.

#include <iostream>
#include "compare.hpp"
#include "controllers/multiplayer/join_arguments.hpp"
#include "controllers/multiplayer/lossy_proxy.hpp"

namespace {

constexpr int seconds = 7;

/// Returns a script with about nine presses and releases a second.
std::string make_input_script(int seed) {
    std::string text = "2 tap start\n";
    for (int tick = 3; tick < 60 * seconds; ++tick) {
        for (const auto& [action, period] : {std::pair{"fire", 12 + seed}, {"left", 25 + seed}, {"thrust", 40}}) {
            if (tick % period == 0) {
                text += std::to_string(tick) + (tick / period % 2 == 1 ? " press " : " release ") + action + '\n';
            }
        }
    }
    return text;
}

bool measure_traffic(const std::string& link_name, LinkConditions conditions) {
    const TempDir directory;
    const std::string program = example("asteroids");
    const std::string ticks = std::to_string(60 * seconds);
    Process host{{program, "--headless", "--host", "127.0.0.1:0", "--players", "2", "--ticks", ticks, "--script",
                  directory.write("host.txt", make_input_script(0))}};
    const JoinArguments join_arguments{host};
    const LossyProxy proxy{join_arguments.get_port(), conditions};
    const ProcessResult client =
        run_program({program, "--headless", "--join", proxy.get_address(), "--code", join_arguments.code, "--ticks",
                     ticks, "--script", directory.write("guest.txt", make_input_script(1))});
    // The peers compare hashes during play, so exit status 0 implies equal worlds.
    if (client.status != 0 || host.wait().status != 0) {
        std::cerr << client.err << host.err();
        return false;
    }
    const auto to_kilobytes_per_second = [](std::size_t bytes) { return static_cast<double>(bytes) / 1000 / seconds; };
    bench::report("asteroids for two, " + link_name + ": the host sends",
                  to_kilobytes_per_second(proxy.bytes_to_clients), "KB/s", 4);
    bench::report("asteroids for two, " + link_name + ": the guest sends", to_kilobytes_per_second(proxy.bytes_to_host),
                  "KB/s", 4);
    return true;
}

}  // namespace

int main() {
    const bool succeeded = measure_traffic("no delay", {}) &&
                           measure_traffic("ping 100 ms, 2% loss", {.loss = 0.02F, .min_delay = 45, .max_delay = 55});
    return succeeded ? 0 : 1;
}
