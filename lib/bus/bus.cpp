#include <algorithm>
#include <atomic>
#include <boost/signals2/dummy_mutex.hpp>
#include <boost/signals2/signal_type.hpp>
#include <mutex>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/core/error.hpp>
#include "bus/event_buffer.hpp"
#include "reflection/binary_codec.hpp"

namespace pinwheel::detail {

class ConcurrentEventQueue {
public:
    std::mutex mutex;
    std::vector<std::unique_ptr<PendingEvent>> events;
    std::atomic<bool> has_events{false};
    bool open = true;
};

/// The queue is delivered in rounds. Each channel is double-buffered: during a round, new events go into the other
/// buffer, so an event never moves while a listener reads it.
class BusCore {
public:
    /// Where a range of events came from.
    struct Source {
        std::uint32_t cause_number = 0;  // One more than an index into `causes`, or 0 for none.
        EventOrigin origin = EventOrigin::program;

        friend bool operator==(Source, Source) = default;
    };

    WriteCursor cursor;
    Source delivered_source;         // Of the batch that is being delivered.
    Source posting_source;           // Of the events that are posted now.
    std::vector<EventCause> causes;  // Cleared when the queue is empty.
    std::shared_ptr<ConcurrentEventQueue> concurrent_queue = std::make_shared<ConcurrentEventQueue>();
    bool draining = false;

    BusCore() = default;
    BusCore(const BusCore&) = delete;
    BusCore& operator=(const BusCore&) = delete;
    ~BusCore() { commit_cursor(); }  // So that the buffers destroy the last events too.

    void subscribe(const Type* type, const std::shared_ptr<Listener>& listener) {
        auto entry = std::make_shared<Entry>(Entry{listener, type, {}});
        listener->order = ++subscriptions_;
        listener->disconnect = [this, order = listener->order] { unsubscribe(order); };
        if (type != nullptr) {
            connect(*entry, channel(*type));
        }
        for (std::size_t i = 0; type == nullptr && i < channels_.size(); ++i) {
            if (channels_[i] && channels_[i]->type.kind != Kind::opaque) {
                connect(*entry, *channels_[i]);
            }
        }
        entries_.push_back(std::move(entry));
    }

    /// Ends every subscription. A drain that is under way stops after the current listener.
    void close() {
        closed_ = true;
        for (const auto& entry : entries_) {
            entry->listener->is_active = false;
        }
    }

    void reserve_event(const Type& type) {
        commit_cursor();
        Channel& to = channel(type);
        EventBuffer& buffer = to.buffers[posting_buffer_];
        buffer.reserve();
        if (posted_.empty() || posted_.back().channel != &to || posted_.back().source != posting_source) {
            posted_.push_back({&to, buffer.used, buffer.used, posting_source});
        }
        cursor = {nullptr, buffer.begin() + buffer.used, buffer.limit()};
    }

    void set_posting_source(Source source) {
        commit_cursor();
        posting_source = source;
    }

    void set_delivered_source(Source source) {
        delivered_source = source;
        set_posting_source({source.origin == EventOrigin::rule ? source.cause_number : 0});
    }

    void deliver() {
        std::size_t events = 0;
        for (int round = 0; !closed_; ++round) {
            for (; next_ < round_.size() && !closed_; ++next_) {
                emit(round_[next_]);
                events += round > 1 ? batch_.count : 0;
            }
            for (const BufferRange& delivered : round_) {
                delivered.channel->buffers[1 - posting_buffer_].clear();
            }
            round_.clear();
            next_ = 0;
            if (posted_.empty()) {
                set_delivered_source({});
                causes.clear();
                return;
            }
            commit_cursor();
            if (round > max_rounds || events > max_cascaded_events) {
                throw_event_cycle();
            }
            round_.swap(posted_);
            posting_buffer_ = 1 - posting_buffer_;
        }
    }

private:
    static constexpr int max_rounds = 1'000'000;
    static constexpr std::size_t max_cascaded_events = 10'000'000;

