#include <algorithm>
#include <pinwheel/reflection/value.hpp>
#include "reflection/binary_codec.hpp"

namespace pinwheel {

std::string_view ValueRef::enumerator() const {
    const std::span<const Enumerator> all = type_->enumerators;
    if (all.empty()) {
        return {};
    }
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes_, type_->size);
    const auto found = std::ranges::lower_bound(all, bits, {}, &Enumerator::bits);
    return found != all.end() && found->bits == bits ? found->name : std::string_view{};
}

std::uint64_t ValueRef::hash() const {
    return hash_values(*type_, bytes_, 1, type_->hash_name);
}

bool same(ValueRef a, ValueRef b) {
    const Type& type = a.type();
    if (&type != &b.type()) {
        return false;
    }
    if (type.trivial && std::memcmp(a.bytes(), b.bytes(), type.size) == 0) {
        return true;
    }
    if (bytes_are_encoding(type, a.bytes(), 1)) {
        return false;
    }
    // Most large values that differ do so in an early field or element, which saves encoding them whole.
    if (type.kind == Kind::record && !type.trivial) {
        return std::ranges::all_of(type.members,
                                   [&](const Member& member) { return same(a.field(member), b.field(member)); });
    }
    if (const Elements& elements = type.elements; type.kind == Kind::list && elements.data != nullptr) {
        const std::size_t size = elements.size(a.bytes());
        const Type& element = elements.type(0);
        if (size != elements.size(b.bytes()) ||
            (size != 0 && !same({element, elements.data(a.bytes())}, {element, elements.data(b.bytes())}))) {
            return false;
        }
    }
    const std::string_view both = encode_for_hashing([&](BinaryWriter& writer) {
        writer.value(a);
        writer.value(b);
    });
    // No encoding is the start of another, so the halves are equal only if they are the two values.
    return both.substr(0, both.size() / 2) == both.substr(both.size() / 2);
}

Value::Value(ValueRef value) : type_{&value.type()} {
    if (type_->trivial && type_->size <= small_.size()) {
        std::memcpy(small_.data(), value.bytes(), type_->size);
        return;
    }
    heap_ = new std::byte[type_->size];
    try {
        copy_construct(*type_, heap_, value.bytes());
    } catch (...) {
        delete[] heap_;
        throw;
    }
}

Value::Value(Value&& other) noexcept
    : type_{other.type_}, heap_{std::exchange(other.heap_, nullptr)}, small_{other.small_} {}

Value& Value::operator=(Value other) noexcept {
    std::swap(type_, other.type_);
    std::swap(heap_, other.heap_);
    small_ = other.small_;
    return *this;
}

Value::~Value() {
    if (heap_ != nullptr && !type_->trivial) {
        type_->destroy(heap_);
    }
    delete[] heap_;
}

}  // namespace pinwheel
