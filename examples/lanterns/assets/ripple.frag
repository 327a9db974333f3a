// A post-process that sends a ring of distortion outwards from `centre`.
varying vec2 uv;
uniform sampler2D image;
uniform vec2 resolution;
uniform vec2 centre;    // From 0 to 1 across the screen.
uniform float progress; // From 0 to 1.

void main() {
    vec2 offset = (uv - centre) * resolution / resolution.y;
    float phase = (length(offset) - 0.7 * progress) * 16.0;
    float wave = phase * exp(-phase * phase) * (1.0 - progress);
    gl_FragColor = texture2D(image, uv - 0.08 * wave * offset / (length(offset) + 0.001));
}
