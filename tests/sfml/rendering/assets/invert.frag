uniform sampler2D image;
varying vec2 uv;

void main() {
    gl_FragColor = vec4(1.0 - texture2D(image, uv).rgb, 1.0);
}
