#include "engine/cues/encoders/mask_source.h"

#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/compute/formulas/token_jobs.h"

#include <algorithm>

namespace daub {

void MaskSource::beginEdit(const std::shared_ptr<const Embeddings>& embeddings) {
    if (embeddings != mEmbeddings) {
        mDecoder.reset();
        mAnswers.clear();
        mEmbeddings = embeddings;
    }
    std::erase_if(mAnswers, [](Answer& answer) { return !std::exchange(answer.isInUse, false); });
}

const Masks& MaskSource::masksFor(const Prompt& prompt) {
    if (!mDecoder) {
        mDecoder = std::make_unique<SamDecoder>(mBackend, *mEmbeddings->samWeights,
                                                mEmbeddings->untiledSam.empty() ? mEmbeddings->sam
                                                                                : mEmbeddings->untiledSam);
    }
    const auto found = std::ranges::find(mAnswers, prompt, &Answer::prompt);
    Answer& answer = found != mAnswers.end()
                         ? *found
                         : mAnswers.emplace_back(Answer{prompt, mDecoder->decode(prompt), true});
    answer.isInUse = true;
    return answer.masks;
}

void BestMasks::clear(int labels) {
    constexpr float leastLogOdds = -12;
    mOnMaskGrid.reshape(mBackend, maskGrid, labels);
    mBackend.zeroBytes(asBytes(onMaskGrid()));
    mBackend.run(LinearJob{onMaskGrid(), 0, 0, leastLogOdds, onMaskGrid()}, maskGrid, labels);
}

void BestMasks::raise(int plane, ConstFloatPlanes mask) {
    mBackend.run(RaiseJob{mask, onMaskGrid().slice(plane)}, maskGrid);
}

void BestMasks::resample(Size working) {
    mOnWorkingGrid.reshape(mBackend, working, mOnMaskGrid.count());
    mBackend.run(ResampleJob{onMaskGrid(), Placement::spanning(working, maskGrid), mOnWorkingGrid.view()},
                 working, mOnWorkingGrid.count());
}

} // namespace daub
