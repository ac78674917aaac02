// The filters' part in the segmentation.
#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/filters/filter_settings.h"

namespace daub {

/// The settings with all that does not affect the segmentation put back to its default.
FilterSettings inUse(const FilterSettings& settings);

/// Each plane denoised as `prefilter` says, at the same size. It must not be None.
DeviceRaster<float> prefiltered(Backend& backend, ConstFloatPlanes samples, const FilterSettings& settings);

/// How many texture channels the filters add for an image of this size.
int filterFeatureCount(const FilterSettings& settings, Size image);
/// Fills those channels, each of whose pixels covers `cell` x `cell` of the grey plane's.
void computeFilterFeatures(Backend& backend, ConstFloatPlanes grey, const FilterSettings& settings, int cell,
                           FloatPlanes target);

/// The most planes of the image's size that the two need at once.
int filterWorkingPlanes(const FilterSettings& settings, int channels);

} // namespace daub
