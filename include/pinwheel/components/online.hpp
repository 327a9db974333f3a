#pragma once

#include <pinwheel/reflection/describe.hpp>

namespace pinwheel {

/// The resource that marks a network game's world. When its save is loaded offline, the other machines' players leave.
struct Online {
    bool on = false;
};
PINWHEEL_DESCRIBE_BUILTIN(Online, on)

}  // namespace pinwheel
