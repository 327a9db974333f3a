#define XXH_INLINE_ALL
#include <xxhash.h>
#include <algorithm>
#include <cmath>
#include <pinwheel/core/error.hpp>
#include <pinwheel/reflection/grid.hpp>
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"
#include "reflection/encoding_plan.hpp"

namespace pinwheel {
namespace {

using detail::as;

// Every NaN, of either size, has a 32-bit word that is a NaN as a float. Blocks of a fixed length vectorise at -O2.
bool may_have_nan(const std::byte* bytes, std::size_t size) {
    constexpr std::size_t half = 128;
    const auto word = [&](std::size_t at) {
        float value = 0;
        std::memcpy(&value, bytes + at, sizeof value);
        return value;
    };
    std::uint32_t found = 0;
    std::size_t at = 0;
    for (; at + 2 * half <= size; at += 2 * half) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < half; i += 4) {
            found |= std::isunordered(word(at + i), word(at + half + i)) ? ~0U : 0;
        }
    }
    for (; at + 4 <= size; at += 4) {
        found |= std::isnan(word(at)) ? ~0U : 0;
    }
    return found != 0;
}

bool is_nan(const Type& real, const std::byte* value) {
    return real.size == sizeof(float) ? std::isnan(as<float>(value)) : std::isnan(as<double>(value));
}

template <class Real>
bool any_nan(const std::vector<std::size_t>& offsets, const std::byte* record) {
    return std::ranges::any_of(offsets, [&](std::size_t offset) { return std::isnan(as<Real>(record + offset)); });
}

bool has_nan(const Type& type, const std::byte* first, std::size_t count, std::size_t stride) {
    for (std::size_t i = 0; i < count && (type.kind == Kind::real || type.kind == Kind::array); ++i) {
        const std::byte* value = first + i * stride;
        if (type.kind == Kind::real
                ? is_nan(type, value)
                : has_nan(type.elements.type(0), value, type.elements.extent, type.elements.type(0).size)) {
            return true;
        }
    }
    return std::ranges::any_of(type.members, [&](const Member& member) {
        return has_nan(*member.type, first + member.offset, count, stride);
    });
}

}  // namespace

std::uint64_t hash_bytes(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

bool bytes_are_encoding(const Type& type, const std::byte* values, std::size_t count) {
    return type.dense && !(may_have_nan(values, count * type.size) && has_nan(type, values, count, type.size));
}

std::string_view encode_for_hashing(const std::function<void(BinaryWriter&)>& write) {
    // Hashing a grid re-enters this function. The buffer is then in use, so that call allocates its own.
    thread_local std::string reused_buffer;
    BinaryWriter writer{BinaryWriter::Purpose::hashing};
    writer.bytes.swap(reused_buffer);
    writer.bytes.clear();
    write(writer);
    reused_buffer.swap(writer.bytes);
    return reused_buffer;
}

std::uint64_t hash_values(const Type& type, const std::byte* first, std::size_t count, std::string_view prefix) {
    const std::string_view bytes =
        bytes_are_encoding(type, first, count)
            ? std::string_view{reinterpret_cast<const char*>(first), count * type.size}
            : encode_for_hashing([&](BinaryWriter& writer) { writer.values(type, first, count); });
    const std::array parts{hash_bytes(prefix), hash_bytes(bytes)};
    return std::max<std::uint64_t>(XXH3_64bits(parts.data(), sizeof parts), 1);
}

void BinaryWriter::count(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        bytes.push_back(static_cast<char>(number | 0x80));
    }
    bytes.push_back(static_cast<char>(number));
}

void BinaryWriter::text(std::string_view content) {
    count(content.size());
    raw(content);
}

void BinaryWriter::values(const Type& type, const std::byte* first, std::size_t value_count) {
    if (value_count == 0 || (type.kind == Kind::record && type.members.empty())) {
        return;
    }
    if (bytes_are_encoding(type, first, value_count)) {
        raw({reinterpret_cast<const char*>(first), value_count * type.size});
        return;
    }
    for (std::size_t i = 0; i < value_count; ++i) {
        write_value(type, first + i * type.size);
    }
}

void BinaryWriter::write_segments(const EncodingPlan& plan, const std::byte* source) {
    for (const EncodingPlan::Segment& segment : plan.segments) {
        if (segment.type != nullptr) {
            write_value(*segment.type, source + segment.offset);
        } else {
            raw({reinterpret_cast<const char*>(source + segment.offset), segment.size});
        }
    }
}

void BinaryWriter::write_value(const Type& type, const std::byte* source) {
    if (++depth_ > max_nesting) {
        throw Error{format_text("a value nests more than {} deep, which cannot be saved", max_nesting)};
    }
    const Elements& elements = type.elements;
    switch (type.kind) {
        case Kind::string:
            text(as<std::string>(source));
            break;
        case Kind::name:
            text(as<Name>(source).text());
            break;
        case Kind::record:
            if (const EncodingPlan& plan = get_encoding_plan(type);
                !any_nan<float>(plan.floats, source) && !any_nan<double>(plan.doubles, source)) {
                write_segments(plan, source);
                break;
            }
            for (const Member& member : type.members) {
                write_value(*member.type, source + member.offset);
            }
            break;
        case Kind::list:
        case Kind::array:
        case Kind::optional:
        case Kind::variant: {
            const std::size_t size = elements.size(source);
            const Type& element = elements.type(type.kind == Kind::variant ? size : 0);
            if (type.kind != Kind::array) {
                count(size);
            }
            if (elements.data != nullptr) {
                values(element, elements.data(source), size);
            } else {
                elements.visit(source, [&](const std::byte* each) { write_value(element, each); });
            }
            break;
        }
        case Kind::grid: {
            const auto& grid = as<detail::GridPages>(source);
            const Type& cell = elements.type(0);
            count(static_cast<std::uint64_t>(grid.width()));
            count(static_cast<std::uint64_t>(grid.height()));
            if (purpose_ == Purpose::hashing) {
                fixed(grid.hash(cell));
                break;
            }
            for (const auto& page : grid.pages()) {
                values(cell, page->bytes.data(), page->bytes.size() / cell.size);
            }
            break;
        }
        default:
            if (type.kind != Kind::real || !is_nan(type, source)) {
                raw({reinterpret_cast<const char*>(source), type.size});
            } else if (type.size == sizeof(float)) {
                fixed(std::uint32_t{0x7FC0'0000});
            } else {
                fixed(std::uint64_t{0x7FF8'0000'0000'0000});
            }
    }
    --depth_;
}

}  // namespace pinwheel
