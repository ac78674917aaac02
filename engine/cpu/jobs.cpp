// Runs the shared per-pixel jobs, compiled for each instruction set so that the compiler can vectorise them.
#include "engine/base/parallel.h"
#include "engine/compute/job_list.h"
#include "engine/cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/jobs.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/job_spans-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

void runPart(const Job& job, int begin, int end, int y, int plane) {
#define DAUB_SPAN_OF(Step) runSpan<Step>,
    static constexpr std::array spans{DAUB_FOR_EACH_JOB(DAUB_SPAN_OF)};
    spans[job.number](job.step, begin, end, y, plane);
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(runPart);

void CpuBackend::run(const Job& job, Size extent, int planes) {
    if (extent.height == 1) {
        forEachRange(extent.width, [&](int begin, int end) {
            for (int plane = 0; plane < planes; ++plane) {
                HWY_DYNAMIC_DISPATCH(runPart)(job, begin, end, 0, plane);
            }
        });
        return;
    }
    forEachRange(extent.height * planes, [&](int begin, int end) {
        for (int row = begin; row < end; ++row) {
            HWY_DYNAMIC_DISPATCH(runPart)(job, 0, extent.width, row % extent.height, row / extent.height);
        }
    });
}

} // namespace daub::cpu
#endif
