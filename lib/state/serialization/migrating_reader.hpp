#pragma once

#include <map>
#include <memory>
#include <set>
#include "state/serialization/array_map.hpp"
#include "state/serialization/enum_map.hpp"
#include "state/serialization/schema.hpp"

namespace pinwheel {

/// Reads values of a file's stored types into the game's current types. Each value either keeps its meaning, or is
/// refused with an `Error` that names the migration to add. Whatever the file lacks keeps its default.
///
/// A `stored` parameter is an index in the schema.
class MigratingReader {
public:
    explicit MigratingReader(Schema schema);

    [[nodiscard]] const Schema& schema() const { return schema_->types; }
    [[nodiscard]] const std::shared_ptr<const detail::SourceSchema>& get_source_schema() const { return schema_; }
    /// The current struct with the name of `stored`, or null if a migration removed it. Throws `Error` if it is
    /// unknown.
    [[nodiscard]] const Type* get_current_type(std::size_t stored) const;
    /// Whether BinaryReader::values can read `stored` as `type`, with no conversion and no check.
    bool is_unchanged(std::size_t stored, const Type& type);

    /// Reads one value into `destination`, which holds a constructed `type`.
    void read(BinaryReader& in, std::size_t stored, const Type& type, std::byte* destination);
    /// The same, for a caller that has already set the default floating-point environment.
    void read_in_default_environment(BinaryReader& in, std::size_t stored, const Type& type, std::byte* destination);
    /// Advances `in` past one value.
    void skip(BinaryReader& in, std::size_t stored, int depth = 0) const;

private:
    using TypePair = std::pair<std::size_t, const Type*>;

    /// The field that contains a value, and how deeply the value is nested.
    struct FieldContext {
        int depth = 0;
        const StoredType* owner = nullptr;
        const StoredMember* field = nullptr;
        int array_depth = 0;  ///< How many arrays enclose the value within `field`.

        [[nodiscard]] FieldContext enter() const { return {depth + 1, owner, field, array_depth}; }
        [[nodiscard]] std::string get_path() const;
    };

    /// The name in a `game.removed` that left a value unread, or nothing if the value was read.
    using Removal = std::optional<std::string>;

    bool is_identical(std::size_t stored, const Type& type, std::set<TypePair>& assumed) const;
    const std::vector<const Member*>& get_target_members(std::size_t stored, const Type& type);
    const EnumMap& get_enum_map(std::size_t stored, const Type& type);

    [[nodiscard]] Removal read_value(BinaryReader& in, std::size_t stored, const Type& type, std::byte* destination,
                                     FieldContext context);
    void read_element(BinaryReader& in, std::size_t stored, const Type& type, std::byte* destination,
                      FieldContext context);
    Removal read_enum(BinaryReader& in, std::size_t stored, const Type& type, std::byte* destination,
                      FieldContext context);
    Removal read_record(BinaryReader& in, std::size_t stored, const Type& type, std::byte* destination,
                        FieldContext context);
    Removal read_variant(BinaryReader& in, std::size_t stored, const Type& type, std::byte* destination,
                         FieldContext context);
    void read_sequence(BinaryReader& in, const StoredType& from, const Type& type, std::byte* destination,
                       FieldContext context);
    void read_associative(BinaryReader& in, const StoredType& from, const Type& type, std::byte* destination,
                          FieldContext context);
    void read_array(BinaryReader& in, const StoredType& from, const Type& type, std::byte* destination,
                    FieldContext context);
    void read_enum_array(BinaryReader& in, const StoredType& from, const Type& type, std::byte* destination,
                         FieldContext context);
    void read_grid(BinaryReader& in, const StoredType& from, const Type& type, std::byte* destination,
                   FieldContext context);

    std::shared_ptr<const detail::SourceSchema> schema_;
    std::map<TypePair, bool> unchanged_;
    std::map<TypePair, std::vector<const Member*>> target_members_;
    std::map<TypePair, EnumMap> enum_maps_;
    std::map<TypePair, std::vector<std::optional<std::size_t>>> alternative_maps_;
    std::map<std::tuple<const StoredMember*, const StoredType*, const Type*, int>, std::optional<ArrayMap>> array_maps_;
    EnumNamesByLength renumbered_enums_;
};

}  // namespace pinwheel
