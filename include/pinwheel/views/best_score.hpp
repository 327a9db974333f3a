#pragma once

#include <functional>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

/// Stores the highest score of any confirmed tick of live play in the user's data directory. A replay or a scripted
/// run does not count. A headless run starts from 0, and neither reads nor writes the file.
class BestScore {
public:
    /// `get_score` returns the score of a world. A game with several tables gives each its own `file_name`.
    /// A file that is damaged or cannot be written is reported once, as a Notice, and is left unchanged.
    BestScore(Bus& bus, std::function<int(const Snapshot&)> get_score, std::string file_name = "best_score.txt");
    BestScore(const BestScore&) = delete;
    BestScore& operator=(const BestScore&) = delete;
    /// Stores a best score that is not yet on disk.
    ~BestScore();

    /// The best score so far, including this run. It is never negative.
    [[nodiscard]] int value() const;

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
