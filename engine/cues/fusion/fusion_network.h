#pragma once

#include "engine/cues/network_weights.h"

#include <array>

namespace daub {

/// A U-Net, the same for each label, that decides where to believe which cue. Its planes are laid out as in
/// Channels. resources/models/training/fusion/network.py has its twin.
class FusionNetwork {
public:
    static constexpr int halfWidth = 16;
    static constexpr int width = 32;
    static constexpr int fineWidth = 8;

    /// The back end must outlive this object.
    explicit FusionNetwork(Backend& backend);

    /// From the opinions at half size and the circumstances at a quarter. For each label, it gives the state
    /// of the last layers and then the gains of the opinions, at half size.
    DeviceRaster<float> survey(DeviceRaster<float> opinions, ConstFloatPlanes circumstances, int labels);
    /// One label's log odds, from its part of that. `stack` begins with its opinions, and has room for as
    /// much more.
    void finish(ConstFloatPlanes surveyed, FloatPlanes stack, FloatPlanes logOdds);

private:
    using Stack = DeviceRaster<float>;

    Stack apply(const NetworkLayer& layer, const Stack& own, ConstFloatPlanes shared = {});
    /// With room for `spare` more planes.
    Stack halved(const Stack& planes, int spare = 0);
    Stack greatestOverLabels(Stack& planes);
    void addDoubled(const Stack& coarse, Stack& fine);
    Stack overview(const Stack& sixteenth);

    Backend& mBackend;
    int mLabels = 0;
    std::array<NetworkLayer, 2> mHalf;
    std::array<NetworkLayer, 2> mQuarter;
    std::array<NetworkLayer, 3> mDescent;
    std::array<NetworkLayer, 2> mOverview;
    std::array<NetworkLayer, 2> mAscent;
    std::array<NetworkLayer, 2> mRivalry;
    std::array<NetworkLayer, 2> mExit;
    std::array<NetworkLayer, 3> mFine;
    DeviceRaster<float> mValues;
};

} // namespace daub
