#pragma once

#include "engine/compute/formulas/fusion_jobs.h"
#include "engine/cues/cue.h"
#include "engine/cues/ranking.h"

namespace daub {

/// Gathers what the other cues say for the network that weighs them. They must be done, and stay so.
class FusionInputs {
public:
    FusionInputs(const CueScene& scene, bool isFromModel);

    int labels() const { return static_cast<int>(mIds.size()); }
    /// As OpinionsJob has them.
    void writeOpinions(int label, FloatPlanes target) const;
    void writeHalvedOpinions(int label, FloatPlanes target) const;
    /// As CircumstancesJob has them.
    void writeCircumstances(const Channels& target) const;

private:
    OpinionsJob opinionsOf(int label, FloatPlanes target) const;
    ConstFloatPlanes logOddsOf(CueName cue) const;
    Contest contestOf(ConstFloatPlanes values);
    Raster<float> labelFacts() const;

    CueScene mScene;
    bool mIsFromModel;
    std::vector<LabelId> mIds;
    DeviceRaster<float> mZeroRow;
    ConstFloatPlanes mZeros;
    std::vector<Ranking> mRankings;
    OpinionsJob mOpinions{};
};

} // namespace daub
