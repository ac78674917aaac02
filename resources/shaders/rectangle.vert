#version 330 core
// One rectangle as a strip of four vertices. Lengths are device pixels, from the canvas's top left.

uniform vec2 viewport;
uniform vec2 topLeft;
uniform vec2 bottomRight;

void main() {
    vec2 corner = mix(topLeft, bottomRight, bvec2(gl_VertexID & 1, gl_VertexID & 2)) / viewport;
    gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
}
