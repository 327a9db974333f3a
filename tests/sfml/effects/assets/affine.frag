varying vec2 uv;
uniform sampler2D image;
uniform float gain;
uniform vec3 bias;

void main() {
    gl_FragColor = vec4(texture2D(image, uv).rgb * gain + bias, 1.0);
}
