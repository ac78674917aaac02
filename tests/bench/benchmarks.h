#pragma once

#include "engine/backend.h"
#include "engine/device_raster.h"
#include "tests/bench/workload.h"

#include <benchmark/benchmark.h>

#include <functional>

namespace daub::bench {

constexpr Size smallPhoto{625, 391};
constexpr Size fullHd{1920, 1080};
constexpr Size ultraHd{3840, 2160};
constexpr Size cameraPhoto{6000, 4000};

struct Subject {
    const Photo& photo;
    std::shared_ptr<Backend> backend;

    /// Such as "cuda/stroke_to_settled/625x391/labels:4".
    std::string name(const std::string& what, Size size, int labels) const;
};

/// Registers a benchmark that reports the median wall time of `runs` calls of what `prepare` returns.
/// Each call stands for `repeats` of the thing that is measured.
void addMedian(const std::string& name, int runs,
               const std::function<std::function<void()>(benchmark::State&)>& prepare, int repeats = 1);

/// A photo's real costs and edge weights at full size, with variables partway to a solution.
struct DenseProblem {
    DenseProblem(const Subject& subject, Size size, int labels);
    Problem problem() const { return {cost.view(), weight.view(), Relaxation::Zach}; }

    DeviceRaster<float> cost;
    DeviceRaster<float> weight;
    DeviceRaster<float> from;
    DeviceRaster<float> to;
};

void addIterationBenchmarks(const Subject& subject);
void addPipelineBenchmarks(const Subject& subject);
void addCudaBenchmarks(const Subject& subject);

} // namespace daub::bench
