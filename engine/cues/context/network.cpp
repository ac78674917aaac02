#include "engine/cues/context/network.h"

#include "engine/base/error.h"
#include "engine/compute/formulas/outline_jobs.h"
#include "engine/cues/context/weights.h"

#include <bit>
#include <cstring>

namespace daub {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Takes the layers from the trained weights one by one, in the order that the back ends read them.
class LayerReader {
public:
    explicit LayerReader(const float* onDevice)
        : mOnDevice(onDevice), mStored(trainedWeights().size() / sizeof(float)) {
        std::memcpy(mStored.data(), trainedWeights().data(), mStored.size() * sizeof(float));
    }

    NetworkLayer next(int inputs, int outputs, LayerOutput kind) {
        const std::size_t start = mArranged.size();
        const std::size_t perOutput = static_cast<std::size_t>(inputs) * NetworkLayer::taps;
        const std::size_t biases = start + perOutput * outputs;
        if (biases + outputs > mStored.size()) {
            throw Error("the built-in weights are too few for the network");
        }
        for (int first = 0; first < outputs; first += NetworkLayer::blockSize) {
            const int end = first + NetworkLayer::blockSize;
            for (int output = first; output < end; ++output) {
                mArranged.push_back(mStored[biases + output]);
            }
            for (std::size_t weight = 0; weight < perOutput; ++weight) {
                for (int output = first; output < end; ++output) {
                    mArranged.push_back(mStored[start + output * perOutput + weight]);
                }
            }
        }
        return {mOnDevice + start, inputs, outputs, kind};
    }

    ConstFloatPlanes arranged() const {
        if (mArranged.size() != mStored.size()) {
            throw Error("the built-in weights are too many for the network");
        }
        return rowOf<float>(mArranged);
    }

private:
    const float* mOnDevice;
    std::vector<float> mStored;
    std::vector<float> mArranged;
};

} // namespace

Network::Network(Backend& backend)
    : mBackend(backend), mValues(backend, {static_cast<int>(trainedWeights().size() / sizeof(float)), 1}) {
    using enum LayerOutput;
    LayerReader reader(mValues.view().data);
    mFirst = reader.next(FirstCuesJob::cueCount + sharedFirstCues, stateChannels, Plain);
    for (Round& round : mRounds) {
        round.entry = reader.next(stateChannels + GuessCuesJob::cueCount, stateChannels, Rectified);
        for (auto* layers : {&round.descent, &round.ascent}) {
            for (NetworkLayer& layer : *layers) {
                layer = reader.next(stateChannels, stateChannels, Rectified);
            }
        }
        round.exit = reader.next(stateChannels, stateChannels, AddedToTarget);
    }
    mFine = {
        reader.next(fineStateChannels + FineCuesJob::cueCount + sharedFineCues, fineStateChannels, Rectified),
        reader.next(fineStateChannels, fineStateChannels, Rectified),
        reader.next(fineStateChannels, fineStateChannels, AddedToTarget)};
    copy(backend, reader.arranged(), mValues.view());
}

void Network::begin(const LayerInputs& cues, FloatPlanes state) {
    mBackend.applyLayer(cues, mFirst, state);
}

void Network::runRound(int round, const Channels& stateAndCues) {
    const Round& layers = mRounds[round];
    const FloatPlanes state = stateAndCues.slice(0, stateChannels);
    for (int level = 0; level <= halvings; ++level) {
        mLevels[level].reshape(mBackend, state.size.coarsened(1 << level), state.count);
    }

    mBackend.applyLayer({stateAndCues.planes}, layers.entry, mLevels[0].view());
    for (int level = 1; level <= halvings; ++level) {
        mSpare.reshape(mBackend, mLevels[level].size(), state.count);
        mBackend.run(HalveJob{mLevels[level - 1].view(), 1, mSpare.view()}, mSpare.size(), state.count);
        mBackend.applyLayer({mSpare.view()}, layers.descent[level - 1], mLevels[level].view());
    }
    for (int level = halvings; level > 0; --level) {
        mSpare.reshape(mBackend, mLevels[level].size(), state.count);
        mBackend.applyLayer({mLevels[level].view()}, layers.ascent[halvings - level], mSpare.view());
        mBackend.run(DoubleJob{mSpare.view(), true, mLevels[level - 1].view()}, mSpare.size(), state.count);
    }
    mBackend.applyLayer({mLevels[0].view()}, layers.exit, state);
}

void Network::finish(const Channels& stateAndCues, ConstFloatPlanes sharedCues) {
    const FloatPlanes state = stateAndCues.slice(0, fineStateChannels);
    DeviceRaster<float>& hidden = mLevels[0];
    hidden.reshape(mBackend, state.size, state.count);
    mSpare.reshape(mBackend, state.size, state.count);
    mBackend.applyLayer({stateAndCues.planes, sharedCues}, mFine[0], hidden.view());
    mBackend.applyLayer({hidden.view()}, mFine[1], mSpare.view());
    mBackend.applyLayer({mSpare.view()}, mFine[2], state);
}

} // namespace daub
