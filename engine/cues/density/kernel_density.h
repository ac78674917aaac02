#pragma once

#include "engine/compute/formulas/kernel_table.h"
#include "engine/data/raster.h"
#include "engine/data/strokes.h"
#include "engine/parameters/parameters.h"

#include <vector>

namespace daub {

/// The painted pixels that stand for one label.
struct LabelSamples {
    std::vector<Point> pixels;
    std::vector<Metric> metrics;
    Raster<float> features; ///< One row, with a column for each pixel and a plane for each feature.
    int colourCount = 0;    ///< The remaining features are texture.
};

/// The kernel widths in force for one label; zero drops a term.
struct Bandwidths {
    double sigma = 0;
    double beta = 0;
    double alpha = 0;
    double leastReach = 0;
};

/// `lengthScale` is the working grid's side relative to the size that the defaults suit.
Bandwidths chooseBandwidths(const LabelSamples& samples, const DensitySettings& settings,
                            const LabelBandwidths& own, double lengthScale);

/// One label's kernel density estimate, ready for a back end.
class KernelDensity {
public:
    KernelDensity(const LabelSamples& samples, const Bandwidths& widths);

    /// Points into this object.
    KernelTable table(int firstRow) const;

private:
    KernelTable mTable;
    std::vector<float> mValues;
};

} // namespace daub
