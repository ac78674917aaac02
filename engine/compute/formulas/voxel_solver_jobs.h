// The primal-dual iteration in three dimensions, in place.
#pragma once

#include "engine/compute/formulas/constants.h"
#include "engine/compute/formulas/problem.h"
#include "engine/compute/formulas/voxel_planes.h"

#include <cmath>

namespace daub {

/// The solver's variables, each with a plane for each label. The duals are zero across the far faces and in
/// the rows' padding, so the one before a row's first is zero too.
struct VoxelState {
    static constexpr int planesPerLabel = 5;

    FloatVoxels primal;
    FloatVoxels relaxed;
    FloatVoxels dualY;
    FloatVoxels dualZ;
    FloatVoxels dualX;
};

/// Gives each voxel to its cheapest label, and weighs its edges.
struct StartVoxelsJob {
    /// With less, specks at strong edges stay, and count as objects.
    static constexpr float leastWeight = 0.35F;

    FloatVoxels cost;
    FloatVoxels gradient;
    float sharpness;
    FloatVoxels primal;
    FloatVoxels weight;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        int cheapest = 0;
        for (int label = 1; label < cost.count; ++label) {
            cheapest = cost(x, y, z, label) < cost(x, y, z, cheapest) ? label : cheapest;
        }
        primal(x, y, z, cheapest) = 1;
        weight(x, y, z) = leastWeight + (1 - leastWeight) * expf(-sharpness * gradient(x, y, z));
    }
};

/// `Labels` is their number, which lets them stay in registers, or 0 for any.
template <int Labels>
struct VoxelPrimalJob {
    VoxelState state;
    FloatVoxels cost;
    AxisFloats gains; ///< The inverse sides of a voxel.
    float tau;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        const int labels = Labels > 0 ? Labels : cost.count;
        float kept[Labels > 0 ? Labels : 1];
        const auto value = [&](int label) -> float& {
            return Labels > 0 ? kept[label] : state.relaxed(x, y, z, label);
        };
        const float fromAbove = y > 0 ? 1 : 0;
        const float fromBefore = z > 0 ? 1 : 0;
        float excess = -1;
        for (int label = 0; label < labels; ++label) {
            const float divergence =
                gains.x * (state.dualX(x, y, z, label) - state.dualX(x - 1, y, z, label)) +
                gains.y *
                    (state.dualY(x, y, z, label) - fromAbove * state.dualY(x, greater(y - 1, 0), z, label)) +
                gains.z *
                    (state.dualZ(x, y, z, label) - fromBefore * state.dualZ(x, y, greater(z - 1, 0), label));
            excess += value(label) = state.primal(x, y, z, label) + tau * (divergence - cost(x, y, z, label));
        }
        // Michelot's projection onto the simplex.
        float threshold = excess / static_cast<float>(labels);
        for (int round = 1; round < labels; ++round) {
            float sum = -1;
            float count = 0;
            for (int label = 0; label < labels; ++label) {
                sum += value(label) > threshold ? value(label) : 0.0F;
                count += value(label) > threshold ? 1.0F : 0.0F;
            }
            const float raised = sum / count;
            if (Labels == 0 && raised <= threshold) {
                break;
            }
            threshold = raised;
        }
        for (int label = 0; label < labels; ++label) {
            const float share = greater(value(label) - threshold, 0.0F);
            state.relaxed(x, y, z, label) = 2 * share - state.primal(x, y, z, label);
            state.primal(x, y, z, label) = share;
        }
    }
};

/// For one label, under Zach's relaxation.
struct VoxelDualJob {
    VoxelState state;
    int label;
    FloatVoxels weight;
    AxisFloats steps; ///< The dual step over each side of a voxel.

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        const FloatVoxels& u = state.relaxed;
        const float here = u(x, y, z, label);
        const float right = u(x + 1, y, z, label);
        const float dualX =
            state.dualX(x, y, z, label) + steps.x * (x + 1 < u.extent.x ? right - here : 0.0F);
        const float dualY =
            state.dualY(x, y, z, label) + steps.y * (u(x, lesser(y + 1, u.extent.y - 1), z, label) - here);
        const float dualZ =
            state.dualZ(x, y, z, label) + steps.z * (u(x, y, lesser(z + 1, u.extent.z - 1), label) - here);
        const float length = sqrtf(dualX * dualX + dualY * dualY + dualZ * dualZ + tinySquare);
        const float factor = lesser(dualRadius(Relaxation::Zach) * weight(x, y, z) / length, 1.0F);
        state.dualX(x, y, z, label) = factor * dualX;
        state.dualY(x, y, z, label) = factor * dualY;
        state.dualZ(x, y, z, label) = factor * dualZ;
    }
};

/// Writes the leading label, and as a second plane the chance that it is wrong, out of 255.
struct PickVoxelsJob {
    FloatVoxels primal;
    FloatVoxels cost;
    float smoothness; ///< What the costs were divided by.
    PlaneLabels planes;
    Voxels<LabelId> target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int z) const {
        int leader = 0;
        for (int label = 1; label < primal.count; ++label) {
            leader = primal(x, y, z, label) > primal(x, y, z, leader) ? label : leader;
        }
        target(x, y, z) = planes.ids[leader];
        if (target.count > 1) {
            float odds = 0;
            for (int label = 0; label < primal.count; ++label) {
                odds += expf(lesser(smoothness * (cost(x, y, z, leader) - cost(x, y, z, label)), 20.0F));
            }
            target(x, y, z, 1) = nearestByte(255 - 255 / odds);
        }
    }
};

} // namespace daub
