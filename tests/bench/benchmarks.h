#pragma once

#include "engine/compute/device_raster.h"
#include "engine/cues/inputs.h"
#include "tests/bench/harness.h"

namespace daub::bench {

/// A photo's real costs and edge weights at full size, with variables partway to a solution.
struct DenseProblem {
    DenseProblem(const Subject& subject, Size size, int labels);
    Problem problem() const { return {cost.view(), weight.view(), Relaxation::Zach}; }

    DeviceRaster<float> cost;
    DeviceRaster<float> weight;
    DeviceRaster<float> from;
    DeviceRaster<float> to;
};

/// With the preset that $DAUB_PRESET names, or else the default and the encoders that are installed.
Inputs encodedInputs(const Subject& subject, const Workload& workload);

void addIterationBenchmarks(const Subject& subject);
void addPipelineBenchmarks(const Subject& subject);
void addVolumeBenchmarks(const Subject& subject);
void addFilterBenchmarks(const Subject& subject);
void addCudaBenchmarks(const Subject& subject);

} // namespace daub::bench
