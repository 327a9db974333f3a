#pragma once

namespace pinwheel {

/// The fragment shader of a built-in effect.
struct BuiltinShader {
    const char* name;
    const char* source;
};

/// Keeps the part of the image that is above `threshold`. Its output is a quarter as wide as its input, and the four
/// filtered samples cover all 16 texels, so that a small moving highlight does not flicker.
inline constexpr BuiltinShader threshold_shader{"<bloom threshold>", R"(
varying vec2 uv;
uniform sampler2D image;
uniform vec2 image_size;
uniform float threshold;

vec3 sample_highlight(float x, float y) {
    vec3 texel = texture2D(image, uv + vec2(x, y) / image_size).rgb;
    float brightness = max(texel.r, max(texel.g, texel.b));
    return texel * max(brightness - threshold, 0.0);
}

void main() {
    vec3 sum = sample_highlight(-1.0, -1.0) + sample_highlight(1.0, -1.0) + sample_highlight(-1.0, 1.0) +
               sample_highlight(1.0, 1.0);
    gl_FragColor = vec4(sum / (4.0 * (1.0 - threshold)), 1.0);
}
)"};

inline constexpr BuiltinShader blur_shader{"<bloom blur>", R"(
varying vec2 uv;
uniform sampler2D image;
uniform vec2 image_size;
uniform vec2 axis;
uniform vec3 offsets;
uniform vec4 weights;

vec3 sample_pair(float offset) {
    vec2 shift = axis * offset / image_size;
    return texture2D(image, uv - shift).rgb + texture2D(image, uv + shift).rgb;
}

void main() {
    gl_FragColor = vec4(texture2D(image, uv).rgb * weights.x + sample_pair(offsets.x) * weights.y +
                        sample_pair(offsets.y) * weights.z + sample_pair(offsets.z) * weights.w, 1.0);
}
)"};

inline constexpr BuiltinShader vignette_shader{"<vignette>", R"(
varying vec2 uv;
uniform vec4 tint;
uniform float radius;

void main() {
    gl_FragColor = vec4(tint.rgb, tint.a * smoothstep(radius, 1.0, length(uv - 0.5) * sqrt(2.0)));
}
)"};

inline constexpr BuiltinShader fade_shader{"<fade>", R"(
uniform vec4 tint;

void main() {
    gl_FragColor = tint;
}
)"};

/// The scan lines and the mask follow the window's pixels and not the curvature, which would cause moire patterns.
inline constexpr BuiltinShader crt_shader{"<crt>", R"(
varying vec2 uv;
uniform sampler2D image;
uniform vec2 resolution;
uniform float curvature;
uniform float scanlines;
uniform float line_height;
uniform float mask;

void main() {
    vec2 centred = uv * 2.0 - 1.0;
    centred *= 1.0 + curvature * centred.yx * centred.yx;
    vec2 coverage = clamp((1.0 - abs(centred)) * resolution * 0.5 + 0.5, 0.0, 1.0);

    vec2 pixel = floor(uv * resolution) + 0.5;
    float gap = abs(2.0 * fract((pixel.y + 0.5) / line_height) - 1.0);
    vec3 stripe = 1.0 - step(0.5, abs(mod(pixel.x, 3.0) - vec3(0.5, 1.5, 2.5)));
    vec3 gain = (1.0 + scanlines * (0.33 - gap * gap)) * (1.0 + mask * (stripe - 0.33));
    gl_FragColor = vec4(texture2D(image, centred * 0.5 + 0.5).rgb * gain * coverage.x * coverage.y, 1.0);
}
)"};

}  // namespace pinwheel
