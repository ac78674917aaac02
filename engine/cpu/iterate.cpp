// Primal-dual iterations. A tile's rows stream through a ring that fits the second-level cache, with
// each iteration one row behind the one before, so main memory is visited once for many iterations.
// Tiles overlap by as many pixels as there are iterations, and their overlaps are thrown away.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/energy.h"
#include "engine/cpu/kernels.h"

#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/iterate.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

/// Up to this many labels are kept in registers; `anyLabels` stands for more.
constexpr int mostFixedLabels = 8;
constexpr int anyLabels = 0;

/// A tile and its overlap. Many labels outgrow the cache at any width, and then long rows stream best.
constexpr int widestArea(int labels) {
    return labels > 4 && labels <= mostFixedLabels ? 192 : 352;
}

using PlaneList = std::span<const std::uint8_t>;

/// Iterates one tile. `Labels` is the number of labels, or `anyLabels`.
template <int Labels>
class TileSweep {
public:
    /// The labels lie in those planes.
    TileSweep(const Problem& problem, PlaneList planes, float tau, int iterations)
        : mProblem(problem), mPlanes(planes), mTau(tau), mIterations(iterations),
          mWorkspace(pairwiseWorkspace(problem)) {
        const std::size_t length = (iterations + 2) * rowLength() + (2 * iterations * labels() + 1) * stride;
        mMemory = hwy::AllocateAligned<float>(length + rowAlignment);
        if (!mMemory) {
            throw std::bad_alloc();
        }
        std::fill_n(mMemory.get(), length + rowAlignment, 0.0F);
    }

    void run(Rect tile, const ConstState& from, const State& to) {
        const Rect area = Rect{tile.x - mIterations, tile.y - mIterations, tile.width + 2 * mIterations,
                               tile.height + 2 * mIterations}
                              .clippedTo(mProblem.size());
        mWidth = area.width;
        std::fill_n(dualSteps(), mWidth - 1, dualStepFor(mTau));
        for (int front = 0; front < tile.bottom() - area.y + mIterations; ++front) {
            if (front < area.height) {
                loadRow(from, area.x, area.y + front, row(front));
            }
            const int finished = area.y + front - mIterations;
            planPrefetch(from, {area.x, area.y + front + 1}, to, {area.x, finished});
            // Iterations that start later need fewer of the rows above the tile.
            const int deepest = area.y > 0 && area.y == tile.y - mIterations ? front / 2 : front;
            for (int iteration = std::max(front - area.height, 0);
                 iteration <= std::min(deepest, mIterations - 1); ++iteration) {
                const int y = front - iteration;
                if (y < area.height) {
                    primalStep(row(y), row(y - 1), relaxed(iteration, y), prefetchShare(iteration));
                }
                if (y > 0) {
                    dualStep(row(y - 1), relaxed(iteration, y - 1),
                             relaxed(iteration, std::min(y, area.height - 1)));
                }
            }
            if (finished >= tile.y) {
                const float* source = row(finished - area.y) + tile.x - area.x;
                forEachLine({to.primal(), to.dualX(), to.dualY()}, {tile.x, finished}, [&](float* line) {
                    std::copy_n(std::exchange(source, source + stride), tile.width, line);
                });
            }
        }
    }

private:
    /// Each line ends in zeros, which the next one reads as the dual left of its first column.
    static constexpr int stride = widestArea(Labels) + rowAlignment;
    static constexpr int capacity = Labels == anyLabels ? labelIdCount : Labels;

    HWY_INLINE int labels() const { return Labels == anyLabels ? static_cast<int>(mPlanes.size()) : Labels; }

    // A row of the ring has lines for u, the duals' x and y parts and the cost, then one for the weight.
    HWY_INLINE int dualXAt() const { return labels() * stride; }
    HWY_INLINE int dualYAt() const { return 2 * labels() * stride; }
    HWY_INLINE int costAt() const { return 3 * labels() * stride; }
    HWY_INLINE int weightAt() const { return 4 * labels() * stride; }
    HWY_INLINE std::size_t rowLength() const { return weightAt() + stride; }

    /// Row -1 stays zero.
    float* row(int y) { return mMemory.get() + (y < 0 ? 0 : 1 + y % (mIterations + 1)) * rowLength(); }
    /// Each iteration keeps the over-relaxed u of its last two rows.
    float* relaxed(int iteration, int y) {
        return row(-1) + (mIterations + 2) * rowLength() + (2 * iteration + y % 2) * labels() * stride;
    }
    /// The dual step for each column: zero from the last one on, where there is no difference to take.
    float* dualSteps() { return relaxed(mIterations, 0); }

    template <typename Value, typename Visit>
    void forEachLine(std::initializer_list<Planes<Value>> groups, Point start, Visit visit) const {
        for (const Planes<Value>& group : groups) {
            for (const int plane : mPlanes) {
                visit(&group(start.x, start.y, plane));
            }
        }
    }

