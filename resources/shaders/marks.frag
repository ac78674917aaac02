#version 330 core
// All that lies over the picture, premultiplied: regions, errors or uncertainty, outlines, objects, strokes,
// a filter's lines, an unfinished polygon, a doubtful region's mark, the divider and the brush's ring.

uniform sampler2D ids; // at screen size; the result, the strokes, the truth and the uncertainty
uniform sampler2D objectIds; // likewise; the objects' tags, the selection and the matte's band
uniform int background;
uniform bool tintsBackground;
uniform bool showsFilter; // its side is then not tinted
uniform sampler2D palette;
uniform sampler2D lines; // at screen size; see LineLayer
uniform bool showLines;
uniform sampler2D sketch; // likewise
uniform bool showSketch;
uniform vec4 sketchColour;
uniform int solidDepth; // further inside, a stroke is hatched
uniform float divider; // the filter's side begins here
uniform float gripRadius; // zero for no divider
uniform vec2 viewport;
uniform float fillOpacity;
uniform int outlineWidth;
uniform int lineWidth;
uniform bool showDoubt;
uniform vec2 doubtCentre;
uniform vec2 doubtReach; // half the size of its bounds
uniform vec2 doubtPixel;
uniform vec2 ringCentre;
uniform float ringRadius;
uniform vec4 ringColour;

out vec4 colour;

vec2 idsAt(ivec2 offset) {
    return texelFetch(ids, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(viewport) - 1), 0).rg;
}

vec3 objectIdsAt(ivec2 offset) {
    return texelFetch(objectIds, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(viewport) - 1), 0).rgb;
}

// For each of those, whether it differs that far away.
bvec3 objectIdsChange(int reach) {
    vec3 here = objectIdsAt(ivec2(0));
    vec3 change = abs(objectIdsAt(ivec2(-reach, 0)) - here) + abs(objectIdsAt(ivec2(reach, 0)) - here) +
                  abs(objectIdsAt(ivec2(0, -reach)) - here) + abs(objectIdsAt(ivec2(0, reach)) - here);
    return greaterThan(change, vec3(0.0));
}

vec4 colourOf(float id) {
    return texelFetch(palette, ivec2(id * 255.0 + 0.5, 0), 0);
}

void lay(vec4 above) {
    colour = above + colour * (1.0 - above.a);
}

bool isDeepIn(float stroke) {
    int slant = (solidDepth * 7 + 5) / 10;
    vec4 straight = vec4(idsAt(ivec2(solidDepth, 0)).g, idsAt(ivec2(-solidDepth, 0)).g,
                         idsAt(ivec2(0, solidDepth)).g, idsAt(ivec2(0, -solidDepth)).g);
    vec4 slanted = vec4(idsAt(ivec2(slant, slant)).g, idsAt(ivec2(-slant, slant)).g,
                        idsAt(ivec2(slant, -slant)).g, idsAt(ivec2(-slant, -slant)).g);
    return straight == vec4(stroke) && slanted == vec4(stroke);
}

float hatching() {
    return int(gl_FragCoord.x + gl_FragCoord.y) % (10 * lineWidth) < lineWidth ? 0.5 : 0.0;
}

void layLines() {
    vec4 cover = texelFetch(lines, ivec2(gl_FragCoord.xy), 0);
    lay(vec4(0.0, 0.0, 0.0, 0.45) * cover.a);
    lay(vec4(0.2, 0.9, 1.0, 1.0) * cover.g);
    lay(vec4(1.0, 0.9, 0.1, 1.0) * cover.r);
    lay(vec4(1.0, 0.2, 0.8, 1.0) * cover.b);
}

void layHighlights() {
    vec4 here = texelFetch(ids, ivec2(gl_FragCoord.xy), 0);
    if (here.r > 0.0) {
        lay(vec4(1.0, 0.1, 0.1, 1.0) * (here.b > 0.0 && here.b != here.r ? 0.75 : 0.0));
        lay(vec4(1.0, 0.1, 0.85, 1.0) * 0.7 * here.a);
    }
}

// A rounded frame, and a cross whose middle is left open.
void layDoubt(vec2 position) {
    float unit = float(lineWidth);
    float rounding = 10.0 * unit;
    vec2 beyond = abs(position - doubtCentre) - doubtReach;
    float toFrame = abs(length(max(beyond, 0.0)) - rounding);
    vec2 offset = abs(position - doubtPixel);
    float along = max(offset.x, offset.y);
    float toCross = length(vec2(along - clamp(along, 5.0 * unit, 12.0 * unit), min(offset.x, offset.y)));
    float away = min(toFrame, toCross);
    lay(vec4(0.0, 0.0, 0.0, 0.8) * clamp(2.5 * unit + 0.5 - away, 0.0, 1.0));
    lay(vec4(1.0) * clamp(unit + 0.5 - away, 0.0, 1.0));
}

