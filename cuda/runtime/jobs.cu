// Runs the shared per-pixel jobs.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/job_list.h"

namespace daub::cuda {

template <typename Step>
void launchJob(Queue& queue, const void* step, Size extent, int planes) {
    forEachPixel(queue, *static_cast<const Step*>(step), extent, planes);
}

void CudaBackend::run(const Job& job, Size extent, int planes) {
#define DAUB_LAUNCHER_OF(Step) launchJob<Step>,
    static constexpr decltype(&launchJob<HalveJob>) launchers[] = {DAUB_FOR_EACH_JOB(DAUB_LAUNCHER_OF)};
    launchers[job.number](mQueue, job.step, extent, planes);
}

} // namespace daub::cuda
