#pragma once

#include <pinwheel/reflection/type.hpp>
#include <vector>

namespace pinwheel {

/// A record's nested fields, flattened into the fewest segments. Encoding it then takes one copy for each run of
/// numbers.
struct EncodingPlan {
    /// Bytes that are their own encoding, or else one text or container.
    struct Segment {
        std::size_t offset = 0;
        std::size_t size = 0;
        const Type* type = nullptr;  ///< Null for a run of bytes.
    };

    std::vector<Segment> segments;
    // The offsets of the values in those runs that have more bit patterns than encodings.
    std::vector<std::size_t> bools;
    std::vector<std::size_t> floats;
    std::vector<std::size_t> doubles;
};

/// Returns the cached plan for `record`, which is valid until this thread exits.
const EncodingPlan& get_encoding_plan(const Type& record);

}  // namespace pinwheel
