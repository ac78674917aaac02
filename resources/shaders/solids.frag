#version 330 core
// Casts parallel rays into a volume of colours, and lights the first surface that each one meets.

uniform sampler3D colours; // Transparent black where there is nothing.
uniform vec2 viewport;
uniform vec3 box;  // The volume's sides. Its diagonal is 1.
uniform mat3 turn; // From the view's axes, of which y points down and z away, to the volume's.
uniform float zoom;
uniform vec4 ground;

out vec4 colour;

float solidity(vec3 place) {
    return textureLod(colours, place / box + 0.5, 0.0).a;
}

void main() {
    vec2 pixel = (gl_FragCoord.xy - viewport / 2.0) / (zoom * min(viewport.x, viewport.y));
    vec3 origin = turn * vec3(pixel.x, -pixel.y, 0.0);
    vec3 ray = turn * vec3(0.0, 0.0, 1.0) + 1e-6;
    vec3 texel = box / vec3(textureSize(colours, 0));
    vec3 ends = (box + texel) / 2.0 / abs(ray);
    vec3 enters = -origin / ray - ends;
    vec3 leaves = -origin / ray + ends;
    float near = max(max(enters.x, enters.y), enters.z);
    float far = min(min(leaves.x, leaves.y), leaves.z);
    colour = near < far ? mix(ground, vec4(0.5, 0.5, 0.5, 1.0), 0.12) : ground;

    float stride = 0.8 / length(ray / texel);
    for (float along = near; along < far; along += stride) {
        vec3 place = origin + along * ray;
        if (solidity(place) < 0.5) {
            continue;
        }
        vec4 found = textureLod(colours, place / box + 0.5, 0.0);
        vec3 slope;
        for (int axis = 0; axis < 3; ++axis) {
            vec3 aside = vec3(0.0);
            aside[axis] = 1.5 * texel[axis];
            slope[axis] = (solidity(place + aside) - solidity(place - aside)) / texel[axis];
        }
        float facing = abs(dot(normalize(slope + 1e-3 * ray), normalize(ray + turn * vec3(0.3, 0.4, 0.0))));
        // What is further away is darker, which tells overlapping parts apart.
        colour = vec4(found.rgb / found.a * (0.3 + 0.7 * facing) * (0.85 - 0.4 * along), 1.0);
        break;
    }
}
