// Runs a job along part of a row. Those that the compiler cannot vectorise as they stand have a form of their
// own.
#if defined(DAUB_CPU_JOB_SPANS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DAUB_CPU_JOB_SPANS_INL_H
#undef DAUB_CPU_JOB_SPANS_INL_H
#else
#define DAUB_CPU_JOB_SPANS_INL_H
#endif

#include "engine/compute/job_list.h"
#include "engine/cpu/vectors-inl.h"

#include <hwy/contrib/math/math-inl.h>

#include <vector>

#if defined(__clang__)
#define DAUB_INDEPENDENT_TURNS
#else
#define DAUB_INDEPENDENT_TURNS _Pragma("GCC ivdep")
#endif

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
HWY_FLATTEN inline void runSpan<DoubleJob>(const void* step, int begin, int end, int y, int plane) {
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
HWY_FLATTEN inline void runSpan<WeighOpinionsJob>(const void* step, int begin, int end, int y,
                                                  int /*plane*/) {
    const WeighOpinionsJob job = *static_cast<const WeighOpinionsJob*>(step);
    for (int cue = 0; cue < OpinionsJob::weighed; ++cue) {
        doubleRow(job.gains.slice(cue), begin, end, y, job.score.size,
                  [&](int i, int j, float gain) { job.score(i, j) += gain * job.opinions(i, j, cue); });
    }
}

template <>
HWY_FLATTEN inline void runSpan<HalvedOpinionsJob>(const void* step, int begin, int end, int y,
                                                   int /*plane*/) {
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
inline void runSpan<HalveJob>(const void* step, int begin, int end, int y, int plane) {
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
inline void runSpan<TrackLeadersJob>(const void* step, int begin, int end, int y, int /*plane*/) {
    const TrackLeadersJob job = *static_cast<const TrackLeadersJob*>(step);
    forEachBestPlane(job.solution, begin, end, y, [&](int x, int leader) { job.note(x, y, leader); });
}

template <>
inline void runSpan<TopTwoJob>(const void* step, int begin, int end, int y, int /*plane*/) {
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

template <>
inline void runSpan<LogarithmJob>(const void* step, int begin, int end, int y, int plane) {
    const LogarithmJob job = *static_cast<const LogarithmJob*>(step);
    float* row = job.values.row(y, plane);
    const auto apply = [&](float* values) HWY_ATTR {
        store(hn::Log(floats, hn::MulAdd(load(values), splat(job.gain), splat(job.floor))), values);
    };
    int x = begin;
    for (; x + lanes <= end; x += lanes) {
        apply(row + x);
    }
    float rest[lanes] = {};
    std::copy(row + x, row + end, rest);
    apply(rest);
    std::copy_n(rest, end - x, row + x);
}

/// For a vector of working pixels, the fine pixels that they lie in.
struct FinePlaces {
    int first;
    Floats offsets;          ///< From the middle of those, as a share of their width.
    hn::Vec<IntTag> indices; ///< From the first.

    HWY_INLINE FinePlaces(int x, int cell) : first(x / cell) {
        const Floats place =
            hn::Div(hn::Add(columns(x % cell), splat(0.5F)), splat(static_cast<float>(cell)));
        indices = hn::ConvertTo(ints, place);
        offsets = hn::Sub(hn::Sub(place, hn::ConvertTo(floats, indices)), splat(0.5F));
    }

    HWY_INLINE Floats nearest(const float* row) const {
        return hn::TableLookupLanes(load(row + first), hn::IndicesFromVec(floats, indices));
    }

    /// The row has a value beyond each end.
    HWY_INLINE Floats interpolated(const float* row) const {
        const Floats middle = nearest(row);
        const Floats other = hn::IfThenElse(hn::Lt(offsets, splat(0)), nearest(row - 1), nearest(row + 1));
        return hn::MulAdd(hn::Abs(offsets), hn::Sub(other, middle), middle);
    }
};

/// As LocalColours has it.
HWY_INLINE Floats likenessAt(const FinalScoresJob& job, Point pixel, const FinePlaces& places, int label) {
    Floats squares[2] = {splat(0), splat(0)};
    for (int channel = 0; channel < job.colour.count; ++channel) {
        for (int side = 0; side < 2; ++side) {
            const Floats difference =
                hn::Sub(load(&job.colour(pixel.x, pixel.y, channel)),
                        places.nearest(&job.local.means(0, pixel.y / job.cell, channel, 2 * label + side)));
            squares[side] = hn::MulAdd(difference, difference, squares[side]);
        }
    }
    return hn::Div(hn::Sub(squares[1], squares[0]),
                   hn::Add(hn::Add(squares[1], squares[0]), splat(LocalColours::softening)));
}

/// Whoever has the start of a row does all of it.
template <>
inline void runSpan<FinalScoresJob>(const void* step, int begin, int /*end*/, int y, int plane) {
    const FinalScoresJob job = *static_cast<const FinalScoresJob*>(step);
    const Size fine = job.state.planes.size;
    constexpr StateChannel channels[] = {ScoreChannel, LeadGainChannel, LikenessGainChannel};
    const int stride = fine.width + 2 + lanes;
    std::vector<float> rows(3 * stride);
    for (int j = y * job.cell; begin == 0 && j < lesser((y + 1) * job.cell, job.target.size.height); ++j) {
        const float dy = (static_cast<float>(j - y * job.cell) + 0.5F) / static_cast<float>(job.cell) - 0.5F;
        for (int index = 0; index < 3; ++index) {
            const float* own = &job.state(0, y, channels[index], plane);
            const float* other =
                &job.state(0, clamped(dy < 0 ? y - 1 : y + 1, 0, fine.height - 1), channels[index], plane);
            float* row = &rows[index * stride + 1];
            for (int x = 0; x < fine.width; ++x) {
                row[x] = own[x] + std::abs(dy) * (other[x] - own[x]);
            }
            row[-1] = row[0];
            row[fine.width] = row[fine.width - 1];
        }
        for (int i = 0; i < job.target.size.width; i += lanes) {
            const FinePlaces places(i, job.cell);
            const Floats own = load(&job.densities.values(i, j, plane));
            const Floats best = load(&job.densities.top(i, j, 0));
            const Floats lead =
                hn::Sub(own, hn::IfThenElse(hn::Eq(own, best), load(&job.densities.top(i, j, 1)), best));
            Floats sum = hn::Mul(splat(scoreGain), places.interpolated(&rows[1]));
            sum = hn::MulAdd(places.interpolated(&rows[stride + 1]),
                             hn::Div(lead, hn::Add(hn::Abs(lead), splat(narrowLead))), sum);
            store(hn::MulAdd(places.interpolated(&rows[2 * stride + 1]),
                             likenessAt(job, {i, j}, places, plane), sum),
                  &job.target(i, j, plane));
        }
    }
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
