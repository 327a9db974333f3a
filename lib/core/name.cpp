#include <mutex>
#include <pinwheel/core/error.hpp>
#include <pinwheel/core/name.hpp>
#include <unordered_set>
#include "core/format.hpp"

namespace pinwheel {
namespace {

struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
};

struct StringPool {
    std::mutex mutex;
    std::unordered_set<std::string, TextHash, std::equal_to<>> strings;
    std::size_t total_bytes = 0;
    std::string empty;
};

// Never destroyed, so that a name is good in any other static's destructor.
StringPool& get_string_pool() {
    static StringPool& pool = *new StringPool;
    return pool;
}

}  // namespace

Name::Name(std::string_view text) {
    if (!text.empty()) {
        StringPool& pool = get_string_pool();
        const std::lock_guard lock{pool.mutex};
        auto found = pool.strings.find(text);
        if (found == pool.strings.end()) {
            if (pool.strings.size() == max_count || text.size() > max_total_bytes - pool.total_bytes) {
                throw Error{format_text(
                    "cannot make the Name {:?}: a process may have {} distinct names of {} bytes in all, and has {} of "
                    "{} bytes; names are never freed, so keep generated text in a std::string",
                    text.substr(0, 40), max_count, max_total_bytes, pool.strings.size(), pool.total_bytes)};
            }
            found = pool.strings.emplace(text).first;
            pool.total_bytes += text.size();
        }
        text_ = &*found;
    }
}

const std::string& Name::text() const {
    return text_ != nullptr ? *text_ : get_string_pool().empty;
}

}  // namespace pinwheel
