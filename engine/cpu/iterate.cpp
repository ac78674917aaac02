// Primal-dual iterations. A tile's rows stream through a ring that fits the second-level cache, with
// each iteration one row behind the one before, so main memory is visited once for many iterations.
// Tiles overlap by as many pixels as there are iterations, and their overlaps are thrown away.
#include "engine/cpu/kernels.h"
#include "engine/cpu/parallel.h"
#include "engine/formulas/energy.h"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <numeric>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/iterate.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

static_assert(iterationsPerPass <= rowAlignment, "tiles overlap by one aligned step");

/// Up to this many labels are kept in registers; `anyLabels` stands for more.
constexpr int mostFixedLabels = 8;
constexpr int anyLabels = 0;

/// Iterates one tile. `Labels` is the number of labels, or `anyLabels`.
template <int Labels>
class TileSweep {
public:
    static constexpr int widestTile = Labels == anyLabels ? 128 : Labels <= 4 ? 320 : 160;

    TileSweep(const Problem& problem, float tau, int iterations)
        : mProblem(problem), mTau(tau), mIterations(iterations), mWorkspace(pairwiseWorkspace(problem)) {
        const std::size_t length = (iterations + 2) * rowLength() + (iterations * labels() + 1) * stride;
        mMemory = hwy::AllocateAligned<float>(length + rowAlignment);
        if (!mMemory) {
            throw std::bad_alloc();
        }
        std::fill_n(mMemory.get(), length + rowAlignment, 0.0F);
    }

    void run(Rect tile, const ConstState& from, const State& to) {
        const Rect area = Rect{tile.x - rowAlignment, tile.y - mIterations, tile.width + 2 * rowAlignment,
                               tile.height + 2 * mIterations}
                              .clippedTo(mProblem.size());
        mWidth = area.width;
        std::fill_n(dualSteps(), mWidth - 1, dualStepFor(mTau));
        for (int front = 0; front < tile.bottom() - area.y + mIterations; ++front) {
            if (front < area.height) {
                loadRow(from, area.x, area.y + front, row(front));
            }
            // Iterations that start later need fewer of the rows above the tile.
            const int deepest = area.y > 0 && area.y == tile.y - mIterations ? front / 2 : front;
            for (int iteration = std::max(front - area.height, 0);
                 iteration <= std::min(deepest, mIterations - 1); ++iteration) {
                const int y = front - iteration;
                if (y < area.height) {
                    step<true>(row(y), row(y - 1), relaxed(iteration));
                } else {
                    step<false>(row(y), row(y - 1), relaxed(iteration));
                }
            }
            const int finished = area.y + front - mIterations;
            for (int plane = 0; finished >= tile.y && plane < to.all.count; ++plane) {
                std::copy_n(row(finished - area.y) + plane * stride + tile.x - area.x, tile.width,
                            &to.all(tile.x, finished, plane));
            }
        }
    }

private:
    /// Each line ends in zeros, which the next one reads as the dual left of its first column.
    static constexpr int stride = widestTile + 3 * rowAlignment;
    static constexpr int capacity = Labels == anyLabels ? labelIdCount : Labels;

    HWY_INLINE int labels() const { return Labels == anyLabels ? mProblem.labels() : Labels; }

    // A row of the ring has lines for u, the duals' x and y parts and the cost, then one for the weight.
    HWY_INLINE int dualXAt() const { return labels() * stride; }
    HWY_INLINE int dualYAt() const { return 2 * labels() * stride; }
    HWY_INLINE int costAt() const { return 3 * labels() * stride; }
    HWY_INLINE int weightAt() const { return 4 * labels() * stride; }
    HWY_INLINE std::size_t rowLength() const { return weightAt() + stride; }

    /// Row -1 has no weight, so its duals stay zero.
    float* row(int y) { return mMemory.get() + (y < 0 ? 0 : 1 + y % (mIterations + 1)) * rowLength(); }
    /// The over-relaxed u of the row that an iteration visited last.
    float* relaxed(int iteration) {
        return row(-1) + (mIterations + 2) * rowLength() + iteration * labels() * stride;
    }
    /// The dual step for each column: zero from the last one on, where there is no difference to take.
    float* dualSteps() { return relaxed(mIterations); }

    void loadRow(const ConstState& from, int x, int y, float* target) {
        for (const ConstFloatPlanes& planes : {from.all, mProblem.cost, mProblem.weight}) {
            for (int plane = 0; plane < planes.count; ++plane, target += stride) {
                std::copy_n(&planes(x, y, plane), mWidth, target);
            }
        }
    }

