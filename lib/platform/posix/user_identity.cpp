#include "platform/user_identity.hpp"
#include <unistd.h>
#include <array>
#include <fstream>
#include "core/format.hpp"

namespace pinwheel {

// Neither part is unique alone: machines may share a host name, and a container may lack or inherit a machine id.
std::string get_user_identity() {
    std::string machine_id;
    std::ifstream{"/etc/machine-id"} >> machine_id;
    std::array<char, 256> host_name{};
    gethostname(host_name.data(), host_name.size() - 1);
    return format_text("{} {} {}", machine_id, std::string_view{host_name.data()}, getuid());
}

}  // namespace pinwheel
