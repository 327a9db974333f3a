#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <pinwheel/bus/listener.hpp>
#include <pinwheel/bus/subscription.hpp>

namespace pinwheel {

/// An event of any described type: `name()`, `json()` and `as<T>()`.
using AnyEvent = ValueRef;

/// Where an event came from.
enum class EventOrigin : std::uint8_t {
    program,  ///< A view, a controller or the model posted it. If it is a command, the model runs it.
    rule,     ///< A rule emitted it during a tick. It is never taken as a command.
};

/// Identifies an event that a rule emitted.
struct EventCause {
    const Type* type = nullptr;
    std::int64_t tick = 0;  ///< The tick that emitted it. Over a network that tick may yet be amended.

    friend bool operator==(const EventCause&, const EventCause&) = default;
};

class Bus;

namespace detail {

class BusCore;
class ConcurrentEventQueue;

/// The end of the queue. `Bus::post` appends another event of the last type here without a function call.
struct WriteCursor {
    const std::uint32_t* key = nullptr;  // &number_of<T>: a constant that is distinct for each T
    std::byte* next = nullptr;
    std::byte* limit = nullptr;
};

class PendingEvent {
public:
    PendingEvent() = default;
    PendingEvent(const PendingEvent&) = delete;
    PendingEvent& operator=(const PendingEvent&) = delete;
    virtual ~PendingEvent() = default;
    virtual void post_to(Bus& bus) = 0;
};

}  // namespace detail

/// Posts to a bus from any thread. It may outlive the bus, and then does nothing.
class Sender {
public:
    /// Appends `event` to the bus's queue when its next `drain` begins.
    template <class Event>
    void post(Event event) const;

private:
    friend class Bus;
    explicit Sender(std::shared_ptr<detail::ConcurrentEventQueue> concurrent_queue)
        : queue_{std::move(concurrent_queue)} {}
    void send(std::unique_ptr<detail::PendingEvent> event) const;

    std::shared_ptr<detail::ConcurrentEventQueue> queue_;
};

/// One ordered queue of events of every type, and their listeners. It belongs to one thread; others use a Sender.
class Bus {
public:
    Bus();
    Bus(const Bus&) = delete;
    Bus& operator=(const Bus&) = delete;
    ~Bus();

    /// Calls `listener(const Event&)` for each such event, until the subscription ends.
    template <class Event, class F>
    Subscription on(F listener) {
        return subscribe(&detail::any_type<Event>(), *new detail::ListenerOf<Event, F>{std::move(listener)});
    }

    /// Calls `listener(const AnyEvent&)` for each event of a described type.
    template <class F>
    Subscription on_any(F listener) {
        return subscribe(nullptr, *new detail::ListenerOf<AnyEvent, F>{std::move(listener)});
    }

    /// Calls `listener(const AnyEvent&)` for each event of a type that is known only at run time.
    template <class F>
    Subscription on(const Type& type, F listener) {
        return subscribe(&type, *new detail::ListenerOf<AnyEvent, F>{std::move(listener)});
    }

    /// Adds an event to the end of the queue. A Value or an AnyEvent is posted as the event that it holds.
    template <class Event>
    void post(Event event) {
        if constexpr (std::is_same_v<Event, Value> || std::is_same_v<Event, AnyEvent>) {
            post_copy(event);
        } else {
            detail::WriteCursor& cursor = *cursor_;
            if (cursor.key != &detail::number_of<Event> || cursor.next == cursor.limit) {
                reserve_event(detail::any_type<Event>());
                cursor.key = &detail::number_of<Event>;
            }
            std::byte* const destination = cursor.next;
            new (destination) Event(std::move(event));
            cursor.next = destination + sizeof(Event);
        }
    }

    /// Adds an event that a rule emitted in `tick` to the end of the queue. The model calls this.
    void post_emitted(AnyEvent event, std::int64_t tick);
    /// The origin of the event that is being delivered. Call it from a listener.
    [[nodiscard]] EventOrigin get_event_origin() const;
    /// The emitted event that is being delivered, or whose listener posted the one that is. Otherwise it is empty.
    [[nodiscard]] std::optional<EventCause> get_event_cause() const;

    /// Calls `callback()` once, after every event that is in the queue now has reached all its listeners.
    void defer(std::function<void()> callback);
    /// As `defer`, but `callback` is discarded if the subscription `owner` ends first. Use it where `callback` refers
    /// to an object that may be destroyed, and pass a subscription of that object.
    void defer(const Subscription& owner, std::function<void()> callback);

    /// Delivers the queue, and whatever the listeners post meanwhile. A listener's exception propagates from here,
    /// and the next call resumes where this one stopped. Does nothing if it is called from a listener.
    void drain();

    /// A handle through which other threads can post.
    [[nodiscard]] Sender sender() const;

private:
    // Takes ownership of `listener`. A smart pointer here would be instantiated for each lambda.
    Subscription subscribe(const Type* type, detail::Listener& listener);
    void reserve_event(const Type& type);
    void post_copy(AnyEvent event);

    std::shared_ptr<detail::BusCore> core_;
    detail::WriteCursor* cursor_;
    Subscription deferred_;
};

template <class Event>
void Sender::post(Event event) const {
    struct PendingEventOf final : detail::PendingEvent {
        explicit PendingEventOf(Event&& content) : event{std::move(content)} {}
        void post_to(Bus& bus) override { bus.post(std::move(event)); }
        Event event;
    };
    send(std::make_unique<PendingEventOf>(std::move(event)));
}

}  // namespace pinwheel
