#include "views/pass_builder.hpp"
#include <algorithm>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

constexpr int lowest_layer = std::numeric_limits<int>::min();

/// The batches of a finished list whose layer is at least `first_layer`, and below `end_layer` if that is given.
std::span<const Batch> get_layer_range(const DrawList& list, int first_layer, std::optional<int> end_layer = {}) {
    const std::span<const Batch> batches = list.get_batches();
    return {std::ranges::lower_bound(batches, first_layer, {}, &Batch::layer),
            end_layer ? std::ranges::lower_bound(batches, *end_layer, {}, &Batch::layer) : batches.end()};
}

/// The first scene layer that is not lit.
int get_unlit_layer(const FramePasses& passes) {
    return passes.lights ? std::min(passes.lights->layer, Canvas::tools) : Canvas::tools;
}

Name get_scene_buffer_name(int buffer_index) {
    return buffer_index == 0 ? "<scene buffer 0>" : "<scene buffer 1>";
}

Color make_opaque(Color color) {
    return {color.r, color.g, color.b};
}

IntRect round_up_size(Vec2 size) {
    return {0, 0, static_cast<int>(std::ceil(size.x)), static_cast<int>(std::ceil(size.y))};
}

bool reads_image(const PostProcessPass& pass, Name image) {
    return pass.input == image || std::ranges::contains(pass.material.uniforms, Uniform::Data{image}, &Uniform::value);
}

/// The number of post-processes up to and including the last that reads the scene.
std::size_t count_scene_readers(std::span<const PostProcessPass> passes) {
    std::size_t count = passes.size();
    while (count > 0 && !reads_image(passes[count - 1], scene_image)) {
        --count;
    }
    return count;
}

void validate_pass_scale(std::string_view description, float scale) {
    if (!(scale > 0 && scale <= 1)) {
        throw Error{format_text("{} has scale {} (must be above 0 and at most 1)", description, scale)};
    }
}

[[noreturn]] void throw_feedback_error(Name render_target) {
    throw Error{format_text("cannot read the render target \"{}\" while drawing to it: use two render targets",
                            render_target.text())};
}

}  // namespace

std::vector<RenderPass> PassBuilder::build(const FrameContents& contents) {
    passes_.clear();
    image_list_count_ = 0;
    const bool has_post_processes = !contents.passes.post_processes.empty();
    if (has_post_processes || contents.passes.lights) {
        contents.scene.finish({get_unlit_layer(contents.passes), Canvas::tools});
    } else {
        contents.scene.finish();
    }
    contents.screen.finish({0});
    contents.lights.finish();
    add_render_targets(contents.render_targets);

    const std::size_t scene_reader_count = count_scene_readers(contents.passes.post_processes);
    select_scene_buffer(contents, scene_reader_count > 0 ? std::optional{0} : std::nullopt);
    const Rect screen{0, 0, contents.screen_size.x, contents.screen_size.y};
    RenderPass background = make_pane_pass(contents, {screen, screen});
    if (const Color color = contents.background.a != 0 ? make_opaque(contents.background) : colors::black;
        color != colors::black || scene_output_) {
        background.clear_color = color;
    }
    add_pass(background, contents.screen, get_layer_range(contents.screen, lowest_layer, 0));
    add_panes(contents, !has_post_processes);

    if (has_post_processes) {
        add_post_processes(contents, scene_reader_count);
        const std::span<const Batch> tools = get_layer_range(contents.scene, Canvas::tools);
        for (std::size_t index = 0; index < contents.panes.size() && !tools.empty(); ++index) {
            RenderPass pass = make_pane_pass(contents, contents.panes[index]);
            pass.pane = static_cast<int>(index);
            add_pass(pass, contents.scene, tools);
        }
    }
    add_pass(make_pane_pass(contents, {screen, screen}), contents.screen, get_layer_range(contents.screen, 0));
    return std::move(passes_);
}

void PassBuilder::add_render_targets(RenderTargetQueue& render_targets) {
    for (auto& [list, name, region, clear_color] : render_targets) {
        list.finish();
        for (const Batch& batch : list.get_batches()) {
            if (batch.state.texture == region.page ||
                (batch.state.shader != nullptr && std::ranges::contains(batch.state.shader->textures, region.page))) {
                throw_feedback_error(name);
            }
        }
        add_pass({.output = region.page,
                  .target = round_up_size(region.area.size()),
                  .source = region.area,
                  .clear_color = clear_color},
                 list, list.get_batches());
    }
}

