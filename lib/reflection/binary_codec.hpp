#pragma once

// The binary form of described values, which saves, recordings and the network share.
//
// Numbers are little-endian at their own size, with one NaN; a bool is 0 or 1; a count is a LEB128 varint.
// A string or name is a count and its bytes; an entity is its slot and generation; a record is its fields in order.
// A list or optional is a count and its elements; an array is its elements; a variant is an index and its value;
// a grid is its width, its height and its cells.

#include <cstring>
#include <pinwheel/reflection/value.hpp>
#include <string>
#include <string_view>

namespace pinwheel {

struct EncodingPlan;

/// Values may nest this deep, in every format.
inline constexpr int max_nesting = 64;

/// XXH3, 64 bits.
std::uint64_t hash_bytes(std::string_view bytes);

/// Whether comparing these values' bytes is the same as comparing their encodings.
bool bytes_are_encoding(const Type& type, const std::byte* values, std::size_t count);

/// Encodes values by appending to `bytes`.
class BinaryWriter {
public:
    /// A hash encodes each grid as its cached hash instead of its cells.
    enum class Purpose { storing, hashing };

    explicit BinaryWriter(Purpose purpose = Purpose::storing) : purpose_{purpose} {}

    template <class T>
        requires std::is_integral_v<T>
    void fixed(T number) {
        raw({reinterpret_cast<const char*>(&number), sizeof number});
    }
    void count(std::uint64_t number);
    void text(std::string_view content);
    void raw(std::string_view content) { bytes.append(content); }
    void value(ValueRef content) { values(content.type(), content.bytes(), 1); }
    /// Encodes `value_count` contiguous values.
    void values(const Type& type, const std::byte* first, std::size_t value_count);

    std::string bytes;

private:
    void write_value(const Type& type, const std::byte* source);
    void write_segments(const EncodingPlan& plan, const std::byte* source);

    Purpose purpose_;
    int depth_ = 0;
};

/// Decodes untrusted input. Throws `Error`, before allocating, if `bytes` is malformed or the decoded size exceeds
/// `memory_limit`.
class BinaryReader {
public:
    /// `memory_limit` is the total size, in bytes, of the containers that it may fill.
    explicit BinaryReader(std::string_view bytes, std::size_t memory_limit = std::size_t{1} << 31)
        : remaining_{bytes}, memory_{memory_limit} {}

    template <class T>
        requires std::is_integral_v<T>
    T fixed() {
        T number{};
        std::memcpy(&number, raw(sizeof number).data(), sizeof number);
        return number;
    }
    std::uint64_t count(std::uint64_t limit = ~std::uint64_t{0});
    std::string_view text();
    std::string_view raw(std::size_t size);
    Value value(const Type& type);
    /// Decodes into `value_count` contiguous values that are already constructed.
    void values(const Type& type, std::byte* first, std::size_t value_count);
    /// Charges `value_count` objects of `size` bytes to the memory limit.
    void consume_memory_budget(std::uint64_t value_count, std::size_t size);

    /// The bytes that have not been read.
    [[nodiscard]] std::string_view left() const { return remaining_; }
    /// How much of the memory limit is left.
    [[nodiscard]] std::size_t memory() const { return memory_; }

private:
    void read_value(const Type& type, std::byte* destination);
    void read_segments(const EncodingPlan& plan, std::byte* destination);
    void read_grid(const Type& cell, std::byte* destination);

    std::string_view remaining_;
    std::size_t memory_;
    Name last_name_;  // Consecutive values often share a Name, and comparing is faster than interning.
    int depth_ = 0;
};

/// Returns what `write` encodes, in a reused buffer that is valid until this thread's next call.
std::string_view encode_for_hashing(const std::function<void(BinaryWriter&)>& write);

/// The hash of `prefix` and `count` contiguous values. It is never 0, which caches use for "unknown".
std::uint64_t hash_values(const Type& type, const std::byte* first, std::size_t count, std::string_view prefix = {});

/// Copy-constructs a value in uninitialised memory.
inline void copy_construct(const Type& type, std::byte* to, const std::byte* from) {
    if (type.trivial) {
        std::memcpy(to, from, type.size);
    } else {
        type.copy(to, from);
    }
}

}  // namespace pinwheel
