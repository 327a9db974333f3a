#include <pinwheel/state/save.hpp>
#include "platform/output_file.hpp"
#include "state/serialization/chunks.hpp"

namespace pinwheel {

void write_save(const std::string& path, const Snapshot& world) {
    write_output(path, save_output, prefix_errors_with_path(path, [&] { return encode_save(world); }));
}

}  // namespace pinwheel
