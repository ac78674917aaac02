// Runs the shared per-pixel jobs.
#include "cuda/kernels.h"
#include "cuda/launch.cuh"

namespace daub::cuda {

void run(Queue& queue, const Job& job, Size extent, int planes) {
    std::visit([&](const auto& step) { forEachPixel(queue, step, extent, planes); }, job);
}

} // namespace daub::cuda
