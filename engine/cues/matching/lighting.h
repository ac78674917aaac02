// Finds light that falls more unevenly on one image than on another.
#pragma once

#include "engine/compute/formulas/preprocessing_jobs.h"
#include "engine/cues/matching/exposure.h"

namespace daub {

struct LightingMatch {
    ShadingSurface light; ///< As RelightJob takes it.
    double misfit = 0;
};

/// The light that, divided out of `image`, makes it most like the other survey at any exposure.
LightingMatch matchLighting(const Survey& from, const Survey& image);

Survey relit(Survey survey, const ShadingSurface& light);
/// The colours and the bank of the surveyed image.
void relight(Backend& backend, Features& features, const Survey& survey, const ShadingSurface& light);

} // namespace daub
