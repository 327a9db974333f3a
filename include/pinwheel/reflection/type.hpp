#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace pinwheel {

struct Type;

/// The category of a Type, which decides its encoding.
enum class Kind : std::uint8_t {
    opaque,  ///< Undescribed: only the bus carries it.
    boolean,
    signed_integer,  ///< An enum has the kind of its underlying type, and `enumerators`.
    unsigned_integer,
    real,
    string,
    name,
    entity,
    record,  ///< A described struct, or a pair.
    list,    ///< An ordered container.
    array,
    optional,
    variant,
    grid,
};

/// One field of a record.
struct Member {
    std::string_view name;
    std::size_t offset = 0;
    const Type* type = nullptr;
};

/// One named value of an enum.
struct Enumerator {
    std::string_view name;
    std::uint64_t bits = 0;  ///< The value's bytes, with zeros above them.
};

/// Type-erased access to the elements of a list, array, optional, variant or grid.
struct Elements {
    /// The element type, or for a variant that of one alternative. It is a function because types may recurse.
    const Type& (*type)(std::size_t alternative) = nullptr;
    /// An array's length, or how many alternatives a variant has.
    std::size_t extent = 0;
    /// How many elements a container holds, or which alternative a variant does.
    std::size_t (*size)(const std::byte* container) = nullptr;
    /// The first element of a contiguous container. Null for other containers.
    const std::byte* (*data)(const std::byte* container) = nullptr;
    /// Passes each element to `read`.
    void (*visit)(const std::byte* container, const std::function<void(const std::byte*)>& read) = nullptr;
    /// Replaces the contents with `size` default elements (or that alternative), each passed to `write`.
    void (*fill)(std::byte* container, std::size_t size, const std::function<void(std::byte*)>& write) = nullptr;
    /// Replaces a vector's contents with `size` default elements, and returns the first. Null for other containers.
    std::byte* (*reset)(std::byte* container, std::size_t size) = nullptr;
    /// The enum that indexes an EnumArray. Null for other containers.
    const Type* index_type = nullptr;
    /// Whether this is a set or a map, whose elements have no position of their own and may merge in `fill`.
    bool is_associative = false;
};

/// The run-time description of a C++ type. Logs, hashes, saves and the inspector traverse these, so a game compiles no
/// code for them. There is one for each type, which lives until exit: compare their addresses.
struct Type {
    Kind kind = Kind::opaque;
    std::string_view name{};  ///< A struct's or enum's unqualified name. Numbers and containers have none.
    /// The name in dumps, logs and the inspector: `name`, or "pw::Timer" for a built-in struct if the game also has one
    /// named Timer. No two structs share it.
    std::string_view display_name{};
    /// The name that goes into hashes. No two structs share it, and it does not depend on which other types exist.
    std::string_view hash_name{};
    std::uint32_t number = 0;  ///< A small index for tables. It differs between builds: never save or order by it.
    std::size_t size = 0;
    std::size_t alignment = 1;
    bool builtin = false;  ///< It is one of pinwheel's own structs or enums, whose names are separate from a game's.
    bool trivial = false;  ///< Copying the bytes copies the value.
    bool dense = false;    ///< The bytes are all numbers, with no padding: they are its encoding, NaNs aside.
    std::span<const Member> members{};
    std::span<const Enumerator> enumerators{};  ///< In order of their bits.
    Elements elements{};
    const std::byte* default_value = nullptr;  ///< Null for an opaque type.

    // These construct into and destroy uninitialised memory, and are null where the type is trivial.
    void (*copy)(std::byte* to, const std::byte* from) = nullptr;
    void (*move)(std::byte* to, std::byte* from) = nullptr;
    void (*destroy)(std::byte* value) = nullptr;

    /// The field of that name, or null.
    [[nodiscard]] const Member* member(std::string_view field_name) const;
    /// The enumerator of that name, or null.
    [[nodiscard]] const Enumerator* enumerator(std::string_view enumerator_name) const;
};

/// The described struct with this name, or null. "Timer" is the game's Timer if it has one, and otherwise the built-in
/// one. "game::Timer" is only the game's, and "pw::Timer" only the built-in one.
const Type* find_type(std::string_view name);

/// Throws `Error` if two of the game's described structs have the same name.
void check_type_names();

}  // namespace pinwheel