    struct CallAll {
        using result_type = void;
        template <class Slots>
        void operator()(Slots slot, const Slots& last) const {
            for (; slot != last; ++slot) {
                *slot;
            }
        }
    };
    /// The one kind of slot, so that Signals2 calls it directly and not through a boost::function.
    struct Slot {
        using result_type = void;
        void operator()() const {
            // After an exception the batch is emitted again, and each listener resumes at its next event.
            if (listener->order >= bus->current_listener_) {
                bus->batch_.next = listener->order == bus->current_listener_ ? bus->batch_.next : 0;
                bus->current_listener_ = listener->order;
                listener->dispatch_batch(bus->batch_);
            }
        }
        BusCore* bus = nullptr;
        std::shared_ptr<Listener> listener;
    };
    using Signal =
        boost::signals2::signal_type<void(), boost::signals2::keywords::combiner_type<CallAll>,
                                     boost::signals2::keywords::slot_function_type<Slot>,
                                     boost::signals2::keywords::mutex_type<boost::signals2::dummy_mutex>>::type;

    struct Channel {
        explicit Channel(const Type& event) : type{event}, buffers{EventBuffer{event}, EventBuffer{event}} {}
        const Type& type;
        std::array<EventBuffer, 2> buffers;
        Signal signal;
    };

    /// Consecutive events of one type and origin, as byte offsets into a buffer.
    struct BufferRange {
        Channel* channel;
        std::size_t from;
        std::size_t to;
        Source source;
    };

    struct Entry {
        std::shared_ptr<Listener> listener;
        const Type* type;  // Null for every described type.
        std::vector<boost::signals2::scoped_connection> connections;
    };

    Channel& channel(const Type& type) {
        return type.number < channels_.size() && channels_[type.number] ? *channels_[type.number] : open(type);
    }

    [[gnu::noinline]] Channel& open(const Type& type) {
        channels_.resize(std::max<std::size_t>(channels_.size(), type.number + 1));
        Channel& made = *(channels_[type.number] = std::make_unique<Channel>(type));
        for (const auto& entry : entries_) {
            if (entry->type == nullptr && type.kind != Kind::opaque) {
                connect(*entry, made);
            }
        }
        return made;
    }

    void connect(Entry& entry, Channel& to) {
        entry.connections.emplace_back(to.signal.connect(Slot{this, entry.listener}));
    }

    void unsubscribe(std::uint64_t order) {
        const auto found =
            std::ranges::lower_bound(entries_, order, {}, [](const auto& entry) { return entry->listener->order; });
        const auto entry = std::move(*found);  // Its destructor may reenter, so it outlives the erase.
        entries_.erase(found);
    }

    /// Adds the events that `Bus::post` wrote through `cursor` to the last range.
    void commit_cursor() {
        if (cursor.next != nullptr) {
            BufferRange& last = posted_.back();
            EventBuffer& buffer = last.channel->buffers[posting_buffer_];
            last.to = buffer.used = static_cast<std::size_t>(cursor.next - buffer.begin());
            cursor = {};
        }
    }

    // Inlining Signals2's layers of iterators and locks saves a good part of an emission.
    [[gnu::flatten]] void emit(const BufferRange& range) {
        Channel& from = *range.channel;
        const std::size_t size = range.to - range.from;
        if (range.source != delivered_source) [[unlikely]] {
            set_delivered_source(range.source);
        }
        batch_.type = &from.type;
        batch_.events = from.buffers[1 - posting_buffer_].begin() + range.from;
        batch_.count = size == from.type.size ? 1 : size / from.type.size;
        from.signal();
        current_listener_ = 0;
    }

    [[noreturn]] void throw_event_cycle() {
        const std::string name{posted_.back().channel->type.name};
        for (const BufferRange& dropped : posted_) {
            dropped.channel->buffers[posting_buffer_].clear();
        }
        posted_.clear();
        throw Error{"listeners keep posting " + name + " in answer to each other, so the bus would never be drained"};
    }

