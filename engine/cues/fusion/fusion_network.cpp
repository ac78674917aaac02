#include "engine/cues/fusion/fusion_network.h"

#include "engine/compute/formulas/fusion_jobs.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/compute/formulas/outline_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"

namespace daub {

FusionNetwork::FusionNetwork(Backend& backend) : mBackend(backend) {
    LayerReader reader(backend, fusionWeights());
    mHalf = {reader.next(OpinionsJob::count, halfWidth), reader.next(halfWidth, halfWidth)};
    mQuarter = {reader.next(halfWidth + CircumstancesJob::count, width), reader.next(width, width)};
    mDescent = {reader.next(width, width), reader.next(width, width), reader.next(width, width)};
    mOverview = {reader.next(4 * width, width), reader.next(width, width)};
    mAscent = {reader.next(width, width), reader.next(width, width)};
    mRivalry = {reader.next(2 * width, width), reader.next(width, halfWidth)};
    mExit = {reader.next(halfWidth, halfWidth),
             reader.next(halfWidth, OpinionsJob::weighed + fineWidth, LayerOutput::Plain)};
    mFine = {reader.next(OpinionsJob::count + fineWidth, fineWidth), reader.next(fineWidth, fineWidth),
             reader.next(fineWidth, fineWidth, LayerOutput::AddedToTarget)};
    mFine.back().wanted = 1;
    mValues = reader.finish();
}

FusionNetwork::Stack FusionNetwork::apply(const NetworkLayer& layer, const Stack& own,
                                          ConstFloatPlanes shared) {
    Stack target(mBackend, own.size(), layer.outputs * mLabels);
    mBackend.applyLayer({own.view(), shared}, layer, target.view());
    return target;
}

FusionNetwork::Stack FusionNetwork::halved(const Stack& planes, int spare) {
    Stack target(mBackend, planes.size().coarsened(2), planes.count() + spare);
    mBackend.run(HalveJob{planes.view(), 1, target.view()}, target.size(), planes.count());
    return target;
}

FusionNetwork::Stack FusionNetwork::greatestOverLabels(Stack& planes) {
    Stack target(mBackend, planes.size(), planes.count() / mLabels);
    mBackend.run(GreatestLabelJob{{planes.view(), mLabels}, target.view()}, target.size(), target.count());
    return target;
}

void FusionNetwork::addDoubled(const Stack& coarse, Stack& fine) {
    mBackend.run(DoubleJob{coarse.view(), true, fine.view()}, coarse.size(), coarse.count());
}

/// The coarsest level, which also sees the means over the whole image and the strongest label's values.
FusionNetwork::Stack FusionNetwork::overview(const Stack& sixteenth) {
    const int count = sixteenth.count();
    const auto [columns, height] = sixteenth.size();
    const std::ptrdiff_t rowStride = sixteenth.view().rowStride;
    Stack rowMeans(mBackend, {count * height, 1});
    Stack means(mBackend, {count, 1});
    mBackend.run(RowMeanJob{{sixteenth.view().data, {columns, 1}, count * height, rowStride, rowStride},
                            rowMeans.view().data},
                 rowMeans.size());
    mBackend.run(RowMeanJob{{rowMeans.view().data, {height, 1}, count, height, height}, means.view().data},
                 means.size());
    Stack both(mBackend, sixteenth.size().coarsened(2), 2 * count);
    mBackend.applyLayer({halved(sixteenth).view()}, mDescent[2], both.view().slice(0, count));
    mBackend.run(ResampleJob{{means.view().data, {1, 1}, count, 1, 1}, {}, both.view().slice(count, count)},
                 both.size(), count);
    return apply(mOverview[1], apply(mOverview[0], both, greatestOverLabels(both).view()));
}

DeviceRaster<float> FusionNetwork::survey(DeviceRaster<float> opinions, ConstFloatPlanes circumstances,
                                          int labels) {
    mLabels = labels;
    opinions = apply(mHalf[0], opinions);
    Stack half = apply(mHalf[1], std::exchange(opinions, {}));
    Stack quarter = halved(half, circumstances.count);
    copy(mBackend, circumstances, quarter.view().slice(half.count(), circumstances.count));
    quarter = apply(mQuarter[1], apply(mQuarter[0], quarter));
    Stack eighth = apply(mDescent[0], halved(quarter));
    Stack sixteenth = apply(mDescent[1], halved(eighth));

    addDoubled(overview(sixteenth), sixteenth);
    addDoubled(apply(mAscent[0], sixteenth), eighth);
    addDoubled(apply(mAscent[1], eighth), quarter);
    addDoubled(apply(mRivalry[1], apply(mRivalry[0], quarter, greatestOverLabels(quarter).view())), half);
    half = apply(mExit[0], half);
    return apply(mExit[1], half);
}

void FusionNetwork::finish(ConstFloatPlanes surveyed, FloatPlanes stack, FloatPlanes logOdds) {
    constexpr float logOddsPerScore = 4;
    const FloatPlanes state = stack.slice(OpinionsJob::count, fineWidth);
    const FloatPlanes spare = stack.slice(OpinionsJob::count + fineWidth, fineWidth);
    const FloatPlanes hidden = stack.slice(0, fineWidth);
    mBackend.run(DoubleJob{surveyed, false, state}, surveyed.size, fineWidth);
    mBackend.run(WeighOpinionsJob{stack, surveyed.slice(fineWidth, OpinionsJob::weighed), state},
                 surveyed.size);
    mBackend.applyLayer({stack.slice(0, OpinionsJob::count + fineWidth)}, mFine[0], spare);
    // The opinions have served, so the layer uses their planes.
    mBackend.applyLayer({spare}, mFine[1], hidden);
    mBackend.applyLayer({hidden}, mFine[2], state);
    mBackend.run(LinearJob{state, 0, logOddsPerScore, 0, logOdds}, stack.size);
}

} // namespace daub
