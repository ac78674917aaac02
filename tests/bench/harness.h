#pragma once

#include "engine/compute/backend.h"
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
    std::string name(const std::string& what, Size size) const;
};

/// Registers a benchmark that reports the median wall time of `runs` calls of what `prepare` returns.
/// Each call stands for `repeats` of the thing that is measured, and is followed by `rest`, untimed.
void addMedian(
    const std::string& name, int runs, const std::function<std::function<void()>(benchmark::State&)>& prepare,
    int repeats = 1, const std::function<void()>& rest = [] {});

/// A benchmark program's main: adds benchmarks for each back end that works here, and runs them.
int runBenchmarks(int argc, char** argv, const std::function<void(const Subject&)>& addBenchmarks);

} // namespace daub::bench
