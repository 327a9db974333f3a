#include <algorithm>
#include <cmath>
#include <limits>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/paint.hpp>
#include <pinwheel/views/post_process.hpp>
#include "core/format.hpp"
#include "views/post_process_shaders.hpp"

namespace pinwheel {
namespace {

void validate_fraction_option(const char* name, float value) {
    if (!(value >= 0 && value <= 1)) {
        throw Error{format_text("{} must be from 0 to 1, but is {}", name, value)};
    }
}

void validate_non_negative_option(const char* name, float value) {
    if (!(value >= 0) || std::isinf(value)) {
        throw Error{format_text("{} must be finite and at least 0, but is {}", name, value)};
    }
}

void validate_effect(const ShaderEffect& effect) {
    if (effect.shader.empty()) {
        throw Error{"a PostProcess needs the name of a shader, but it is empty"};
    }
}

void validate_effect(const Bloom& bloom) {
    if (!(bloom.threshold >= 0 && bloom.threshold < 1)) {
        throw Error{format_text("Bloom::threshold must be at least 0 and below 1, but is {}", bloom.threshold)};
    }
    validate_non_negative_option("Bloom::intensity", bloom.intensity);
    validate_non_negative_option("Bloom::radius", bloom.radius);
}

void validate_effect(const Vignette& vignette) {
    validate_fraction_option("Vignette::strength", vignette.strength);
    validate_fraction_option("Vignette::radius", vignette.radius);
}

void validate_effect(const Fade& fade) {
    validate_fraction_option("Fade::amount", fade.amount);
}

void validate_effect(const Crt& crt) {
    validate_fraction_option("Crt::curvature", crt.curvature);
    validate_fraction_option("Crt::scanlines", crt.scanlines);
    validate_non_negative_option("Crt::line_height", crt.line_height);
    validate_fraction_option("Crt::mask", crt.mask);
}

Material make_builtin_material(const Paint& paint, const BuiltinShader& shader, std::vector<Uniform> uniforms,
                               BlendMode blend = BlendMode::replace) {
    paint.canvas.define_shader(shader.name, shader.source);
    return {blend, shader.name, std::move(uniforms)};
}

float convert_to_window_pixels(const Paint& paint, float logical_length) {
    return logical_length * paint.passes.resolution.y / paint.size.y;
}

/// A Gaussian blur along `axis` over 13 texels. Each filtered sample reads two of them. `sigma` is in texels.
Material make_blur_material(const Paint& paint, Vec2 axis, float sigma, float gain) {
    const auto get_weight = [&](float distance) {
        return std::max(std::exp(-distance * distance / (2 * sigma * sigma)), std::numeric_limits<float>::min());
    };
    std::array<float, 4> weights{1};
    std::array<float, 3> offsets{};
    float total = 1;
    for (std::size_t index = 0; index < offsets.size(); ++index) {
        const auto distance = static_cast<float>(2 * index + 1);
        weights[index + 1] = get_weight(distance) + get_weight(distance + 1);
        offsets[index] = distance + get_weight(distance + 1) / weights[index + 1];
        total += 2 * weights[index + 1];
    }
    for (float& weight : weights) {
        weight *= gain / total;
    }
    return make_builtin_material(paint, blur_shader, {{"axis", axis}, {"offsets", offsets}, {"weights", weights}});
}

void add_effect_passes(const Paint& paint, const ShaderEffect& effect) {
    paint.passes.post_processes.push_back({.material = {BlendMode::replace, effect.shader, effect.uniforms}});
}

void add_effect_passes(const Paint& paint, const Bloom& bloom) {
    constexpr float min_sigma = 0.3F;
    constexpr float max_sigma = 3;
    constexpr float min_scale = 1.F / 64;
    if (bloom.intensity == 0) {
        return;
    }
    std::vector<PostProcessPass>& passes = paint.passes.post_processes;
    Name input = scene_image;
    float scale = 0.25F;
    const auto add_pass = [&](Material material) {
        const Name output{format_text("<bloom {}>", passes.size())};
        passes.push_back({std::move(material), std::exchange(input, output), output, scale});
    };
    add_pass(make_builtin_material(paint, threshold_shader, {{"threshold", bloom.threshold}}));
    const float window_sigma = convert_to_window_pixels(paint, bloom.radius) / 2.5F;
    while (window_sigma * scale > max_sigma && scale > min_scale) {
        scale /= 2;
        add_pass({.blend = BlendMode::replace});
    }
    const float sigma = std::clamp(window_sigma * scale, min_sigma, max_sigma);
    add_pass(make_blur_material(paint, {1, 0}, sigma, 1));
    add_pass(make_blur_material(paint, {0, 1}, sigma, bloom.intensity));
    passes.push_back({.material = {.blend = BlendMode::add}, .input = input});
}

// Vignette and Fade blend over the scene without reading it, so they need no render target.
void add_effect_passes(const Paint& paint, const Vignette& vignette) {
    if (vignette.strength > 0 && vignette.radius < 1) {
        std::vector<Uniform> uniforms{{"tint", vignette.color.faded(vignette.strength)}, {"radius", vignette.radius}};
        paint.passes.post_processes.push_back(
            {.material = make_builtin_material(paint, vignette_shader, std::move(uniforms), BlendMode::alpha),
             .input = {}});
    }
}

void add_effect_passes(const Paint& paint, const Fade& fade) {
    if (fade.amount > 0) {
        paint.passes.post_processes.push_back(
            {.material =
                 make_builtin_material(paint, fade_shader, {{"tint", fade.color.faded(fade.amount)}}, BlendMode::alpha),
             .input = {}});
    }
}

void add_effect_passes(const Paint& paint, const Crt& crt) {
    const float line_height = std::max(std::round(convert_to_window_pixels(paint, crt.line_height)), 2.F);
    paint.passes.post_processes.push_back({.material = make_builtin_material(paint, crt_shader,
                                                                             {{"curvature", crt.curvature},
                                                                              {"scanlines", crt.scanlines},
                                                                              {"line_height", line_height},
                                                                              {"mask", crt.mask}})});
}

}  // namespace

PostProcess::PostProcess(Bus& bus, Name shader, std::vector<Uniform> uniforms)
    : PostProcess{bus, ShaderEffect{shader, std::move(uniforms)}} {}

PostProcess::PostProcess(Bus& bus, PostEffect effect)
    : paint_subscription_{bus.on<Paint>([this](const Paint& paint) {
          if (is_enabled_) {
              std::visit([&](const auto& options) { add_effect_passes(paint, options); }, effect_);
          }
      })} {
    set_effect(std::move(effect));
}

PostProcess::~PostProcess() = default;

PostProcess& PostProcess::set_effect(PostEffect effect) {
    std::visit([](const auto& options) { validate_effect(options); }, effect);
    effect_ = std::move(effect);
    return *this;
}

PostProcess& PostProcess::set_uniform(Name name, const Uniform::Data& value) {
    auto* effect = std::get_if<ShaderEffect>(&effect_);
    if (effect == nullptr) {
        throw Error{format_text("cannot set the uniform \"{}\" of a built-in effect: pass new options to set_effect",
                                name.text())};
    }
    if (const auto uniform = std::ranges::find(effect->uniforms, name, &Uniform::name);
        uniform != effect->uniforms.end()) {
        uniform->value = value;
    } else {
        effect->uniforms.push_back({name, value});
    }
    return *this;
}

PostProcess& PostProcess::set_enabled(bool is_enabled) {
    is_enabled_ = is_enabled;
    return *this;
}

}  // namespace pinwheel
