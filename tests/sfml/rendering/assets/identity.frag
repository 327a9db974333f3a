uniform sampler2D image;
varying vec2 uv;
varying vec4 color;

void main() {
    gl_FragColor = texture2D(image, uv) * color;
}