    std::vector<std::unique_ptr<Channel>> channels_;  // By Type::number.
    std::vector<std::shared_ptr<Entry>> entries_;     // In order of subscription.
    std::uint64_t subscriptions_ = 0;
    bool closed_ = false;

    std::vector<BufferRange> posted_;
    std::size_t posting_buffer_ = 0;
    std::vector<BufferRange> round_;
    std::size_t next_ = 0;
    EventBatch batch_;
    std::uint64_t current_listener_ = 0;  // The order of the listener that is receiving `batch_`, or that threw.
};

}  // namespace pinwheel::detail

namespace pinwheel {

namespace {

struct DeferredCall {
    std::function<void()> callback;
    std::weak_ptr<detail::Listener> owner;
};

void run_deferred_call(const DeferredCall& call) {
    if (const auto owner = call.owner.lock(); owner && owner->is_active) {
        call.callback();
    }
}

}  // namespace

Bus::Bus()
    : core_{std::make_shared<detail::BusCore>()},
      cursor_{&core_->cursor},
      deferred_{on<DeferredCall>(run_deferred_call)} {}

Bus::~Bus() {
    core_->close();
    const std::lock_guard lock{core_->concurrent_queue->mutex};
    core_->concurrent_queue->open = false;
}

Subscription Bus::subscribe(const Type* type, detail::Listener& listener) {
    const std::shared_ptr<detail::Listener> owned{&listener};
    core_->subscribe(type, owned);
    return Subscription{owned};
}

[[gnu::flatten]] void Bus::reserve_event(const Type& type) {
    core_->reserve_event(type);
}

void Bus::post_copy(AnyEvent event) {
    reserve_event(event.type());
    copy_construct(event.type(), cursor_->next, event.bytes());
    cursor_->next += event.type().size;
}

void Bus::post_emitted(AnyEvent event, std::int64_t tick) {
    std::vector<EventCause>& causes = core_->causes;
    if (const EventCause cause{&event.type(), tick}; causes.empty() || causes.back() != cause) {
        causes.push_back(cause);
    }
    const detail::BusCore::Source previous = core_->posting_source;
    core_->set_posting_source({static_cast<std::uint32_t>(causes.size()), EventOrigin::rule});
    try {
        post_copy(event);
    } catch (...) {
        core_->set_posting_source(previous);
        throw;
    }
    core_->set_posting_source(previous);
}

EventOrigin Bus::get_event_origin() const {
    return core_->delivered_source.origin;
}

std::optional<EventCause> Bus::get_event_cause() const {
    const std::uint32_t number = core_->delivered_source.cause_number;
    return number != 0 ? std::optional{core_->causes[number - 1]} : std::nullopt;
}

void Bus::defer(std::function<void()> callback) {
    defer(deferred_, std::move(callback));
}

void Bus::defer(const Subscription& owner, std::function<void()> callback) {
    post(DeferredCall{std::move(callback), owner.listener_});
}

void Bus::drain() {
    if (core_->draining) {
        return;
    }
    if (detail::ConcurrentEventQueue& concurrent_queue = *core_->concurrent_queue; concurrent_queue.has_events) {
        std::unique_lock lock{concurrent_queue.mutex};
        const auto events = std::exchange(concurrent_queue.events, {});
        concurrent_queue.has_events = false;
        lock.unlock();
        for (const auto& event : events) {
            event->post_to(*this);
        }
    }
    const auto core = core_;  // A listener may destroy this bus.
    core->draining = true;
    try {
        core->deliver();
    } catch (...) {
        core->set_delivered_source({});
        core->draining = false;
        throw;
    }
    core->draining = false;
}

Sender Bus::sender() const {
    return Sender{core_->concurrent_queue};
}

void Sender::send(std::unique_ptr<detail::PendingEvent> event) const {
    const std::lock_guard lock{queue_->mutex};
    if (queue_->open) {
        queue_->events.push_back(std::move(event));
        queue_->has_events = true;
    }
}

}  // namespace pinwheel
