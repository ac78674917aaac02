// What speaks for each label in a volume or a slide; docs/method.md explains it.
#pragma once

#include "engine/compute/formulas/voxel_planes.h"

#include <cmath>

namespace daub {

constexpr float unreached = 1e9F;

/// Some painted colours of each label, to tell how typical of it another is.
struct ColourKernels {
    static constexpr int count = 32;

    /// A row for each label and a plane for each channel: the colours, and then the inverse of the kernels'
    /// width. The first plane ends with what brings a typical colour to 1, which is 0 for the surround.
    ConstFloatPlanes table;

    DAUB_HOST_DEVICE float typicality(const FloatVoxels& colour, Voxel at, int label) const {
        float squares[count] = {};
        for (int channel = 0; channel < table.count; ++channel) {
            const float* row = table.row(label, channel);
            const float value = colour(at, channel);
            for (int kernel = 0; kernel < count; ++kernel) {
                const float away = (value - row[kernel]) * row[count];
                squares[kernel] += away * away;
            }
        }
        float sum = 0;
        for (float& square : squares) {
            // Nearly a Gaussian.
            const float root = greater(1 - square / 8, 0.0F);
            square = root * root * root * root;
        }
        for (const float kernel : squares) {
            sum += kernel;
        }
        return lesser(sum * table(count + 1, label), 1.0F);
    }

    /// Of whichever object it suits best.
    DAUB_HOST_DEVICE float ofObjects(const FloatVoxels& colour, Voxel at) const {
        float best = 0;
        for (int label = 0; label < table.size.height; ++label) {
            best = table(count + 1, label) > 0 ? greater(best, typicality(colour, at, label)) : best;
        }
        return best;
    }
};

/// The structure tensor before it is smoothed: xx, yy, zz, xy, xz and yz, summed over the channels.
struct SlopeProductsJob {
    FloatVoxels smooth;
    AxisFloats sides;
    FloatVoxels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        float sums[6] = {};
        for (int plane = 0; plane < smooth.count; ++plane) {
            const float dx =
                (smooth.nearest(x + 1, y, z, plane) - smooth.nearest(x - 1, y, z, plane)) / sides.x;
            const float dy =
                (smooth.nearest(x, y + 1, z, plane) - smooth.nearest(x, y - 1, z, plane)) / sides.y;
            const float dz =
                (smooth.nearest(x, y, z + 1, plane) - smooth.nearest(x, y, z - 1, plane)) / sides.z;
            const float products[6] = {dx * dx, dy * dy, dz * dz, dx * dy, dx * dz, dy * dz};
            for (int entry = 0; entry < 6; ++entry) {
                sums[entry] += products[entry];
            }
        }
        for (int entry = 0; entry < 6; ++entry) {
            target(x, y, z, entry) = sums[entry];
        }
    }
};

struct TypicalityJob {
    FloatVoxels colour;
    ColourKernels kernels;
    FloatVoxels target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        target(x, y, z) = kernels.ofObjects(colour, {x, y, z});
    }
};

/// Turns the smoothed tensor into the price of crossing structures.
struct PathPricesJob {
    float faintTrace;
    float crossingPrice;
    FloatVoxels metric;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        const float trace = metric(x, y, z, 0) + metric(x, y, z, 1) + metric(x, y, z, 2);
        for (int entry = 0; entry < 6; ++entry) {
            metric(x, y, z, entry) *= crossingPrice * crossingPrice / (trace + faintTrace);
        }
    }
};

/// Extends the shortest paths into one layer across an axis, from the nine nearest voxels of the layer
/// before. The first field is the surround's and the second the objects'; any others measure straight
/// distances.
struct ExtendLayerJob {
    FloatVoxels distances;
    FloatVoxels metric;
    FloatVoxels typicality;
    AxisFloats sides;
    float surroundPrice;
    float strangePrice;
    int axis;
    int layer;
    int from; ///< -1 or 1.

