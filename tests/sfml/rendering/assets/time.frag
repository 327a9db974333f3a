uniform float time;

void main() {
    gl_FragColor = vec4(time, 0.0, 0.0, 1.0);
}
