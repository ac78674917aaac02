#version 330 core
// One tile of label ids, unblended. The colour mask picks the channel that receives them.

uniform sampler2D tile;
uniform vec2 viewport;
uniform vec2 tileOrigin;
uniform vec2 texelSize;

out vec4 id;

void main() {
    vec2 position = vec2(gl_FragCoord.x, viewport.y - gl_FragCoord.y);
    ivec2 texel = ivec2((position - tileOrigin) / texelSize);
    id = texelFetch(tile, clamp(texel, ivec2(0), textureSize(tile, 0) - 1), 0).rrrr;
}
