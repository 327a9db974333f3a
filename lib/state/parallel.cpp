#include <algorithm>
#include <utility>
// Boost 1.74's Asio needs that header first.
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <latch>
#include <mutex>
#include <pinwheel/state/query_scope.hpp>
#include <thread>
#include "platform/floating_point_environment.hpp"

namespace pinwheel::detail {
namespace {

/// Calls `work(i)` for each i below `count`, on all cores. Throws the exception of the lowest i that threw.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    static const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    static boost::asio::thread_pool pool{std::max<std::size_t>(cores - 1, 1)};

    std::atomic<std::size_t> next{0};
    std::mutex mutex;
    std::exception_ptr error;
    std::size_t error_index = count;
    const auto run_worker = [&] {
        const ScopedFloatingPointEnvironment environment;
        for (std::size_t i = next++; i < count; i = next++) {
            try {
                work(i);
            } catch (...) {
                const std::lock_guard lock{mutex};
                if (i < error_index) {
                    error_index = i;
                    error = std::current_exception();
                }
            }
        }
    };

    const std::size_t others = std::clamp<std::size_t>(count, 1, cores) - 1;
    // Shared, since a thread may still be inside count_down when the wait ends.
    const auto done = std::make_shared<std::latch>(others);
    for (std::size_t i = 0; i < others; ++i) {
        boost::asio::post(pool, [&run_worker, done] {
            run_worker();
            done->count_down();
        });
    }
    run_worker();
    done->wait();
    if (error) {
        std::rethrow_exception(error);
    }
}

}  // namespace

void QueryScope::in_parallel(const Work& work) const {
    // While every page counts as unwritten, any write through the world reaches the check in mark_written.
    struct ParallelWriteGuard {
        explicit ParallelWriteGuard(Store& guarded) : store{guarded} {
            for (const Column& column : store.columns_) {
                for (const auto& page : column.pages) {
                    if (page && page->dirty_state != DirtyState::clean) {
                        dirty_pages.emplace_back(page.get(), page->dirty_state);
                    }
                }
            }
            for (const auto& [page, dirty_state] : dirty_pages) {
                page->dirty_state = DirtyState::clean;
            }
            store.parallel_ = true;
        }
        ~ParallelWriteGuard() {
            store.parallel_ = false;
            for (const auto& [page, dirty_state] : dirty_pages) {
                page->dirty_state = dirty_state;
            }
        }
        Store& store;
        std::vector<std::pair<Page*, DirtyState>> dirty_pages;
    };

    const ParallelWriteGuard guard{store_};
    parallel_for(static_cast<std::size_t>(end_ - begin_) * page_words, [&](std::size_t chunk) {
        const auto index = static_cast<std::uint32_t>(chunk / page_words);
        const std::span<const std::uint16_t> slots = begin_[index].list.slots();
        const std::size_t from = slots.size() * (chunk % page_words) / page_words;
        const std::size_t to = slots.size() * (chunk % page_words + 1) / page_words;
        if (from != to) {
            work(index * page_slots, slots.subspan(from, to - from));
        }
    });
}

}  // namespace pinwheel::detail
