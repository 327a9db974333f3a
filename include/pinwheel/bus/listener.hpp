#pragma once

#include <functional>
#include <pinwheel/reflection/value.hpp>

namespace pinwheel::detail {

/// Consecutive events of one type. `next` is the index of the first that the current listener has not received.
struct EventBatch {
    const Type* type = nullptr;
    const std::byte* events = nullptr;
    std::size_t count = 0;
    std::size_t next = 0;
};

class Listener {
public:
    Listener() = default;
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    virtual ~Listener() = default;

    virtual void dispatch_batch(EventBatch& batch) = 0;

    bool is_active = true;
    std::uint64_t order = 0;
    std::function<void()> disconnect;
};

/// The loop is compiled with the user's function inside it, so a batch costs one indirect call.
template <class Event, class F>
class ListenerOf final : public Listener {
public:
    explicit ListenerOf(F function) : function_{std::move(function)} {}

    void dispatch_batch(EventBatch& batch) override {
        const EventBatch copy = batch;
        std::size_t i = copy.next;
        try {
            for (; i < copy.count && is_active; ++i) {
                if constexpr (std::is_same_v<Event, ValueRef>) {
                    function_(ValueRef{*copy.type, copy.events + i * copy.type->size});
                } else {
                    function_(as<Event>(copy.events + i * sizeof(Event)));
                }
            }
        } catch (...) {
            batch.next = i + 1;
            throw;
        }
    }

private:
    F function_;
};

}  // namespace pinwheel::detail
