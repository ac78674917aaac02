#version 330 core
// Widens a segment into a rectangle that holds all of its mark.

layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

uniform vec2 viewport;
uniform float halfWidth;
uniform float radius;

flat out vec4 ends;

void main() {
    vec2 from = gl_in[0].gl_Position.xy;
    vec2 to = gl_in[1].gl_Position.xy;
    float reach = radius + 2.0 * halfWidth + 0.5;
    if (any(lessThan(max(from, to), vec2(-reach))) || any(greaterThan(min(from, to), viewport + reach))) {
        return;
    }
    vec2 along = reach * (distance(from, to) > 1e-4 ? normalize(to - from) : vec2(1.0, 0.0));
    vec2 across = vec2(-along.y, along.x);
    for (int i = 0; i < 4; ++i) {
        vec2 corner = ((i < 2 ? from - along : to + along) + ((i & 1) == 0 ? across : -across)) / viewport;
        gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
        ends = vec4(from, to);
        EmitVertex();
    }
}
