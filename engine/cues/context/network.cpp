#include "engine/cues/context/network.h"

#include "engine/compute/formulas/outline_jobs.h"
#include "engine/cues/network_weights.h"

namespace daub {
Network::Network(Backend& backend) : mBackend(backend) {
    using enum LayerOutput;
    LayerReader reader(backend, contextWeights());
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
    mValues = reader.finish();
}

void Network::begin(const LayerInputs& cues, FloatPlanes state) {
    mBackend.applyLayer(cues, mFirst, state);
}

void Network::runRound(int round, const Channels& stateAndCues) {
    const Round& layers = mRounds[round];
    const FloatPlanes state = stateAndCues.slice(0, stateChannels);
    std::array<DeviceRaster<float>, halvings + 1> levels;
    DeviceRaster<float> spare;
    for (int level = 0; level <= halvings; ++level) {
        levels[level].reshape(mBackend, state.size.coarsened(1 << level), state.count);
    }

    mBackend.applyLayer({stateAndCues.planes}, layers.entry, levels[0].view());
    for (int level = 1; level <= halvings; ++level) {
        spare.reshape(mBackend, levels[level].size(), state.count);
        mBackend.run(HalveJob{levels[level - 1].view(), 1, spare.view()}, spare.size(), state.count);
        mBackend.applyLayer({spare.view()}, layers.descent[level - 1], levels[level].view());
    }
    for (int level = halvings; level > 0; --level) {
        spare.reshape(mBackend, levels[level].size(), state.count);
        mBackend.applyLayer({levels[level].view()}, layers.ascent[halvings - level], spare.view());
        mBackend.run(DoubleJob{spare.view(), true, levels[level - 1].view()}, spare.size(), state.count);
    }
    mBackend.applyLayer({levels[0].view()}, layers.exit, state);
}

void Network::finish(const Channels& stateAndCues, ConstFloatPlanes sharedCues) {
    const FloatPlanes state = stateAndCues.slice(0, fineStateChannels);
    DeviceRaster<float> hidden(mBackend, state.size, state.count);
    DeviceRaster<float> spare(mBackend, state.size, state.count);
    mBackend.applyLayer({stateAndCues.planes, sharedCues}, mFine[0], hidden.view());
    mBackend.applyLayer({hidden.view()}, mFine[1], spare.view());
    mBackend.applyLayer({spare.view()}, mFine[2], state);
}

} // namespace daub
