// Runs the shared per-pixel jobs, compiled for each instruction set so that the compiler can vectorise them.
#include "engine/base/parallel.h"
#include "engine/compute/job_list.h"
#include "engine/cpu/kernels.h"

#if defined(__clang__)
#define DAUB_INDEPENDENT_TURNS
#else
#define DAUB_INDEPENDENT_TURNS _Pragma("GCC ivdep")
#endif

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
    DAUB_INDEPENDENT_TURNS
    for (int x = begin; x < end; ++x) {
        job(x, y, plane);
    }
}

/// Doubles part of a row as DoubleJob does, but in a loop that vectorises, and calls `take(x, y, value)`.
template <typename Take>
HWY_INLINE void doubleRow(const ConstFloatPlanes& source, int begin, int end, int y, Size doubled,
                          Take take) {
    const int first = greater(begin, 1);
    const int last = greater(lesser(lesser(end, source.size.width - 1), doubled.width / 2), first);
    const auto towards = [](float middle, float other) { return middle + 0.25F * (other - middle); };
    for (int j = 0; j < 2 && 2 * y + j < doubled.height; ++j) {
        const float* own = source.row(y);
        const float* other = source.row(clamped(y + 2 * j - 1, 0, source.size.height - 1));
        const auto at = [&](int x, int side) {
            return towards(towards(own[x], own[side]), towards(other[x], other[side]));
        };
        const auto takeAtEdge = [&](int x) {
            for (int i = 0; i < 2 && 2 * x + i < doubled.width; ++i) {
                take(2 * x + i, 2 * y + j, at(x, clamped(x + 2 * i - 1, 0, source.size.width - 1)));
            }
        };
        if (begin == 0) {
            takeAtEdge(0);
        }
        DAUB_INDEPENDENT_TURNS
        for (int x = first; x < last; ++x) {
            take(2 * x, 2 * y + j, at(x, x - 1));
            take(2 * x + 1, 2 * y + j, at(x, x + 1));
        }
        for (int x = last; x < end; ++x) {
            takeAtEdge(x);
        }
    }
}

template <>
HWY_FLATTEN void runSpan<DoubleJob>(const void* step, int begin, int end, int y, int plane) {
    const DoubleJob job = *static_cast<const DoubleJob*>(step);
    const FloatPlanes target = job.target.slice(plane);
    if (job.addsToTarget) {
        doubleRow(job.source.slice(plane), begin, end, y, target.size,
                  [&](int i, int j, float value) { target(i, j) += value; });
    } else {
        doubleRow(job.source.slice(plane), begin, end, y, target.size,
                  [&](int i, int j, float value) { target(i, j) = value; });
    }
}

template <>
HWY_FLATTEN void runSpan<WeighOpinionsJob>(const void* step, int begin, int end, int y, int /*plane*/) {
    const WeighOpinionsJob job = *static_cast<const WeighOpinionsJob*>(step);
    for (int cue = 0; cue < OpinionsJob::weighed; ++cue) {
        doubleRow(job.gains.slice(cue), begin, end, y, job.score.size,
                  [&](int i, int j, float gain) { job.score(i, j) += gain * job.opinions(i, j, cue); });
    }
}

template <>
HWY_FLATTEN void runSpan<HalvedOpinionsJob>(const void* step, int begin, int end, int y, int /*plane*/) {
    const OpinionsJob job = static_cast<const HalvedOpinionsJob*>(step)->opinions;
    const Size size = job.strokes.size;
    constexpr int together = 128;
    for (int first = begin; first < end; first += together) {
        const int count = lesser(together, end - first);
        const int columns = lesser(2 * count, size.width - 2 * first);
        float sums[OpinionsJob::count][2 * together] = {};
        for (const int row : {2 * y, lesser(2 * y + 1, size.height - 1)}) {
            for (int x = 0; x < columns; ++x) {
                job.forEachAt(2 * first + x, row,
                              [&](int opinion, float value) { sums[opinion][x] += value; });
            }
        }
        for (int opinion = 0; opinion < OpinionsJob::count; ++opinion) {
            sums[opinion][2 * count - 1] = sums[opinion][columns - 1];
            float* result = job.target.row(y, opinion) + first;
            for (int x = 0; x < count; ++x) {
                result[x] = (sums[opinion][2 * x] + sums[opinion][2 * x + 1]) / 4;
            }
        }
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
