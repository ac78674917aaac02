#version 330 core
// One tile of the photo, a field or a filter's result: averaged when reduced, as sharp squares when enlarged.

uniform sampler2D tile;
uniform vec2 viewport;
uniform vec2 tileOrigin;
uniform vec2 texelSize;
uniform float chequerSide; // of the squares that show through a premultiplied tile; zero if it is opaque
uniform vec4 backdrop; // in place of the squares, unless it is transparent
uniform bool subdued; // in dark greys, for a colour to stand out against

out vec4 colour;

void main() {
    vec2 position = vec2(gl_FragCoord.x, viewport.y - gl_FragCoord.y);
    vec2 texel = (position - tileOrigin) / texelSize;
    // Only the screen pixel that straddles two texels blends them, which keeps odd zooms even.
    vec2 seam = floor(texel + 0.5);
    texel = seam + clamp((texel - seam) * max(texelSize, 1.0), -0.5, 0.5);
    float level = max(-log2(min(texelSize.x, texelSize.y)), 0.0);
    colour = textureLod(tile, texel / vec2(textureSize(tile, 0)), level);
    if (chequerSide > 0.0) {
        ivec2 square = ivec2(position / chequerSide);
        vec3 chequer = vec3(((square.x + square.y) & 1) == 0 ? 0.6 : 0.4);
        colour.rgb += (1.0 - colour.a) * mix(chequer, backdrop.rgb, backdrop.a);
    }
    if (subdued) {
        colour.rgb = vec3(0.06 + 0.66 * dot(colour.rgb, vec3(0.299, 0.587, 0.114)));
    }
    colour.a = 1.0;
}
