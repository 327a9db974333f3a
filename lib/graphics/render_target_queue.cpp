#include "graphics/render_target_queue.hpp"
#include "graphics/texture_cache.hpp"

namespace pinwheel {

DrawList& RenderTargetQueue::add(Name name, Vec2 size, const RenderTargetOptions& options) {
    const AtlasRegion region = texture_cache_.define_render_target(name, size, options.smooth);
    if (count_ == entries_.size()) {
        entries_.push_back({DrawList{texture_cache_, this}});
    }
    Entry& entry = entries_[count_++];
    entry.name = name;
    entry.region = region;
    entry.clear_color = options.keep ? std::nullopt : std::optional{options.clear_color};
    entry.list.begin(std::array{region.area}, 1);
    return entry.list;
}

}  // namespace pinwheel
