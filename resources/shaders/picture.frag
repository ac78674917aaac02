#version 330 core
// One tile of the photo, a field or a filter's result: averaged when reduced, as sharp squares when enlarged.

uniform sampler2D tile;
uniform vec2 viewport;
uniform vec2 tileOrigin;
uniform vec2 texelSize;

out vec4 colour;

void main() {
    vec2 position = vec2(gl_FragCoord.x, viewport.y - gl_FragCoord.y);
    vec2 texel = (position - tileOrigin) / texelSize;
    // Only the screen pixel that straddles two texels blends them, which keeps odd zooms even.
    vec2 seam = floor(texel + 0.5);
    texel = seam + clamp((texel - seam) * max(texelSize, 1.0), -0.5, 0.5);
    float level = max(-log2(min(texelSize.x, texelSize.y)), 0.0);
    colour = vec4(textureLod(tile, texel / vec2(textureSize(tile, 0)), level).rgb, 1.0);
}