    DAUB_HOST_DEVICE void operator()(int u, int v, int field) const {
        const auto inLayer = [&](int along, int i, int j) {
            return axis == 0 ? Voxel{along, i, j} : axis == 1 ? Voxel{i, along, j} : Voxel{i, j, along};
        };
        const Voxel at = inLayer(layer, u, v);
        const float strangeness = 1 - typicality(at);
        const float price = field == 0   ? surroundPrice
                            : field == 1 ? 1 + strangePrice * strangeness * strangeness
                                         : 1;
        float m[6] = {};
        for (int entry = 0; entry < 6 && field < 2; ++entry) {
            m[entry] = metric(at, entry);
        }
        float best = distances(at, field);
        for (int j = -1; j <= 1; ++j) {
            for (int i = -1; i <= 1; ++i) {
                const Voxel step = inLayer(from, i, j);
                const float before = distances.nearest(at.x + step.x, at.y + step.y, at.z + step.z, field);
                if (before < best) {
                    const float x = sides.x * static_cast<float>(step.x);
                    const float y = sides.y * static_cast<float>(step.y);
                    const float z = sides.z * static_cast<float>(step.z);
                    const float crossing = m[0] * x * x + m[1] * y * y + m[2] * z * z +
                                           2 * (m[3] * x * y + m[4] * x * z + m[5] * y * z);
                    best = lesser(best, before + sqrtf(price * price * (x * x + y * y + z * z) +
                                                       greater(crossing, 0.0F)));
                }
            }
        }
        distances(at, field) = best;
    }
};

/// From the distances to each label's log odds against the surround.
struct PathLeadsJob {
    static constexpr float steepness = 16;
    /// Of the objects far from their strokes, which no looks can make up for.
    static constexpr float hopeless = -40;

    FloatVoxels distances; ///< With a field for each label after the first two.
    int surround;
    float reach;
    FloatVoxels leads;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        const auto nearness = [](float distance) { return -steepness * logf(distance + 3); };
        const float objects =
            nearness(distances(x, y, z, 1)) - nearness(lesser(distances(x, y, z, 0), reach));
        float nearest = unreached;
        for (int label = 0; label < leads.count; ++label) {
            nearest = lesser(nearest, distances(x, y, z, 2 + label));
        }
        for (int label = 0; label < leads.count; ++label) {
            const float among = nearness(distances(x, y, z, 2 + label)) - nearness(nearest);
            leads(x, y, z, label) = label == surround ? 0 : greater(objects + among, float{hopeless});
        }
    }
};

/// Turns the forest's votes into log odds, in place.
struct VoteOddsJob {
    FloatPlanes votes;
    const float* biases;
    float gain;

    DAUB_HOST_DEVICE void operator()(int x, int y, int label) const {
        constexpr float leastShare = 0.02F;
        votes(x, y, label) = gain * (logf(votes(x, y, label) + leastShare) + biases[label]);
    }
};

/// Adds what the objects' whereabouts say, from a grid that is coarser and covers only their surroundings.
struct AddWhereaboutsJob {
    FloatVoxels leads;
    AxisFloats origin; ///< Where the first voxel lies on that grid.
    AxisFloats step;
    int surround;
    FloatVoxels colour;
    ColourKernels kernels;
    float looksGain;
    FloatVoxels odds;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        const Voxel at{x, y, z};
        Voxel corner;
        float shares[3];
        bool isInside = true;
        for (int axis = 0; axis < 3; ++axis) {
            const float place = origin[axis] + step[axis] * static_cast<float>(at[axis]);
            corner[axis] = static_cast<int>(floorf(place));
            shares[axis] = place - floorf(place);
            isInside = isInside && corner[axis] >= -1 && corner[axis] < leads.extent[axis];
        }
        float looks = -1;
        for (int label = 0; label < odds.count; ++label) {
            if (label == surround) {
                continue;
            }
            float lead = isInside ? 0 : PathLeadsJob::hopeless;
            for (int index = 0; index < 8 && isInside; ++index) {
                const int i = index & 1;
                const int j = index >> 1 & 1;
                const int k = index >> 2;
                lead += (i != 0 ? shares[0] : 1 - shares[0]) * (j != 0 ? shares[1] : 1 - shares[1]) *
                        (k != 0 ? shares[2] : 1 - shares[2]) *
                        leads.nearest(corner.x + i, corner.y + j, corner.z + k, label);
            }
            // Looks only ever count against an object, so they are not needed where it has lost anyway.
            if (lead > -12) {
                looks = looks < 0 ? kernels.ofObjects(colour, at) : looks;
                lead += looksGain * logf(looks + 0.02F);
            }
            odds(at, label) += lead;
        }
    }
};

} // namespace daub