    template <typename Visit>
    void forEachInput(const ConstState& from, Point start, Visit visit) const {
        forEachLine({from.primal(), from.dualX(), from.dualY(), mProblem.cost}, start, visit);
        visit(&mProblem.weight(start.x, start.y));
    }

    void loadRow(const ConstState& from, int x, int y, float* target) {
        forEachInput(from, {x, y}, [&](const float* line) {
            std::copy_n(line, mWidth, std::exchange(target, target + stride));
        });
    }

    /// Lists the lines of the row to be loaded next and of the row to be stored next.
    void planPrefetch(const ConstState& from, Point load, const State& to, Point store) {
        mUpcoming.clear();
        const auto add = [&](const float* line) { mUpcoming.push_back(line); };
        if (mProblem.size().contains(load)) {
            forEachInput(from, load, add);
        }
        if (mProblem.size().contains(store)) {
            forEachLine({to.primal(), to.dualX(), to.dualY()}, store, add);
        }
    }

    /// Each iteration fetches some of those lines as it goes, which hides the wait for memory.
    std::span<const float* const> prefetchShare(int iteration) const {
        const std::size_t first = mUpcoming.size() * iteration / mIterations;
        return std::span(mUpcoming).subspan(first, mUpcoming.size() * (iteration + 1) / mIterations - first);
    }

    HWY_NOINLINE void primalStep(float* HWY_RESTRICT here, const float* HWY_RESTRICT above,
                                 float* HWY_RESTRICT relaxedHere,
                                 std::span<const float* const> upcoming) const {
        const int count = labels();
        const int width = mWidth;
        const Floats tau = splat(mTau);
        for (int x = 0; x < width; x += lanes) {
            for (const float* line : upcoming) {
                hwy::Prefetch(line + x);
            }
            Floats values[capacity];
            Support previous = Support::none();
            for (int label = 0; label < count; ++label) {
                const int at = label * stride + x;
                const Floats outflow = hn::Add(load(here + dualXAt() + at), load(here + dualYAt() + at));
                const Floats inflow = hn::Add(load(here + dualXAt() + at - 1), load(above + dualYAt() + at));
                const Floats pull = hn::Sub(hn::Sub(outflow, inflow), load(here + costAt() + at));
                values[label] = hn::MulAdd(tau, pull, load(here + at));
                if constexpr (Labels == anyLabels) {
                    previous.add(hn::Gt(load(here + at), hn::Zero(floats)), values[label]);
                }
            }
            Floats threshold;
            if constexpr (Labels == anyLabels) {
                threshold = thresholdByPruning(values, count, previous.threshold());
            } else {
                threshold = thresholdBySorting<Labels>(values);
            }
            for (int label = 0; label < count; ++label) {
                const int at = label * stride + x;
                const Floats u = hn::Max(hn::Sub(values[label], threshold), hn::Zero(floats));
                store(hn::MulSub(u, splat(2), load(here + at)), relaxedHere + at);
                store(u, here + at);
            }
        }
    }

    HWY_NOINLINE void dualStep(float* HWY_RESTRICT here, const float* relaxedHere,
                               const float* relaxedBelow) {
        const int count = labels();
        const int width = mWidth;
        const Relaxation relaxation = mProblem.relaxation;
        const float* stepsX = dualSteps();
        const Floats stepY = splat(dualStepFor(mTau));
        for (int x = 0; x < width; x += lanes) {
            const Floats stepX = load(stepsX + x);
            const Floats radius = hn::Mul(load(here + weightAt() + x), splat(dualRadius(Relaxation::Zach)));
            for (int label = 0; label < count; ++label) {
                const int at = label * stride + x;
                const Floats centre = load(relaxedHere + at);
                Floats dualX = hn::MulAdd(stepX, hn::Sub(load(relaxedHere + at + 1), centre),
                                          load(here + dualXAt() + at));
                Floats dualY =
                    hn::MulAdd(stepY, hn::Sub(load(relaxedBelow + at), centre), load(here + dualYAt() + at));
                if (relaxation == Relaxation::Zach) {
                    const Floats factor = shrinkage(
                        hn::MulAdd(dualX, dualX, hn::MulAdd(dualY, dualY, splat(tinySquare))), radius);
                    dualX = hn::Mul(dualX, factor);
                    dualY = hn::Mul(dualY, factor);
                }
                store(dualX, here + dualXAt() + at);
                store(dualY, here + dualYAt() + at);
            }
        }
        if (relaxation == Relaxation::Lellmann) {
            projectJointly(here);
        } else if (relaxation == Relaxation::Chambolle) {
            projectPairs(here);
        }
    }

    /// min(1, radius / sqrt(squared)), with one Newton step on the approximate root.
    static HWY_INLINE Floats shrinkage(Floats squared, Floats radius) {
        const Floats rough = hn::ApproximateReciprocalSqrt(squared);
        const Floats correction = hn::NegMulAdd(hn::Mul(squared, rough), rough, splat(3));
        return hn::Min(hn::Mul(hn::Mul(hn::Mul(radius, splat(0.5F)), rough), correction), splat(1));
    }

