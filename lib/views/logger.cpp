#include <condition_variable>
#include <mutex>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/views/logger.hpp>
#include <thread>
#include "platform/exit_hook.hpp"
#include "platform/output_file.hpp"
#include "reflection/json.hpp"

namespace pinwheel {

class Logger::Impl {
public:
    explicit Impl(const std::string& path) : file_{path, log_output} {}

    void add_tick(const Confirmed& tick) {
        std::unique_lock lock{mutex_};
        batch_taken_.wait(lock, [this] { return pending_text_.size() < max_pending_bytes; });
        if (std::exchange(is_restore_pending_, false)) {
            begin_line(tick.snapshot.tick() - 1, "Restored").append("{}}\n");
        }
        has_started_ = true;
        for (const auto* events : {&tick.commands, &tick.events}) {
            for (const Value& event : *events) {
                append_json(begin_line(tick.snapshot.tick(), event.name()), event);
                pending_text_ += "}\n";
            }
        }
        rethrow_write_error();
    }

    // A rewind posts Restored for each frame. Only the one from which play resumes gets a line.
    void mark_restored() { is_restore_pending_ = has_started_; }

    /// Waits until every line is written, and throws the error of a failed write.
    void close() {
        if (writer_thread_.joinable()) {
            std::unique_lock lock{mutex_};
            is_closing_ = true;
            lock.unlock();
            close_requested_.notify_one();
            writer_thread_.join();
        }
        rethrow_write_error();
    }

private:
    // A stalled reader, such as a pager, blocks the game at this size and cannot exhaust memory.
    static constexpr std::size_t max_pending_bytes = std::size_t{64} << 20;

    std::string& begin_line(TickNumber tick, std::string_view event_name) {
        pending_text_.append(R"({"tick":)").append(std::to_string(tick));
        return pending_text_.append(R"(,"event":")").append(event_name).append(R"(","data":)");
    }

    void rethrow_write_error() {
        if (write_error_ && !std::exchange(is_error_reported_, true)) {
            std::rethrow_exception(write_error_);
        }
    }

    // It wakes on a timer, since a notification for each tick would cost a headless run more than the tick does.
    void write_until_closed() {
        std::string batch;
        std::unique_lock lock{mutex_};
        while (!is_closing_ || !pending_text_.empty()) {
            close_requested_.wait_for(lock, std::chrono::milliseconds{50}, [this] { return is_closing_; });
            batch.swap(pending_text_);
            std::exception_ptr error = write_error_;
            lock.unlock();
            batch_taken_.notify_one();
            try {
                file_.write(error ? std::string_view{} : batch);
            } catch (const std::exception&) {
                error = std::current_exception();
            }
            batch.clear();
            lock.lock();
            write_error_ = error;
        }
    }

    OutputFile file_;
    bool has_started_ = false;
    bool is_restore_pending_ = false;
    bool is_error_reported_ = false;
    std::mutex mutex_;  // Guards the three members after the condition variables.
    std::condition_variable close_requested_;
    std::condition_variable batch_taken_;
    std::string pending_text_;
    bool is_closing_ = false;
    std::exception_ptr write_error_;
    std::thread writer_thread_{[this] { write_until_closed(); }};
    ExitHook exit_hook_{[this] { close(); }};
};

Logger::Logger(Bus& bus, const std::string& path)
    : impl_{std::make_shared<Impl>(path)},
      restored_{bus.on<Restored>([this](const Restored&) { impl_->mark_restored(); })},
      confirmed_{bus.on<Confirmed>([this](const Confirmed& tick) { impl_->add_tick(tick); })},
      stopped_{bus.on<Stopped>([this](const Stopped&) { impl_->close(); })} {}

Logger::~Logger() = default;

}  // namespace pinwheel
