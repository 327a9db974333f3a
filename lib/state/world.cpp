#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/state/world.hpp>

namespace pinwheel {

struct World::Resource {
    Value value;
    std::shared_ptr<const detail::SnapshotResource> storage;  // What it held at the last snapshot or restore.
    bool dirty = true;
};

World::World(std::shared_ptr<const GameInfo> game) : game_{game ? std::move(game) : Snapshot{}.storage().game} {
    check_type_names();
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const std::byte* World::read_resource(const Type& type) const {
    const bool held = type.number < resources_.size() && resources_[type.number];
    return held ? resources_[type.number]->value.bytes() : type.default_value;
}

// Reading creates the resource too: its reference must see later writes, and a save must keep the default it read.
std::byte* World::use_resource(const Type& type, bool writes) {
    if (store_.parallel() && !writes) {
        return const_cast<std::byte*>(read_resource(type));
    }
    store_.require_not_parallel();
    if (type.number >= resources_.size()) {
        resources_.resize(type.number + 1);
    }
    std::unique_ptr<Resource>& resource = resources_[type.number];
    if (!resource) {
        resource = std::make_unique<Resource>(Resource{Value{type}, nullptr});
    }
    resource->dirty = resource->dirty || writes;
    return resource->value.bytes();
}

World::Scratch& World::scratch_of(const Type& type, Scratch* (*make)()) {
    store_.require_not_parallel();
    if (type.number >= scratch_.size()) {
        scratch_.resize(type.number + 1);
    }
    if (!scratch_[type.number]) {
        scratch_[type.number].reset(make());
    }
    return *scratch_[type.number];
}

void World::emit_copy(ValueRef event) {
    store_.require_not_parallel();
    emitted_.emplace_back(event);
}

Snapshot World::snapshot() {
    auto storage = std::make_shared<detail::SnapshotData>();
    storage->game = game_;
    store_.write_snapshot(*storage);
    storage->resources.resize(resources_.size());
    for (std::size_t number = 0; number < resources_.size(); ++number) {
        if (Resource* resource = resources_[number].get()) {
            if (resource->dirty && !(resource->storage && resource->storage->value == resource->value)) {
                resource->storage = std::make_shared<detail::SnapshotResource>(resource->value);
            }
            resource->dirty = false;
            storage->resources[number] = resource->storage;
        }
    }
    return Snapshot{std::move(storage)};
}

void World::restore(const Snapshot& snapshot) {
    const detail::SnapshotData& from = snapshot.storage();
    store_.restore_snapshot(from);
    resources_.resize(std::max(resources_.size(), from.resources.size()));
    for (std::size_t number = 0; number < resources_.size(); ++number) {
        std::unique_ptr<Resource>& resource = resources_[number];
        if (number >= from.resources.size() || !from.resources[number]) {
            resource.reset();
        } else if (const auto& source = from.resources[number];
                   !resource || resource->dirty || resource->storage != source) {
            resource = std::make_unique<Resource>(Resource{source->value, source, false});
        }
    }
    if (game_->name.empty() && from.game) {
        game_ = from.game;
    }
    emitted_.clear();
}

void World::throw_not_alive(Entity entity, const Type& type) {
    throw Error{"cannot add " + std::string{type.name} + " to entity " + to_string(entity) + ", which is not alive"};
}

}  // namespace pinwheel
