#include <algorithm>
#include <expected>
#include <filesystem>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/views/best_score.hpp>
#include <sstream>
#include "core/format.hpp"
#include "platform/data_directory.hpp"
#include "platform/exit_hook.hpp"
#include "platform/files.hpp"
#include "platform/output_file.hpp"

namespace pinwheel {
namespace {

constexpr std::size_t max_score_file_bytes = 1024;
/// A write waits for the disk, so a score that rises on every tick is written at this interval.
constexpr int score_write_interval_ticks = 5 * ticks_per_second;

/// The score in the file at `path`, or 0 if the file is absent or the score is negative.
int read_score(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error) && !error) {
        return 0;
    }
    std::stringstream text;
    text.imbue(std::locale::classic());
    for (const std::string& line : read_lines(path, max_score_file_bytes)) {
        text << line << '\n';
    }
    int score = 0;
    if (std::string trailing_text; !(text >> score) || text >> trailing_text) {
        throw Error{format_text("{} does not hold one integer; correct it, or delete it to start again", path)};
    }
    return std::max(score, 0);
}

/// Stores `score` unless the file has a higher one, and returns the higher. It is atomic between processes.
int store_higher_score(const std::string& path, int score) {
    OutputFile file{path, best_score_output};
    file.lock();
    if (const int stored_score = read_score(path); stored_score >= score) {
        return stored_score;
    }
    file.write(format_text("{}\n", score));
    file.commit();
    return score;
}

}  // namespace

class BestScore::Impl {
public:
    Impl(Bus& bus, std::function<int(const Snapshot&)> get_score, std::string file_name)
        : bus_{bus},
          get_score_{std::move(get_score)},
          file_name_{std::move(file_name)},
          subscriptions_{bus.on<Started>([this](const Started& started) { start_run(started); }),
                         bus.on<ScriptedInputIntervals>([this](const auto&) { is_scripted_ = true; }),
                         bus.on<Confirmed>([this](const Confirmed& tick) { update_score(tick.snapshot); }),
                         bus.on<Stopped>([this](const Stopped&) { post_error(store_score()); })} {}

    [[nodiscard]] int get_best_score() const { return best_score_; }

private:
    using Result = std::expected<void, std::string>;

    void start_run(const Started& started) {
        is_replaying_ = started.replaying;
        is_headless_ = started.headless;
        if (!is_headless_) {
            game_name_ = started.game->name;
            post_error(synchronize_file());
        }
    }

    void update_score(const Snapshot& world) {
        // A headless run has a score of its own, which is never stored.
        if (is_replaying_ || (is_scripted_ && !is_headless_)) {
            return;
        }
        best_score_ = std::max(best_score_, get_score_(world));
        ticks_until_write_ = std::max(ticks_until_write_ - 1, 0);
        if (ticks_until_write_ == 0 && best_score_ > stored_score_) {
            ticks_until_write_ = score_write_interval_ticks;
            post_error(store_score());
        }
    }

    Result store_score() { return game_name_ && best_score_ > stored_score_ ? synchronize_file() : Result{}; }

    /// Leaves the higher of the two scores both in memory and on disk. After an error the file is not used again.
    Result synchronize_file() {
        try {
            const std::string path = format_text("{}/{}", get_data_directory(*game_name_), file_name_);
            stored_score_ = read_score(path);
            if (best_score_ > stored_score_) {
                create_data_directory(*game_name_);
                stored_score_ = store_higher_score(path, best_score_);
            }
            best_score_ = stored_score_;
            return {};
        } catch (const Error& error) {
            game_name_.reset();
            return std::unexpected{format_text("The best score will not be kept: {}", error.what())};
        }
    }

    void post_error(const Result& result) {
        if (!result) {
            bus_.post(Notice{result.error()});
        }
    }

    Bus& bus_;
    std::function<int(const Snapshot&)> get_score_;
    std::string file_name_;
    std::optional<std::string> game_name_;  // Set while the file is in use.
    bool is_headless_ = true;
    bool is_replaying_ = false;
    bool is_scripted_ = false;
    int best_score_ = 0;
    int stored_score_ = 0;
    int ticks_until_write_ = 0;
    std::array<Subscription, 4> subscriptions_;
    // A run that fails has no Stopped, and no listener for a Notice.
    ExitHook exit_hook_{[this] {
        if (const Result result = store_score(); !result) {
            print_error_line(result.error());
        }
    }};
};

BestScore::BestScore(Bus& bus, std::function<int(const Snapshot&)> get_score, std::string file_name)
    : impl_{std::make_shared<Impl>(bus, std::move(get_score), std::move(file_name))} {}

BestScore::~BestScore() = default;

int BestScore::value() const {
    return impl_->get_best_score();
}

}  // namespace pinwheel
