// Animated lava for a round Shape.
varying vec2 uv;
varying vec4 color;
uniform float time;
uniform float scale;

void main() {
    vec2 point = uv * scale;
    for (float octave = 1.0; octave < 4.0; octave += 1.0) {
        point += sin(point.yx * octave + time * 0.8 + octave) / octave;
    }
    float heat = 0.5 + 0.5 * sin(point.x + point.y);
    float crust = smoothstep(0.5, 0.38, length(uv - 0.5));
    gl_FragColor = vec4(mix(vec3(0.45, 0.04, 0.02), color.rgb, heat * heat) * mix(0.2, 1.0, crust), 1.0);
}
