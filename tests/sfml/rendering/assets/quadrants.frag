varying vec2 uv;

void main() {
    gl_FragColor = vec4(step(0.5, uv), 1.0, 1.0);
}
