#pragma once

#include <pinwheel/state/pages.hpp>

namespace pinwheel::detail {

/// Those of `among` that only one of two pages of a column has, or that have another value in each. A null page has no
/// slots. It is `changes` for one page, for a caller that can skip the others.
PageBits find_changed_slots(const SnapshotPage* first, const SnapshotPage* second, const PageBits& among);

}  // namespace pinwheel::detail
