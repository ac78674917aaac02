// How likely it is that a pixel has the wrong label.
#pragma once

#include "engine/compute/formulas/pyramid_jobs.h"

#include <cmath>

namespace daub {

/// Reads the costs as negative log probabilities, and sums those of the labels that lost.
struct UncertaintyJob {
    ConstFloatPlanes cost;
    float lambda; ///< What the costs were divided by.
    ConstFloatPlanes solution;
    int level; ///< How many halvings the solution is below the costs.
    ConstLabelPlane strokes;
    FloatPlanes chance;
    Planes<std::uint8_t> contenders; ///< The solution's leading plane, then the cheapest of the others.

    DAUB_HOST_DEVICE void operator()(int x, int y, int /*plane*/) const {
        const int leader = bestPlane(solution, x >> level, y >> level);
        const float least = cost(x, y, bestPlane(cost, x, y, -1));
        const auto odds = [&](int plane) { return expf(lambda * (least - cost(x, y, plane))); };
        int rival = leader;
        float against = 0;
        for (int plane = 0; plane < cost.count; ++plane) {
            if (plane != leader) {
                against += odds(plane);
                rival = rival == leader || cost(x, y, plane) < cost(x, y, rival) ? plane : rival;
            }
        }
        chance(x, y) = strokes(x, y) == unpainted ? against / (against + odds(leader)) : 0;
        contenders(x, y, 0) = static_cast<std::uint8_t>(leader);
        contenders(x, y, 1) = static_cast<std::uint8_t>(rival);
    }
};

} // namespace daub
