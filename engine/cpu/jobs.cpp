// Runs the shared per-pixel jobs, compiled for each instruction set so that the compiler can vectorise them.
#include "engine/base/parallel.h"
#include "engine/compute/job_list.h"
#include "engine/cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/jobs.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

template <typename Step>
HWY_FLATTEN void runSpan(const void* step, int begin, int end, int y, int plane) {
    // A copy, so that the compiler knows no store can change it.
    const Step job = *static_cast<const Step*>(step);
#if HWY_COMPILER_GCC_ACTUAL
#pragma GCC ivdep
#endif
    for (int x = begin; x < end; ++x) {
        job(x, y, plane);
    }
}

/// The same sums as the job's, but along whole rows, which vectorises.
template <>
void runSpan<DoubleJob>(const void* step, int begin, int end, int y, int plane) {
    const DoubleJob job = *static_cast<const DoubleJob*>(step);
    const int first = greater(begin, 1);
    const int last =
        greater(lesser(lesser(end, job.source.size.width - 1), job.target.size.width / 2), first);
    const auto towards = [](float middle, float other) { return middle + 0.25F * (other - middle); };
    for (int j = 0; j < 2 && 2 * y + j < job.target.size.height; ++j) {
        const float* HWY_RESTRICT own = job.source.row(y, plane);
        const float* HWY_RESTRICT other =
            job.source.row(clamped(y + 2 * j - 1, 0, job.source.size.height - 1), plane);
        float* HWY_RESTRICT result = job.target.row(2 * y + j, plane);
        const auto at = [&](int x, int side) {
            return towards(towards(own[x], own[x + side]), towards(other[x], other[x + side]));
        };
        if (job.addsToTarget) {
            for (int x = first; x < last; ++x) {
                result[2 * x] += at(x, -1);
                result[2 * x + 1] += at(x, 1);
            }
        } else {
            for (int x = first; x < last; ++x) {
                result[2 * x] = at(x, -1);
                result[2 * x + 1] = at(x, 1);
            }
        }
    }
    if (begin == 0) {
        job(0, y, plane);
    }
    for (int x = last; x < end; ++x) {
        job(x, y, plane);
    }
}

template <>
void runSpan<HalveJob>(const void* step, int begin, int end, int y, int plane) {
    const HalveJob job = *static_cast<const HalveJob*>(step);
    const float* HWY_RESTRICT upper = job.fine.row(2 * y, plane);
    const float* HWY_RESTRICT lower = job.fine.row(lesser(2 * y + 1, job.fine.size.height - 1), plane);
    float* HWY_RESTRICT result = job.coarse.row(y, plane);
    int x = begin;
    for (const int whole = lesser(end, job.fine.size.width / 2); x < whole; ++x) {
        result[x] = job.gain / 4 * ((upper[2 * x] + upper[2 * x + 1]) + (lower[2 * x] + lower[2 * x + 1]));
    }
    for (; x < end; ++x) {
        job(x, y, plane);
    }
}

/// Calls `take(x, plane)` with each pixel's `bestPlane`, found a plane at a time so that it vectorises.
template <typename Take>
HWY_INLINE void forEachBestPlane(const ConstFloatPlanes& planes, int begin, int end, int y, Take take) {
    constexpr int together = 256;
    for (int first = begin; first < end; first += together) {
        const int count = lesser(together, end - first);
        float largest[together];
        int best[together] = {};
        std::copy_n(planes.row(y) + first, count, largest);
        for (int plane = 1; plane < planes.count; ++plane) {
            const float* HWY_RESTRICT row = planes.row(y, plane) + first;
            for (int x = 0; x < count; ++x) {
                best[x] = row[x] > largest[x] ? plane : best[x];
                largest[x] = greater(largest[x], row[x]);
            }
        }
        for (int x = 0; x < count; ++x) {
            take(first + x, best[x]);
        }
    }
}

template <>
void runSpan<TrackLeadersJob>(const void* step, int begin, int end, int y, int /*plane*/) {
    const TrackLeadersJob job = *static_cast<const TrackLeadersJob*>(step);
    forEachBestPlane(job.solution, begin, end, y, [&](int x, int leader) { job.note(x, y, leader); });
}

template <>
void runSpan<TopTwoJob>(const void* step, int begin, int end, int y, int /*plane*/) {
    const TopTwoJob job = *static_cast<const TopTwoJob*>(step);
    float* HWY_RESTRICT first = job.top.row(y, 0);
    float* HWY_RESTRICT second = job.top.row(y, 1);
    std::fill(first + begin, first + end, -FLT_MAX);
    std::fill(second + begin, second + end, -FLT_MAX);
    for (int plane = 0; plane < job.values.count; ++plane) {
        const float* HWY_RESTRICT row = job.values.row(y, plane);
        for (int x = begin; x < end; ++x) {
            TopTwoJob::enter(job.sign * row[x], first[x], second[x]);
        }
    }
}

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
