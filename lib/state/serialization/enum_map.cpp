#include "state/serialization/enum_map.hpp"
#include <algorithm>
#include <bit>
#include <charconv>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "state/serialization/numeric_conversion.hpp"

namespace pinwheel {
namespace {

std::uint64_t get_value_mask(std::size_t size) {
    return ~std::uint64_t{0} >> (64 - 8 * size);
}

std::string format_enum_number(const StoredType& type, std::uint64_t bits) {
    const std::uint64_t mask = get_value_mask(get_value_size(type));
    const bool is_negative = type.kind == Kind::signed_integer && bits > mask / 2;
    return is_negative ? format_text("-{}", (0 - bits) & mask) : format_text("{}", bits);
}

std::string_view find_enumerator_name(const Type& type, std::uint64_t bits) {
    return ValueRef{type, detail::bytes_of(bits)}.enumerator();
}

/// Whether the file's writer would have stored a name for `bits`. Format 1 stored none, and format 2 only those from
/// -16 to 255 and the single bits.
bool could_store_name(const StoredType& type, std::uint64_t bits) {
    const bool is_format2_probe =
        bits < 256 || bits >= get_value_mask(get_value_size(type)) - 15 || std::has_single_bit(bits);
    return type.qualified || (is_format2_probe && !type.enumerators.empty());
}

}  // namespace

std::size_t get_value_size(const StoredType& type) {
    return type.kind == Kind::boolean ? 1 : type.size;
}

std::optional<std::uint64_t> parse_enum_number(std::string_view text, Kind kind, std::size_t size) {
    const bool is_negative = text.starts_with('-');
    const std::uint64_t mask = get_value_mask(size);
    const std::uint64_t max_positive = kind == Kind::boolean ? 1 : kind == Kind::signed_integer ? mask / 2 : mask;
    const std::uint64_t max_negative = kind == Kind::signed_integer ? mask / 2 + 1 : 0;
    std::uint64_t magnitude = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + (is_negative ? 1 : 0), end, magnitude) != std::from_chars_result{end, {}} ||
        magnitude > (is_negative ? max_negative : max_positive)) {
        return {};
    }
    return (is_negative ? 0 - magnitude : magnitude) & mask;
}

bool keeps_enumerator_values(const StoredType& stored, const Type& current) {
    return std::ranges::all_of(stored.enumerators, [&](const StoredMember& enumerator) {
        return !enumerator.removed && find_enumerator_name(current, enumerator.bits) == enumerator.name;
    });
}

bool is_enum_unchanged(const StoredType& stored, const Type& current) {
    return keeps_enumerator_values(stored, current) &&
           std::ranges::all_of(current.enumerators, [&](const Enumerator& enumerator) {
               return !could_store_name(stored, enumerator.bits) ||
                      std::ranges::binary_search(stored.enumerators, enumerator.bits, {}, &StoredMember::bits);
           });
}

EnumMap::EnumMap(const StoredType& stored, const Type& current)
    : stored_{stored}, current_{current}, keeps_values_{keeps_enumerator_values(stored, current)} {
    std::uint64_t used_bits = 0;
    int mask_count = 0;
    for (const StoredMember& enumerator : stored.enumerators) {
        const Enumerator* target = enumerator.removed ? nullptr : current.enumerator(enumerator.name);
        // A migration that does not fit this enum was meant for the other one with the same name.
        if (target == nullptr && stored.has_ambiguous_name) {
            target = current.enumerator(enumerator.original_name);
        }
        targets_.push_back(target);
        used_bits |= enumerator.bits;
        flag_bits_ |= std::has_single_bit(enumerator.bits) ? enumerator.bits : 0;
        mask_count += std::popcount(enumerator.bits) > 1 ? 1 : 0;
    }
    // An enum that counts up, as in {0, 1, 2, 3, 4}, also consists of bits and masks, but it has no gaps.
    const auto has_gaps = [&] {
        return stored.enumerators.back().bits - stored.enumerators.front().bits >= stored.enumerators.size();
    };
    is_flag_set_ = used_bits == flag_bits_ && mask_count < std::popcount(flag_bits_) && (mask_count == 0 || has_gaps());
}

