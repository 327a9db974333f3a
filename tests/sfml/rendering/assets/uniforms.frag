#version 120
uniform float amount = 0.2;
uniform int count;
uniform bool is_enabled;
uniform vec2 offset;
uniform vec3 rgb;
uniform vec4 rgba;
uniform float weights[2];
uniform sampler2D mask;
uniform float unused;
varying vec2 uv;

void main() {
    vec3 sum = vec3(amount, float(count) / 255.0, weights[1]) + vec3(offset, 0.0) + rgb + rgba.rgb;
    gl_FragColor = vec4(is_enabled ? texture2D(mask, uv).rgb : sum, 1.0);
}
