#include <pinwheel/core/error.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/state/save.hpp>
#include <pinwheel/views/recorder.hpp>
#include "core/format.hpp"
#include "platform/exit_hook.hpp"
#include "platform/output_file.hpp"
#include "state/serialization/recording_format.hpp"

namespace pinwheel {

class Recorder::Impl {
public:
    Impl(Bus& bus, std::string path)
        : path_{std::move(path)},
          subscriptions_{bus.on<Load>([this](const Load&) { ++pending_load_count_; }),
                         bus.on<Seek>([this](const Seek&) { ++pending_seek_count_; }),
                         bus.on<Restored>([this](const Restored& event) { defer_restore(event.snapshot); }),
                         bus.on<Confirmed>([this](const Confirmed& tick) { add_tick(tick); }),
                         bus.on<Seated>([this](const Seated& seated) { seat_ = seated.player; }),
                         bus.on<TickFailed>([this](const TickFailed& failure) { add_failure(failure); }),
                         bus.on<Stopped>([this](const Stopped&) { add_end(); })} {}

    std::string get_bytes() {
        if (!apply_restore()) {
            throw Error{"there is nothing to record yet: the model has not started"};
        }
        RecordingWriter tail = writer_;
        if (!is_terminated_) {
            tail.flush_ticks(world_);
            tail.write_end();
        }
        return (file_ ? file_->read_content() : encode_opening()) + tail.take_bytes();
    }

private:
    // With no file, the recording restarts from the present world whenever it reaches this size.
    static constexpr std::size_t max_in_memory_bytes = std::size_t{16} << 20;

    [[nodiscard]] bool has_path() const { return !path_.empty(); }

    [[nodiscard]] std::string encode_opening() const {
        RecordingWriter writer;
        writer.write_header(first_world_->game());
        writer.write_start(*first_world_);
        return writer.take_bytes();
    }

    /// A rewind posts Restored for each frame, and only the one from which play resumes is recorded.
    void defer_restore(const Snapshot& world) {
        restored_world_ = world;
        const bool is_seek = pending_load_count_ == 0 && pending_seek_count_ > 0;
        if (int& count = is_seek ? pending_seek_count_ : pending_load_count_; count > 0) {
            --count;
        }
        has_left_timeline_ |= !is_seek;
    }

    /// Records the last Restored, if that is still to do. Returns whether there is a world.
    bool apply_restore() {
        if (restored_world_) {
            flush_pending_ticks();
            const bool is_rewind = !std::exchange(has_left_timeline_, false) &&
                                   restored_world_->tick() >= take_start_tick_ &&
                                   restored_world_->tick() <= world_.tick();
            world_ = *std::exchange(restored_world_, {});
            is_terminated_ = false;
            if (!first_world_ || !has_path()) {
                begin_recording();
            } else if (!is_rewind) {
                begin_take();
            }
        }
        return first_world_.has_value();
    }

    void begin_recording() {
        writer_ = RecordingWriter{};
        written_seat_ = 0;
        if (has_path()) {
            writer_.write_header(world_.game());
            begin_take();
            OutputFile file{path_, recording_output};
            file.write(writer_.take_bytes());
            file.commit_and_keep_open();
            file_.emplace(std::move(file));
        }
        first_world_ = world_;
    }

    void begin_take() {
        writer_.write_start(world_);
        take_start_tick_ = world_.tick();
    }

    void add_tick(const Confirmed& tick) {
        if (!apply_restore() || tick.snapshot.tick() != world_.tick() + 1) {
            restored_world_ = tick.snapshot;
            has_left_timeline_ = true;
            return;
        }
        world_ = tick.snapshot;
        is_terminated_ = false;
        if (std::exchange(written_seat_, seat_) != seat_) {
            writer_.write_seat(seat_);
        }
        const auto hash_byte = has_path() ? std::optional{static_cast<std::uint8_t>(world_.hash())} : std::nullopt;
        writer_.add_tick(world_.game(), tick.commands, hash_byte);
        if (writer_.get_pending_tick_count() == max_ticks_per_chunk) {
            writer_.flush_ticks(world_);
            if (has_path()) {
                writer_.write_keyframe_if_due(world_);
                write_to_file();
            } else if (writer_.get_total_size() > max_in_memory_bytes) {
                restored_world_ = world_;
            }
        }
    }

    void add_failure(const TickFailed& failure) {
        if (apply_restore() && failure.tick == world_.tick() + 1) {
            writer_.flush_ticks(world_);
            writer_.write_failure(world_.game(), failure.commands);
            is_terminated_ = true;
            write_to_file();
        }
    }

    void add_end() {
        if (apply_restore()) {
            writer_.flush_ticks(world_);
            writer_.write_end();
            is_terminated_ = true;
            write_to_file();
        }
    }

    void flush_pending_ticks() {
        if (has_path() && writer_.get_pending_tick_count() > 0) {
            writer_.flush_ticks(world_);
            write_to_file();
        }
    }

    /// After one error it writes nothing more, so the file stays a valid prefix of the run.
    void write_to_file() {
        if (!file_) {
            return;
        }
        const std::string bytes = writer_.take_bytes();
        if (std::exchange(has_write_failed_, true)) {
            return;
        }
        if (writer_.get_total_size() > max_file_bytes) {
            throw Error{format_text("cannot write {}: a recording holds at most {} bytes", path_, max_file_bytes)};
        }
        file_->write(bytes);
        has_write_failed_ = false;
    }

    std::string path_;
    std::optional<OutputFile> file_;
    bool has_write_failed_ = false;

    std::optional<Snapshot> first_world_;  // With no file, it is encoded only by `get_bytes`.
    RecordingWriter writer_;               // The chunks that are not yet in the file; with no file, all later chunks.
    bool is_terminated_ = false;           // The last chunk is an end or a failure.

    int seat_ = 0;
    int written_seat_ = 0;

    Snapshot world_;
    std::optional<Snapshot> restored_world_;
    int pending_load_count_ = 0;  // Requests whose Restored has not arrived.
    int pending_seek_count_ = 0;
    bool has_left_timeline_ = false;  // Something other than seeks led to `restored_world_`.
    TickNumber take_start_tick_ = 0;

    std::array<Subscription, 7> subscriptions_;
    ExitHook exit_hook_{[this] { flush_pending_ticks(); }};
};

Recorder::Recorder(Bus& bus, std::string path) : impl_{std::make_shared<Impl>(bus, std::move(path))} {}

Recorder::~Recorder() = default;

std::string Recorder::bytes() {
    return impl_->get_bytes();
}

}  // namespace pinwheel
