#include "views/frame_change_detector.hpp"
#include <algorithm>
#include <utility>
#include "reflection/binary_codec.hpp"

namespace pinwheel {
namespace {

constexpr float max_skip_seconds = 0.25F;

/// T must have no padding.
template <class T>
std::uint64_t hash_objects(std::span<const T> values) {
    return hash_bytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

template <class T>
std::uint64_t hash_object(const T& value) {
    return hash_objects(std::span{&value, 1});
}

void hash_shader(const ShaderBinding& shader, const RenderFrame& frame, std::vector<std::uint64_t>& hashes) {
    hashes.insert(hashes.end(), {shader.source->revision, hash_object(shader.source->uses_time ? frame.time : 0.F),
                                 hash_object(shader.source->uses_real_time ? frame.real_time : 0.F)});
    for (const Uniform& uniform : shader.uniforms) {
        hashes.insert(hashes.end(), {hash_object(uniform.name), uniform.value.index(),
                                     std::visit([](const auto& value) { return hash_object(value); }, uniform.value)});
    }
}

std::vector<std::uint64_t> hash_frame(const RenderFrame& frame) {
    std::vector<std::uint64_t> hashes;
    for (const RenderPass& pass : frame.passes) {
        hashes.insert(hashes.end(), {pass.output.value_or(0), hash_object(pass.target), hash_object(pass.source),
                                     hash_object(pass.rotation), pass.clear_color ? hash_object(*pass.clear_color) : 0,
                                     hash_object(pass.is_overbright), pass.batches.size()});
        for (const Batch& batch : pass.batches) {
            if (!pass.includes(batch)) {
                continue;
            }
            hashes.insert(hashes.end(),
                          {batch.state.texture, std::to_underlying(batch.state.blend), batch.first,
                           batch.retained != nullptr ? batch.retained->id : hash_objects(pass.get_quads(batch))});
            if (batch.state.shader != nullptr) {
                hash_shader(*batch.state.shader, frame, hashes);
            }
        }
    }
    return hashes;
}

/// Whether `frame` changes a render target whose previous contents it uses, so that equal frames give new pictures.
bool has_feedback(const RenderFrame& frame) {
    std::vector<TextureId> uncleared_targets;
    for (const RenderPass& pass : frame.passes) {
        if (pass.output && (pass.clear_color || !pass.batches.empty())) {
            uncleared_targets.push_back(*pass.output);
        }
    }
    const auto is_uncleared = [&](TextureId texture) { return std::ranges::contains(uncleared_targets, texture); };
    for (const RenderPass& pass : frame.passes) {
        if (pass.output && pass.clear_color) {
            std::erase(uncleared_targets, *pass.output);
        }
        if (uncleared_targets.empty()) {
            return false;
        }
        for (const Batch& batch : pass.batches) {
            if ((pass.output && is_uncleared(*pass.output)) || is_uncleared(batch.state.texture) ||
                (batch.state.shader != nullptr && std::ranges::any_of(batch.state.shader->textures, is_uncleared))) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

bool FrameChangeDetector::is_redundant(const RenderFrame& frame) {
    seconds_since_draw_ += frame.seconds;
    const std::vector<std::uint64_t> previous_hashes = std::exchange(last_hashes_, hash_frame(frame));
    if (previous_hashes == last_hashes_ && frame.uploads.empty() && frame.definitions.empty() &&
        seconds_since_draw_ < max_skip_seconds && !has_feedback(frame)) {
        return true;
    }
    seconds_since_draw_ = 0;
    return false;
}

}  // namespace pinwheel