    /// The primal step of one row, if there is one, and then the dual step of the row above it.
    template <bool HasRow>
    HWY_NOINLINE void step(float* HWY_RESTRICT here, float* HWY_RESTRICT above,
                           float* HWY_RESTRICT relaxedAbove) {
        const int count = labels();
        const int width = mWidth;
        const Relaxation relaxation = mProblem.relaxation;
        const float* stepsX = dualSteps();
        const Floats tau = splat(mTau);
        const Floats stepY = splat(dualStepFor(mTau));
        const Floats radiusShare = splat(dualRadius(relaxation));
        for (int x = 0; x < width; x += lanes) {
            Floats values[capacity];
            Floats threshold = hn::Zero(floats);
            if constexpr (HasRow) {
                for (int label = 0; label < count; ++label) {
                    const int at = label * stride + x;
                    const Floats outflow = hn::Add(load(here + dualXAt() + at), load(here + dualYAt() + at));
                    const Floats inflow =
                        hn::Add(load(here + dualXAt() + at - 1), load(above + dualYAt() + at));
                    const Floats pull = hn::Sub(hn::Sub(outflow, inflow), load(here + costAt() + at));
                    values[label] = hn::MulAdd(tau, pull, load(here + at));
                }
                if constexpr (Labels == anyLabels) {
                    threshold = thresholdByPruning(values, count);
                } else {
                    threshold = thresholdBySorting<Labels>(values);
                }
            }

            const Floats stepX = load(stepsX + x);
            const Floats radius = hn::Mul(load(above + weightAt() + x), radiusShare);
            for (int label = 0; label < count; ++label) {
                const int at = label * stride + x;
                const Floats centre = load(relaxedAbove + at);
                Floats dualX = hn::MulAdd(stepX, hn::Sub(load(relaxedAbove + at + 1), centre),
                                          load(above + dualXAt() + at));
                Floats dualY = load(above + dualYAt() + at);
                if constexpr (HasRow) {
                    const Floats u = hn::Max(hn::Sub(values[label], threshold), hn::Zero(floats));
                    const Floats overRelaxed = hn::MulSub(u, splat(2), load(here + at));
                    store(u, here + at);
                    store(overRelaxed, relaxedAbove + at);
                    dualY = hn::MulAdd(stepY, hn::Sub(overRelaxed, centre), dualY);
                }
                if (relaxation == Relaxation::Zach) {
                    const Floats factor = shrinkage(
                        hn::MulAdd(dualX, dualX, hn::MulAdd(dualY, dualY, splat(tinySquare))), radius);
                    dualX = hn::Mul(dualX, factor);
                    dualY = hn::Mul(dualY, factor);
                }
                store(dualX, above + dualXAt() + at);
                store(dualY, above + dualYAt() + at);
            }
        }
        if (relaxation == Relaxation::Lellmann) {
            projectJointly(above);
        } else if (relaxation == Relaxation::Chambolle) {
            projectPairs(above);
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
        Line<float> workspace{mWorkspace.data(), 1};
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
    float mTau;
    int mIterations;
    int mWidth = 0;
    std::vector<float> mWorkspace;
    hwy::AlignedFreeUniquePtr<float[]> mMemory;
};

template <int Labels>
void iterateTiles(const Problem& problem, float tau, int iterations, const ConstState& from,
                  const State& to) {
    if constexpr (Labels != anyLabels) {
        if (problem.labels() != Labels) {
            iterateTiles<Labels == mostFixedLabels ? anyLabels : Labels + 1>(problem, tau, iterations, from,
                                                                             to);
            return;
        }
    }
    const Size size = problem.size();
    const int tilesAcross = ceilDiv(size.width, TileSweep<Labels>::widestTile);
    // Enough tiles to keep all threads equally busy, unless their overlaps would outweigh them.
    const int tilesDown =
        std::min(threadCount() / std::gcd(threadCount(), tilesAcross), ceilDiv(size.height, 32));
    const Size tile{roundUp(ceilDiv(size.width, tilesAcross), rowAlignment), ceilDiv(size.height, tilesDown)};
    forEachIndex(tilesAcross * tilesDown, [&](int index) {
        const Rect area =
            Rect{index % tilesAcross * tile.width, index / tilesAcross * tile.height, tile.width, tile.height}
                .clippedTo(size);
        if (!area.empty()) {
            TileSweep<Labels>(problem, tau, iterations).run(area, from, to);
        }
    });
}

void iteratePass(const Problem& problem, float tau, int iterations, const ConstState& from, const State& to) {
    iterateTiles<2>(problem, tau, iterations, from, to);
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(iteratePass);

void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) {
    HWY_DYNAMIC_DISPATCH(iteratePass)(problem, tau, iterations, from, to);
}

} // namespace daub::cpu
#endif
