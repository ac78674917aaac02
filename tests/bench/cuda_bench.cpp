// What only a GPU has: the plain iteration to compare with, and its memory.
#include "cuda/cuda_backend.h"
#include "cuda/runtime/kernels.h"
#include "engine/stages/segmenter.h"
#include "tests/bench/benchmarks.h"

namespace daub::bench {
namespace {

double freeGpuBytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    cuda::check(cudaMemGetInfo(&free, &total), "measuring free memory");
    return static_cast<double>(free);
}

void addPlainIteration(const Subject& subject, int labels) {
    constexpr int iterations = 24;
    addMedian(
        subject.name("plain_iteration", ultraHd, labels), 11,
        [=](benchmark::State& /*state*/) {
            const auto dense = std::make_shared<DenseProblem>(subject, ultraHd, labels);
            const auto queue = std::make_shared<cuda::Queue>(GpuLimits{});
            return [=] {
                for (int iteration = 0; iteration < iterations; ++iteration) {
                    cuda::iteratePlain(*queue, dense->problem(), SolverSettings{}.tau, {dense->from.view()},
                                       {dense->to.view()});
                    std::swap(dense->from, dense->to);
                }
                queue->finish();
            };
        },
        iterations);
}

/// A new back end's pool keeps all it ever took, so the fall in free memory is the job's peak.
void addPeakMemory(const Subject& subject, Size size, int labels) {
    addMedian(subject.name("peak_memory", size, labels), 1, [=](benchmark::State& state) {
        return [&state, inputs = encodedInputs(subject, subject.photo.scaled(size, labels))] {
            const double before = freeGpuBytes();
            Segmenter segmenter({makeCudaBackend(), nullptr, {}});
            segmenter.setInputs(inputs);
            segmenter.labels();
            state.counters["megabytes"] = (before - freeGpuBytes()) / 1e6;
        };
    });
}

} // namespace

void addCudaBenchmarks(const Subject& subject) {
    addPlainIteration(subject, 4);
    addPlainIteration(subject, 8);
    for (const Size size : {Size{1897, 1265}, cameraPhoto}) {
        addPeakMemory(subject, size, 4);
        addPeakMemory(subject, size, 40);
    }
}

} // namespace daub::bench