// A line, and in its middle a round grip with an arrowhead to either side.
void layDivider() {
    vec2 away = abs(gl_FragCoord.xy - vec2(divider, 0.5 * viewport.y));
    float outside = min(away.x - float(lineWidth), length(away) - gripRadius);
    lay(vec4(0.0, 0.0, 0.0, 0.6) * clamp(float(lineWidth) + 0.5 - outside, 0.0, 1.0));
    lay(vec4(1.0) * clamp(0.5 - outside, 0.0, 1.0));
    float inArrow = min(away.x - 0.2 * gripRadius, 0.7 * (0.7 * gripRadius - away.x - away.y));
    lay(vec4(0.15, 0.15, 0.16, 1.0) * clamp(inArrow + 0.5, 0.0, 1.0));
}

void main() {
    vec2 here = idsAt(ivec2(0));
    int reach = max(outlineWidth, lineWidth);
    vec2 left = idsAt(ivec2(-reach, 0));
    vec2 right = idsAt(ivec2(reach, 0));
    vec2 up = idsAt(ivec2(0, reach));
    vec2 down = idsAt(ivec2(0, -reach));

    // Id 0 lies beyond the image, whose edge is no boundary.
    vec4 regions = vec4(left.r, right.r, up.r, down.r);
    bool onOutline = outlineWidth > 0 && any(notEqual((regions - here.r) * regions, vec4(0.0)));
    colour = vec4(0.0);
    layHighlights();
    vec3 object = objectIdsAt(ivec2(0));
    bvec3 onRim = objectIdsChange(reach);
    int tag = int(object.r * 255.0 + 0.5);
    bool isDeleted = tag == 255;
    bool isFilteredOut = tag == 254;
    // Where the result has moved on, the old objects' outlines are no seams.
    float least = min(min(objectIdsAt(ivec2(-reach, 0)).r, objectIdsAt(ivec2(reach, 0)).r),
                      min(objectIdsAt(ivec2(0, -reach)).r, objectIdsAt(ivec2(0, reach)).r));
    bool onSeam = tag > 0 && least > 0.0 && onRim.r && all(equal(regions, vec4(here.r)));
    bool isBackground = isDeleted || int(here.r * 255.0 + 0.5) == background;
    vec4 region = colourOf(isDeleted ? float(background) / 255.0 : here.r);
    float tint = showsFilter && gl_FragCoord.x > divider ? 0.0 : fillOpacity;
    if (isBackground) {
        lay(region * (tintsBackground ? tint : 0.0));
    } else if (isFilteredOut && !tintsBackground) {
        lay(vec4(0.6, 0.6, 0.6, 1.0) * region.a * (onOutline ? 0.9 : 0.0));
    } else if (onSeam) {
        lay(mix(region, vec4(vec3(0.0), region.a), tint > 0.0 ? 0.75 : 0.0));
    } else {
        lay(region * (onOutline ? 1.0 : tint));
    }
    if (object.g > 0.0) {
        lay(vec4(1.0) * (objectIdsChange(2 * lineWidth).g ? 1.0 : 0.25));
    }
    if (object.b > 0.0) {
        lay(vec4(0.2, 0.9, 1.0, 1.0) * (onRim.b ? 0.9 : 0.0));
    }

    // A dark rim sets a stroke off from its own region. It lies outside, so thin strokes keep their colour.
    vec4 stroke = colourOf(here.g);
    float nearby = max(max(left.g, right.g), max(up.g, down.g));
    if (stroke.a > 0.0) {
        lay(stroke * (isDeepIn(here.g) ? hatching() : 1.0));
    } else {
        lay(vec4(0.0, 0.0, 0.0, 0.55 * colourOf(nearby).a));
    }

    if (showLines && gl_FragCoord.x > divider) {
        layLines();
    }
    if (showSketch) {
        vec4 cover = texelFetch(sketch, ivec2(gl_FragCoord.xy), 0);
        lay(vec4(0.0, 0.0, 0.0, 0.7) * cover.a);
        lay(sketchColour * cover.r);
    }
    vec2 position = vec2(gl_FragCoord.x, viewport.y - gl_FragCoord.y);
    if (showDoubt) {
        layDoubt(position);
    }
    if (gripRadius > 0.0) {
        layDivider();
    }
    if (ringRadius > 0.0) {
        float away = abs(distance(position, ringCentre) - ringRadius);
        lay(vec4(0.0, 0.0, 0.0, 0.7) * clamp(1.7 * float(lineWidth) + 0.5 - away, 0.0, 1.0));
        lay(ringColour * clamp(0.7 * float(lineWidth) + 0.5 - away, 0.0, 1.0));
    }
}
