#pragma once

#include <pinwheel/state/recording.hpp>

namespace pinwheel {

/// As `read_recording`, and it validates the whole file too, but each take reads its ticks and key frames on demand
/// through `Take::reader`. It keeps 24 bytes for each recorded second, and marks the file as in use.
[[nodiscard]] Recording open_recording(const std::string& path, const std::shared_ptr<const GameInfo>& game);

}  // namespace pinwheel
