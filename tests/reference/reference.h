// The model of docs/method.md, written as plainly as possible in double precision. It shares no
// arithmetic with the engine, and every stage of every back end is compared with it.
#pragma once

#include "engine/compute/formulas/problem.h"
#include "engine/data/raster.h"

#include <array>
#include <vector>

namespace daub::reference {

using Grid = Raster<double>;

Grid boxAverage(const Grid& source, int cell);
Grid lab(const Grid& srgb);
Grid energyTexture(const Grid& lightness, int levels);
Grid windowTexture(const Grid& lightness, int levels, int radius);
Grid flattened(const Grid& colour, int passes);
Grid edgeWeight(const Grid& colour, double eta);

/// To the nearest pixel of `label`, or of any label if that is 0.
Grid distance(const LabelMap& strokes, LabelId label);

struct Kernel {
    double alpha;
    double sigma;
    double beta;
    double leastReach;
    int colourCount;
    std::array<double, 3> metric{1, 0, 1}; ///< xx, xy, yy.
};

/// ln p, from every pixel painted with `label`.
Grid logDensity(const Grid& features, const LabelMap& strokes, LabelId label, const Grid& distances,
                const Kernel& kernel);
/// Without the hard constraints.
Grid cost(const Grid& logDensities, double lambda);

struct Potts {
    Grid cost;
    Grid weight;
    Relaxation relaxation;
};

struct Variables {
    Grid u;
    Grid dualX;
    Grid dualY;
};

void iterate(const Potts& problem, double tau, int iterations, Variables& variables);
/// The largest amount by which any pixel's duals exceed their bound, as a share of it.
double dualExcess(const Potts& problem, const Variables& variables);
/// For Zach's and Lellmann's relaxations.
double primalEnergy(const Potts& problem, const Variables& variables);
double dualEnergy(const Potts& problem, const Variables& variables);

} // namespace daub::reference
