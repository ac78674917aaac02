#version 330 core
// How much of a pixel a segment's mark covers and, in alpha, how much a mark twice as wide would.

uniform vec2 viewport;
uniform float halfWidth;
uniform float radius;
uniform vec4 channels;

flat in vec4 ends;

out vec4 cover;

void main() {
    vec2 offset = vec2(gl_FragCoord.x, viewport.y - gl_FragCoord.y) - ends.xy;
    vec2 span = ends.zw - ends.xy;
    float share = clamp(dot(offset, span) / max(dot(span, span), 1e-8), 0.0, 1.0);
    float away = abs(distance(offset, share * span) - radius);
    cover = channels * clamp(halfWidth * vec4(1.0, 1.0, 1.0, 2.0) + 0.5 - away, 0.0, 1.0);
}
