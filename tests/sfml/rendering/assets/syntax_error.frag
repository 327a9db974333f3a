#version 120
// The error is on line 4 of main.
void main() {
    gl_FragColor = undeclared_color;
}
