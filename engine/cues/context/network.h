#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/layer.h"

#include <array>
#include <vector>

namespace daub {

/// The trained layers of the context stage, on a back end. All planes are laid out as in Channels.
class Network {
public:
    static constexpr int rounds = 3;
    static constexpr int stateChannels = 16;
    /// The first so many of the state go on to the fine grid.
    static constexpr int fineStateChannels = 8;
    static constexpr int sharedFirstCues = 6;
    static constexpr int sharedFineCues = 2;

    /// The backend must outlive this object.
    explicit Network(Backend& backend);

    void begin(const LayerInputs& cues, FloatPlanes state);
    /// The planes hold the state, which it changes, and then the cues from the last guess.
    void runRound(int round, const Channels& stateAndCues);
    /// Likewise, on the fine grid.
    void finish(const Channels& stateAndCues, ConstFloatPlanes sharedCues);

private:
    static constexpr int halvings = 3;

    struct Round {
        NetworkLayer entry;
        std::array<NetworkLayer, halvings> descent;
        std::array<NetworkLayer, halvings> ascent;
        NetworkLayer exit;
    };

    Backend& mBackend;
    DeviceRaster<float> mValues;
    NetworkLayer mFirst;
    std::array<Round, rounds> mRounds;
    std::array<NetworkLayer, 3> mFine;
};

} // namespace daub
