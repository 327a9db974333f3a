#pragma once

#include <memory>
#include <pinwheel/bus/bus.hpp>

namespace pinwheel {

/// A read-only debug panel, toggled by F1, with entities and their fields, resources, recent events, colliders and the
/// time that each rule takes. A click selects an entity or collapses a section, and the wheel scrolls.
class Inspector {
public:
    explicit Inspector(Bus& bus);
    Inspector(const Inspector&) = delete;
    Inspector& operator=(const Inspector&) = delete;
    ~Inspector();

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