void PassBuilder::add_panes(const FrameContents& contents, bool includes_tools) {
    const std::optional<int> end_layer = includes_tools ? std::nullopt : std::optional{Canvas::tools};
    const int unlit_layer = get_unlit_layer(contents.passes);
    std::vector<Rect> covered_areas;
    for (std::size_t index = 0; index < contents.panes.size(); ++index) {
        RenderPass pass = make_pane_pass(contents, contents.panes[index]);
        pass.pane = static_cast<int>(index);
        if (pass.target.width <= 0 || pass.target.height <= 0) {
            continue;
        }
        const Rect area = pass.target.to_rect();
        RenderPass first_pass = pass;
        if (contents.background.a != 0 &&
            std::ranges::any_of(covered_areas, [&](const Rect& covered) { return covered.overlaps(area); })) {
            first_pass.clear_color = make_opaque(contents.background);
        }
        covered_areas.push_back(area);
        if (contents.passes.lights) {
            add_pass(first_pass, contents.scene, get_layer_range(contents.scene, lowest_layer, unlit_layer));
            add_light_pass(contents, pass);
            add_pass(pass, contents.scene, get_layer_range(contents.scene, unlit_layer, end_layer));
        } else {
            add_pass(first_pass, contents.scene, get_layer_range(contents.scene, lowest_layer, end_layer));
        }
    }
}

// Panes reuse one light map. Each has a border of one texel, so that filtering at its edges reads its own light.
void PassBuilder::add_light_pass(const FrameContents& contents, const RenderPass& pane_pass) {
    static const Name light_map{"<light map>"};
    const LightPass& options = contents.passes.lights.value();
    validate_pass_scale("the light pass", options.scale);
    const Vec2 border{1, 1};
    const Vec2 size = round_up_size(pane_pass.target.to_rect().size() * options.scale).to_rect().size();
    const Vec2 map_size = round_up_size(contents.letterbox.size() * options.scale).to_rect().size() + 2 * border;

    RenderPass light_pass = pane_pass;
    light_pass.output = texture_cache_.define_render_target(light_map, map_size, true).page;
    light_pass.target = round_up_size(size + 2 * border);
    light_pass.source = Rect::around(pane_pass.source.centre(), {pane_pass.source.width * (size.x + 2) / size.x,
                                                                 pane_pass.source.height * (size.y + 2) / size.y});
    light_pass.clear_color = make_opaque(options.ambient);
    add_pass(light_pass, contents.lights, contents.lights.get_batches());

    add_image_pass({.output = pane_pass.output,
                    .target = pane_pass.target,
                    .source = pane_pass.target.to_rect(),
                    .is_overbright = options.overbright},
                   {.blend = BlendMode::multiply}, light_map, Rect{border.x, border.y, size.x, size.y});
}

// The scene alternates between two buffers. The last pass that reads it moves it to the window.
void PassBuilder::add_post_processes(const FrameContents& contents, std::size_t scene_reader_count) {
    const Rect screen{0, 0, contents.screen_size.x, contents.screen_size.y};
    const auto make_scene_pass = [&] {
        return RenderPass{
            .output = scene_output_, .target = make_pane_pass(contents, {screen, screen}).target, .source = screen};
    };
    const Name scene_name{scene_image};
    int buffer_index = 0;
    std::size_t pass_count = 0;
    for (const PostProcessPass& pass : contents.passes.post_processes) {
        const bool is_last_reader = ++pass_count == scene_reader_count;
        const Name scene_buffer = get_scene_buffer_name(buffer_index);
        const Name input = pass.input == scene_name ? scene_buffer : pass.input;
        Material material = pass.material;
        for (Uniform& uniform : material.uniforms) {
            if (uniform.value == Uniform::Data{scene_name}) {
                uniform.value = scene_buffer;
            }
        }
        const bool writes_scene = pass.output == scene_name;
        if (!writes_scene) {
            validate_pass_scale(format_text("the post-process to \"{}\"", pass.output.text()), pass.scale);
            if (reads_image(pass, pass.output)) {
                throw_feedback_error(pass.output);
            }
            const AtlasRegion output =
                texture_cache_.define_render_target(pass.output, contents.letterbox.size() * pass.scale, true);
            add_image_pass({.output = output.page,
                            .target = round_up_size(output.area.size()),
                            .source = screen,
                            .clear_color = colors::black},
                           material, input);
        }
        if (is_last_reader || (writes_scene && reads_image(pass, scene_name))) {
            buffer_index = 1 - buffer_index;
            select_scene_buffer(contents, is_last_reader ? std::nullopt : std::optional{buffer_index});
            if (scene_output_) {  // A shader may discard pixels, which must not reveal an earlier frame.
                passes_.push_back(make_scene_pass());
                passes_.back().clear_color = colors::black;
            }
            if (!writes_scene || material.blend != BlendMode::replace) {
                add_image_pass(make_scene_pass(), {.blend = BlendMode::replace}, scene_buffer);
            }
        }
        if (writes_scene) {
            add_image_pass(make_scene_pass(), material, input);
        }
    }
}

