#pragma once

#include <cstring>
#include <pinwheel/reflection/type.hpp>
#include <utility>

namespace pinwheel::detail {

/// A contiguous array of events of one type. `clear` keeps its capacity.
class EventBuffer {
public:
    explicit EventBuffer(const Type& type) : type_{&type} {}
    EventBuffer(const EventBuffer&) = delete;
    EventBuffer& operator=(const EventBuffer&) = delete;
    ~EventBuffer() {
        clear();
        delete[] bytes_;
    }

    [[nodiscard]] std::byte* begin() const { return bytes_; }
    [[nodiscard]] std::byte* limit() const { return bytes_ + capacity_; }

    /// Makes sure that one more event fits.
    void reserve() {
        if (used == capacity_) [[unlikely]] {
            grow();
        }
    }

    void clear() {
        for (std::size_t at = 0; at < used && !type_->trivial; at += type_->size) {
            type_->destroy(bytes_ + at);
        }
        used = 0;
    }

    std::size_t used = 0;  ///< In bytes.

private:
    [[gnu::noinline]] void grow() {
        const std::size_t capacity = capacity_ == 0 ? 4 * type_->size : 2 * capacity_;
        auto* bytes = new std::byte[capacity];
        for (std::size_t at = 0; at < used && !type_->trivial; at += type_->size) {
            type_->move(bytes + at, bytes_ + at);
            type_->destroy(bytes_ + at);
        }
        if (type_->trivial && used != 0) {
            std::memcpy(bytes, bytes_, used);
        }
        delete[] std::exchange(bytes_, bytes);
        capacity_ = capacity;
    }

    const Type* type_;
    std::byte* bytes_ = nullptr;
    std::size_t capacity_ = 0;
};

}  // namespace pinwheel::detail