    void projectJointly(float* ringRow) const {
        for (int x = 0; x < mWidth; x += lanes) {
            float* duals = ringRow + dualXAt() + x;
            Floats squared = splat(tinySquare);
            for (int line = 0; line < 2 * labels(); ++line) {
                squared = hn::MulAdd(load(duals + line * stride), load(duals + line * stride), squared);
            }
            const Floats factor = shrinkage(
                squared, hn::Mul(load(ringRow + weightAt() + x), splat(dualRadius(Relaxation::Lellmann))));
            for (int line = 0; line < 2 * labels(); ++line) {
                store(hn::Mul(load(duals + line * stride), factor), duals + line * stride);
            }
        }
    }

    /// Vectors find the pixels that are outside the set, which are few; those are projected one by one.
    void projectPairs(float* ringRow) {
        Strided<float> workspace{mWorkspace.data(), 1};
        const Vectors corrections = takeVectors(workspace, pairCount(labels()));
        for (int x = 0; x < mWidth; x += lanes) {
            float* dualX = ringRow + dualXAt() + x;
            float* dualY = ringRow + dualYAt() + x;
            const float* bounds = ringRow + weightAt() + x;
            Floats widest = hn::Zero(floats);
            for (int a = 0; a < labels(); ++a) {
                for (int b = a + 1; b < labels(); ++b) {
                    const Floats dx = hn::Sub(load(dualX + a * stride), load(dualX + b * stride));
                    const Floats dy = hn::Sub(load(dualY + a * stride), load(dualY + b * stride));
                    widest = hn::Max(widest, hn::MulAdd(dx, dx, hn::Mul(dy, dy)));
                }
            }
            float excess[lanes];
            store(hn::NegMulAdd(load(bounds), load(bounds), widest), excess);
            for (int lane = 0; lane < lanes; ++lane) {
                if (excess[lane] > 0) {
                    projectPairwise({{dualX + lane, stride}, {dualY + lane, stride}}, labels(), bounds[lane],
                                    corrections);
                }
            }
        }
    }

    Problem mProblem;
    PlaneList mPlanes;
    float mTau;
    int mIterations;
    int mWidth = 0;
    std::vector<float> mWorkspace;
    std::vector<const float*> mUpcoming;
    hwy::AlignedFreeUniquePtr<float[]> mMemory;
};

template <int Labels = 2>
void sweepTile(const Problem& problem, Rect tile, PlaneList planes, float tau, int iterations,
               const ConstState& from, const State& to) {
    if constexpr (Labels != anyLabels) {
        if (planes.size() != Labels) {
            sweepTile<Labels == mostFixedLabels ? anyLabels : Labels + 1>(problem, tile, planes, tau,
                                                                          iterations, from, to);
            return;
        }
    }
    TileSweep<Labels>(problem, planes, tau, iterations).run(tile, from, to);
}

void iterateTile(const Problem& problem, Rect tile, PlaneList planes, float tau, int iterations,
                 const ConstState& from, const State& to) {
    sweepTile(problem, tile, planes, tau, iterations, from, to);
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(iterateTile);

void CpuBackend::iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) {
    const Size size = problem.size();
    const int tilesAcross = ceilDiv(size.width, HWY_NAMESPACE::widestArea(problem.labels()) - 2 * iterations);
    // Enough tiles to keep all threads equally busy, unless their overlaps would outweigh them.
    const int tilesDown =
        std::min(threadCount() / std::gcd(threadCount(), tilesAcross), ceilDiv(size.height, 32));
    const Size tile{ceilDiv(size.width, tilesAcross), ceilDiv(size.height, tilesDown)};
    std::vector<std::uint8_t> planes(problem.labels());
    std::iota(planes.begin(), planes.end(), 0);
    forEachIndex(tilesAcross * tilesDown, [&](int index) {
        const Rect area =
            Rect{index % tilesAcross * tile.width, index / tilesAcross * tile.height, tile.width, tile.height}
                .clippedTo(size);
        if (!area.empty()) {
            HWY_DYNAMIC_DISPATCH(iterateTile)(problem, area, planes, tau, iterations, from, to);
        }
    });
}

void CpuBackend::iterateTiles(const Problem& problem, const TileBatch& batch, float tau, int iterations,
                              ConstState from, State to) {
    forEachIndex(batch.count, [&](int index) {
        const Shortlist& tile = batch.tiles[index];
        const Rect area =
            Rect{tile.corner.x, tile.corner.y, tiling().side, tiling().side}.clippedTo(problem.size());
        const std::span planes(batch.planes + tile.first, tile.count);
        HWY_DYNAMIC_DISPATCH(iterateTile)(problem, area, planes, tau, iterations, from, to);
    });
}

} // namespace daub::cpu
#endif