void PassBuilder::select_scene_buffer(const FrameContents& contents, std::optional<int> buffer_index) {
    scene_output_.reset();
    if (buffer_index) {
        const Name name = get_scene_buffer_name(*buffer_index);
        scene_output_ = texture_cache_.define_render_target(name, contents.letterbox.size(), true).page;
    }
}

void PassBuilder::add_image_pass(RenderPass pass, const Material& material, Name input,
                                 std::optional<Rect> input_area) {
    if (image_list_count_ == image_lists_.size()) {
        image_lists_.emplace_back(texture_cache_);
    }
    DrawList& list = image_lists_[image_list_count_++];
    list.begin(std::array{pass.source}, 1);
    const AtlasRegion image = texture_cache_.get_standalone_image(input);
    list.add({0, list.derive_with_material(0, material)}, Transform{{}, 0}(pass.source),
             {image.page, input_area.value_or(image.area)}, colors::white);
    add_pass(pass, list, list.get_batches());
}

void PassBuilder::add_pass(RenderPass pass, const DrawList& list, std::span<const Batch> batches) {
    if (pass.target.width > 0 && pass.target.height > 0) {
        pass.quads = list.get_quads();
        pass.batches = batches;
        passes_.push_back(pass);
    }
}

RenderPass PassBuilder::make_pane_pass(const FrameContents& contents, const Pane& pane) const {
    // At a half-pixel position every sample would lie between two texels, and rounding error would select one.
    constexpr float sample_bias = 1.F / 32;
    const Rect& box = contents.letterbox;
    const Vec2 logical = contents.screen_size;
    const auto snap_to_pixel = [&](float x, float y) {
        return Vec2{std::ceil(std::clamp(x / logical.x, 0.F, 1.F) * box.width - 0.5F - sample_bias),
                    std::ceil(std::clamp(y / logical.y, 0.F, 1.F) * box.height - 0.5F - sample_bias)};
    };
    const auto convert_to_logical = [&](Vec2 pixels) {
        return Vec2{pixels.x * logical.x / box.width, pixels.y * logical.y / box.height};
    };
    const Vec2 top_left = snap_to_pixel(pane.screen.x, pane.screen.y);
    const Vec2 extent = snap_to_pixel(pane.screen.right(), pane.screen.bottom()) - top_left;
    const Vec2 screen_corner = convert_to_logical(top_left + Vec2{sample_bias, sample_bias});
    const Vec2 size = convert_to_logical(extent) / pane.zoom;
    const Vec2 corner = pane.rotation == 0 ? pane.to_world(screen_corner)
                                           : pane.to_world(screen_corner + convert_to_logical(extent) / 2) - size / 2;
    const Vec2 target = scene_output_ ? top_left : top_left + box.corner();
    return {.output = scene_output_,
            .target = {static_cast<int>(target.x), static_cast<int>(target.y), static_cast<int>(extent.x),
                       static_cast<int>(extent.y)},
            .source = {corner.x, corner.y, size.x, size.y},
            .rotation = pane.rotation};
}

}  // namespace pinwheel
