#include "tests/bench/harness.h"

#include "cuda/cuda_backend.h"
#include "engine/base/error.h"
#include "engine/cpu/cpu_backend.h"

#include <algorithm>
#include <chrono>
#include <iostream>

namespace daub::bench {

std::string Subject::name(const std::string& what, Size size, int labels) const {
    return name(what, size) + "/labels:" + std::to_string(labels);
}

std::string Subject::name(const std::string& what, Size size) const {
    return (backend->kind() == BackendKind::Cuda ? "cuda/" : "cpu/") + what + "/" +
           std::to_string(size.width) + "x" + std::to_string(size.height);
}

void addMedian(const std::string& name, int runs,
               const std::function<std::function<void()>(benchmark::State&)>& prepare, int repeats,
               const std::function<void()>& rest) {
    // Google Benchmark's own repetitions would prepare the workload again for each.
    const auto measure = [=](benchmark::State& state) {
        const std::function<void()> action = prepare(state);
        action();
        rest();
        for ([[maybe_unused]] const auto once : state) {
            std::vector<double> seconds(runs);
            for (double& elapsed : seconds) {
                const auto start = std::chrono::steady_clock::now();
                action();
                elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
                rest();
            }
            std::ranges::sort(seconds);
            state.SetIterationTime(seconds[runs / 2] / repeats);
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), measure)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMicrosecond);
}

namespace {

void runOnEachBackend(const Photo& photo, const std::function<void(const Subject&)>& addBenchmarks) {
    for (const auto make : {makeCpuBackend, makeCudaBackend}) {
        try {
            const Subject subject{photo, make()};
            benchmark::AddCustomContext(backendName(subject.backend->kind()), subject.backend->deviceName());
            addBenchmarks(subject);
        } catch (const Error& error) {
            benchmark::AddCustomContext("Left out", error.what());
        }
    }
    benchmark::RunSpecifiedBenchmarks();
    // The benchmarks hold the back ends, which must not outlive the CUDA runtime.
    benchmark::ClearRegisteredBenchmarks();
}

} // namespace

int runBenchmarks(int argc, char** argv, const std::function<void(const Subject&)>& addBenchmarks) {
    benchmark::Initialize(&argc, argv);
    try {
        if (argc != 1 && argc != 3) {
            throw Error(std::string("usage: ") + argv[0] +
                        " [--benchmark_filter=REGEX ...] [PHOTO STROKES.png]");
        }
        runOnEachBackend({argc == 3 ? argv[1] : DAUB_SAMPLE_FOLDER "/coffee.png",
                          argc == 3 ? argv[2] : DAUB_SAMPLE_FOLDER "/coffee-scribbles.png"},
                         addBenchmarks);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

} // namespace daub::bench
