#version 330 core
// From image coordinates to device pixels, measured from the canvas's top left.

layout(location = 0) in vec2 position;

uniform vec2 origin;
uniform float zoom;

void main() {
    gl_Position = vec4(origin + zoom * position, 0.0, 1.0);
}
