varying vec2 uv;
uniform sampler2D image;

void main() {
    gl_FragColor = texture2D(image, vec2(1.0 - uv.x, uv.y));
}