std::optional<std::uint64_t> EnumMap::convert(std::uint64_t stored_bits) const {
    const StoredMember* enumerator = find_stored(stored_bits);
    if (enumerator == nullptr) {
        return convert_unnamed(stored_bits);
    }
    const std::optional<std::uint64_t> bits = convert_named(*enumerator);
    // A mask such as `all` may have gained a flag, which the stored value did not include.
    if (bits && is_flag_set_ && !enumerator->renamed && std::popcount(stored_bits) > 1 && are_flags_kept(stored_bits)) {
        if (const std::optional<std::uint64_t> flags = convert_flags(stored_bits); flags != bits) {
            throw Error{
                format_text("it holds the mask {0}.{1}, whose flags have changed; add game.renamed(\"{0}.{1}\", "
                            "\"{0}.{2}\") to keep the old flags, or game.renamed(\"{0}.{1}\", \"{0}.{1}\") "
                            "to follow the name",
                            stored_.name, enumerator->name, flags.value_or(0))};
        }
    }
    return bits;
}

const StoredMember* EnumMap::find_stored(std::uint64_t bits) const {
    const auto found = std::ranges::lower_bound(stored_.enumerators, bits, {}, &StoredMember::bits);
    return found != stored_.enumerators.end() && found->bits == bits ? &*found : nullptr;
}

std::optional<std::uint64_t> EnumMap::convert_named(const StoredMember& enumerator) const {
    if (const Enumerator* target = targets_[static_cast<std::size_t>(&enumerator - stored_.enumerators.data())]) {
        return target->bits;
    }
    if (enumerator.removed) {
        return {};
    }
    if (const std::optional<std::uint64_t> bits = parse_enum_number(enumerator.name, current_.kind, current_.size)) {
        return bits;
    }
    throw_unknown_name("enumerator", format_text("{}.{}", stored_.name, enumerator.name),
                       format_text("{}.new_name", stored_.name));
}

/// Whether each of `stored_bits` is removed or is still a single bit.
bool EnumMap::are_flags_kept(std::uint64_t stored_bits) const {
    for (std::uint64_t remaining = stored_bits; remaining != 0; remaining &= remaining - 1) {
        const auto flag = convert_named(*find_stored(std::uint64_t{1} << std::countr_zero(remaining)));
        if (flag && !std::has_single_bit(*flag)) {
            return false;
        }
    }
    return true;
}

std::optional<std::uint64_t> EnumMap::convert_flags(std::uint64_t stored_bits) const {
    std::optional<std::uint64_t> result;
    for (std::uint64_t remaining = stored_bits; remaining != 0; remaining &= remaining - 1) {
        if (const auto flag = convert_named(*find_stored(std::uint64_t{1} << std::countr_zero(remaining)))) {
            result = result.value_or(0) | *flag;
        }
    }
    return result;
}

std::optional<std::uint64_t> EnumMap::convert_unnamed(std::uint64_t stored_bits) const {
    std::uint64_t bits = 0;
    // In format 2, a value such as 1001 may be an enumerator that had no stored name, rather than a set of flags.
    const bool may_be_flags = is_flag_set_ || could_store_name(stored_, stored_bits);
    if (stored_bits != 0 && (stored_bits & ~flag_bits_) == 0 && may_be_flags) {
        if (!are_flags_kept(stored_bits)) {
            throw_unnamed(stored_bits, "its bits are no longer flags");
        }
        bits = convert_flags(stored_bits).value_or(0);
        if (std::popcount(bits) <= 1) {
            return bits;  // Migrations removed or merged the other flags.
        }
    } else if (!keeps_values_ && !(stored_bits == 0 && is_flag_set_)) {
        throw_unnamed(stored_bits, "the enumerators' values have changed");
    } else {
        const std::string_view bytes{reinterpret_cast<const char*>(&stored_bits), get_value_size(stored_)};
        if (!convert_number(bytes, stored_.kind, current_, detail::bytes_of(bits)) ||
            (current_.kind == Kind::boolean && bits > 1)) {
            throw_unnamed(stored_bits, "it does not fit the enum's underlying type");
        }
    }
    const std::string_view name = find_enumerator_name(current_, bits);
    if (!name.empty() && could_store_name(stored_, stored_bits)) {
        throw_unnamed(stored_bits, format_text("it would now be {}", name));
    }
    return bits;
}

void EnumMap::throw_unnamed(std::uint64_t stored_bits, std::string_view reason) const {
    throw Error{
        format_text("it holds the number {1}, which had no name in {0}, and {2}; add "
                    "game.renamed(\"{0}.{1}\", \"{0}.name_or_number\") or game.removed(\"{0}.{1}\")",
                    stored_.name, format_enum_number(stored_, stored_bits), reason)};
}

}  // namespace pinwheel
