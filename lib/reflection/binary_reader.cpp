#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/reflection/grid.hpp>
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"
#include "reflection/encoding_plan.hpp"

namespace pinwheel {

using detail::as;

std::string_view BinaryReader::raw(std::size_t size) {
    if (size > remaining_.size()) {
        throw Error{format_text("unexpected end of input: need {} bytes, {} remain", size, remaining_.size())};
    }
    const std::string_view taken = remaining_.substr(0, size);
    remaining_.remove_prefix(size);
    return taken;
}

std::uint64_t BinaryReader::count(std::uint64_t limit) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = fixed<std::uint8_t>();
        number |= std::uint64_t{byte & 0x7FU} << shift;
        if (number > limit) {
            break;
        }
        if (byte < 0x80) {
            return number;
        }
    }
    throw Error{format_text("a count of {} or more is malformed or out of range (maximum {})", number, limit)};
}

std::string_view BinaryReader::text() {
    return raw(count());
}

void BinaryReader::consume_memory_budget(std::uint64_t value_count, std::size_t size) {
    if (size != 0 && value_count > memory_ / size) {
        throw Error{format_text("memory limit exceeded: need {} x {} bytes, {} remain", value_count, size, memory_)};
    }
    memory_ -= value_count * size;
}

Value BinaryReader::value(const Type& type) {
    Value result{type};
    values(type, result.bytes(), 1);
    return result;
}

void BinaryReader::values(const Type& type, std::byte* first, std::size_t value_count) {
    if (type.dense && value_count != 0) {
        std::memcpy(first, raw(value_count * type.size).data(), value_count * type.size);
        return;
    }
    for (std::size_t i = 0; i < value_count; ++i) {
        read_value(type, first + i * type.size);
    }
}

void BinaryReader::read_segments(const EncodingPlan& plan, std::byte* destination) {
    for (const EncodingPlan::Segment& segment : plan.segments) {
        if (segment.type != nullptr) {
            read_value(*segment.type, destination + segment.offset);
        } else {
            std::memcpy(destination + segment.offset, raw(segment.size).data(), segment.size);
        }
    }
    for (const std::size_t offset : plan.bools) {
        if (destination[offset] > std::byte{1}) {
            throw Error{
                format_text("a bool has the value {} (must be 0 or 1)", std::to_integer<int>(destination[offset]))};
        }
    }
}

void BinaryReader::read_value(const Type& type, std::byte* destination) {
    if (++depth_ > max_nesting) {
        throw Error{format_text("a value nests more than {} deep", max_nesting)};
    }
    const Elements& elements = type.elements;
    const auto fill = [&](std::size_t size, const Type& element) {
        elements.fill(destination, size, [&](std::byte* each) { read_value(element, each); });
    };
    // Only an element with no fields is encoded in zero bytes; up to 4,096 of those are accepted.
    const std::size_t max_element_count = remaining_.size() + 4096;
    switch (type.kind) {
        case Kind::boolean:
            as<bool>(destination) = count(1) != 0;
            break;
        case Kind::string:
            as<std::string>(destination) = text();
            break;
        case Kind::name:
            if (const std::string_view name = text(); name != last_name_.text()) {
                last_name_ = name;
            }
            as<Name>(destination) = last_name_;
            break;
        case Kind::record:
            read_segments(get_encoding_plan(type), destination);
            break;
        case Kind::array:
            fill(elements.extent, elements.type(0));
            break;
        case Kind::list:
        case Kind::optional: {
            const std::size_t size = count(type.kind == Kind::optional ? 1 : max_element_count);
            consume_memory_budget(size, std::max<std::size_t>(elements.type(0).size, 8));
            if (elements.reset != nullptr) {
                values(elements.type(0), elements.reset(destination, size), size);
            } else {
                fill(size, elements.type(0));
            }
            break;
        }
        case Kind::variant: {
            const std::size_t index = count(elements.extent - 1);
            fill(index, elements.type(index));
            break;
        }
        case Kind::grid:
            read_grid(elements.type(0), destination);
            break;
        default:
            std::memcpy(destination, raw(type.size).data(), type.size);
    }
    --depth_;
}

void BinaryReader::read_grid(const Type& cell, std::byte* destination) {
    const std::size_t width = count(detail::GridPages::max_cells);
    const std::size_t height = count(detail::GridPages::max_cells);
    if (width * height > remaining_.size()) {
        throw Error{format_text("unexpected end of input: a grid has {}x{} cells, {} bytes remain", width, height,
                                remaining_.size())};
    }
    consume_memory_budget(width * height, cell.size);
    std::vector<std::byte> cells(width * height * cell.size);
    values(cell, cells.data(), width * height);
    as<detail::GridPages>(destination) = {static_cast<int>(width), static_cast<int>(height), cell.size, cells};
}

}  // namespace pinwheel
