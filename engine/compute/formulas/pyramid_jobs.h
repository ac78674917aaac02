// Per-pixel steps that start the solver, move between its levels and read labels from it.
#pragma once

#include "engine/compute/formulas/plane_owners.h"

namespace daub {

/// Writes `gain` times the mean of each 2 x 2 block, repeating the far edges.
struct HalveJob {
    ConstFloatPlanes fine;
    float gain;
    FloatPlanes coarse;

    DAUB_HOST_DEVICE void operator()(int x, int y, int plane) const {
        const int right = lesser(2 * x + 1, fine.size.width - 1);
        const float* upper = fine.row(2 * y, plane);
        const float* lower = fine.row(lesser(2 * y + 1, fine.size.height - 1), plane);
        coarse(x, y, plane) = gain / 4 * ((upper[2 * x] + upper[right]) + (lower[2 * x] + lower[right]));
    }
};

/// The first plane with the largest value of `sign` times its own.
DAUB_HOST_DEVICE inline int bestPlane(const ConstFloatPlanes& planes, int x, int y, float sign = 1) {
    int best = 0;
    float largest = sign * planes(x, y, 0);
    for (int plane = 1; plane < planes.count; ++plane) {
        const float value = sign * planes(x, y, plane);
        best = value > largest ? plane : best;
        largest = greater(largest, value);
    }
    return best;
}

/// Makes the cheapest label free. That moves no minimiser, but where strokes of two labels share a
/// coarse pixel it removes a large constant that would swamp the energy.
struct LevelCostsJob {
    FloatPlanes cost;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const float least = cost(x, y, bestPlane(cost, x, y, -1));
        for (int label = 0; label < cost.count; ++label) {
            cost(x, y, label) -= least;
        }
    }
};

/// Gives each pixel to its cheapest label, with zero duals.
struct StartStateJob {
    ConstFloatPlanes cost;
    State state;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const int cheapest = bestPlane(cost, x, y, -1);
        for (int label = 0; label < cost.count; ++label) {
            state.primal()(x, y, label) = label == cheapest ? 1.0F : 0.0F;
            state.dualX()(x, y, label) = 0;
            state.dualY()(x, y, label) = 0;
        }
    }
};

/// Carries the state to the next finer level, run once for each coarse pixel. u is repeated. A dual
/// is a flux through a pixel's far side, so it is interpolated along its own axis: that spreads
/// each coarse divergence evenly, as the finer costs expect.
struct DoubleStateJob {
    ConstState coarse;
    State fine;

    DAUB_HOST_DEVICE void operator()(int x, int y, int label) const {
        const float u = coarse.primal()(x, y, label);
        const float farX = coarse.dualX()(x, y, label);
        const float farY = coarse.dualY()(x, y, label);
        const float midX = (farX + (x > 0 ? coarse.dualX()(x - 1, y, label) : 0)) / 2;
        const float midY = (farY + (y > 0 ? coarse.dualY()(x, y - 1, label) : 0)) / 2;
        const Size size = fine.all.size;
        for (int j = 0; j < 2; ++j) {
            for (int i = 0; i < 2; ++i) {
                const Point to{2 * x + i, 2 * y + j};
                if (to.x < size.width && to.y < size.height) {
                    fine.primal()(to.x, to.y, label) = u;
                    fine.dualX()(to.x, to.y, label) = to.x + 1 == size.width ? 0 : i == 0 ? midX : farX;
                    fine.dualY()(to.x, to.y, label) = to.y + 1 == size.height ? 0 : j == 0 ? midY : farY;
                }
            }
        }
    }
};

/// Notes each pixel's leading plane, and marks with 1 where that is not the one noted before.
struct TrackLeadersJob {
    ConstFloatPlanes solution;
    Planes<std::uint8_t> leaders;
    Planes<std::uint8_t> changed;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        note(x, y, bestPlane(solution, x, y));
    }

    DAUB_HOST_DEVICE void note(int x, int y, int leader) const {
        changed(x, y) = leader != leaders(x, y) ? 1 : 0;
        leaders(x, y) = static_cast<std::uint8_t>(leader);
    }
};

/// Labels the working grid from a solution `level` halvings below it.
struct PickLabelsJob {
    ConstFloatPlanes solution;
    int level;
    PlaneOwners owners;
    LabelPlane target;

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        target(x, y) = owners(x, y, bestPlane(solution, x >> level, y >> level));
    }
};

} // namespace daub
