#pragma once

#include <array>
#include <pinwheel/reflection/describe.hpp>
#include <string>

namespace pinwheel {

/// A non-owning view of a described value whose type is known only at run time. The value must outlive it.
class ValueRef {
public:
    ValueRef(const Type& type, const std::byte* bytes) : type_{&type}, bytes_{bytes} {}
    template <Described T>
    ValueRef(const T& value) : ValueRef{type_of<T>(), detail::bytes_of(value)} {}

    [[nodiscard]] const Type& type() const { return *type_; }
    [[nodiscard]] const std::byte* bytes() const { return bytes_; }
    /// The name given to PINWHEEL_DESCRIBE. A built-in type that shares it with one of the game's has the prefix
    /// "pw::".
    [[nodiscard]] std::string_view name() const { return type_->display_name; }
    /// One field of a record.
    [[nodiscard]] ValueRef field(const Member& member) const { return {*member.type, bytes_ + member.offset}; }
    /// The value, if it is a T; otherwise null.
    template <class T>
    [[nodiscard]] const T* as() const {
        return type_ == &type_of<T>() ? &detail::as<T>(bytes_) : nullptr;
    }

    /// The name of an enum's value. It is empty if the value has none, or is not an enum.
    [[nodiscard]] std::string_view enumerator() const;
    /// The value as one line of JSON.
    [[nodiscard]] std::string json() const;
    /// A hash of the fields that is the same on every machine.
    [[nodiscard]] std::uint64_t hash() const;

private:
    const Type* type_;
    const std::byte* bytes_;
};

/// Whether two values have one type and equal fields. Floats compare by their bits, with all NaNs as one.
bool same(ValueRef a, ValueRef b);

/// Owns a described value whose type is known only at run time, such as a command or an event.
class Value {
public:
    /// The type's default value.
    explicit Value(const Type& type) : Value{ValueRef{type, type.default_value}} {}
    /// A copy.
    explicit Value(ValueRef value);
    template <Described T>
    Value(const T& value) : Value{ValueRef{value}} {}

    Value(const Value& other) : Value{other.ref()} {}
    Value(Value&& other) noexcept;
    Value& operator=(Value other) noexcept;
    ~Value();

    /// Parses `json` as a value of `type`. A missing field keeps its default. Throws `Error`, with the field's path,
    /// for invalid JSON, an unknown field, a value of the wrong type or out of range, or a duplicate key.
    static Value from_json(const Type& type, std::string_view json);

    /// A view that is valid until this Value is moved, assigned or destroyed.
    [[nodiscard]] ValueRef ref() const { return {*type_, heap_ != nullptr ? heap_ : small_.data()}; }
    operator ValueRef() const { return ref(); }
    [[nodiscard]] const Type& type() const { return *type_; }
    [[nodiscard]] std::string_view name() const { return type_->display_name; }
    [[nodiscard]] std::string json() const { return ref().json(); }
    [[nodiscard]] std::byte* bytes() { return heap_ != nullptr ? heap_ : small_.data(); }
    /// The value, if it is a T; otherwise null.
    template <class T>
    [[nodiscard]] const T* as() const {
        return ref().as<T>();
    }

    friend bool operator==(const Value& a, const Value& b) { return same(a, b); }

private:
    const Type* type_;
    std::byte* heap_ = nullptr;
    alignas(std::max_align_t) std::array<std::byte, 48> small_{};  // Holds a trivial value that fits.
};

}  // namespace pinwheel
