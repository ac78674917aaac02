// Runs the shared per-pixel jobs.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "cuda/stages/line_jobs.h"
#include "engine/compute/job_list.h"

namespace daub::cuda {

template <typename Step>
void launchJob(Queue& queue, const Step& step, Size extent, int planes) {
    forEachPixel(queue, step, extent, planes);
}

template <typename Step>
void launchAs(Queue& queue, const void* step, Size extent, int planes) {
    launchJob(queue, *static_cast<const Step*>(step), extent, planes);
}

void CudaBackend::run(const Job& job, Size extent, int planes) {
#define DAUB_LAUNCHER_OF(Step) launchAs<Step>,
    static constexpr decltype(&launchAs<HalveJob>) launchers[] = {DAUB_FOR_EACH_JOB(DAUB_LAUNCHER_OF)};
    launchers[job.number](mQueue, job.step, extent, planes);
}

} // namespace daub::cuda
