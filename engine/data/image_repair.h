// Holes and hot pixels.
#pragma once

#include "engine/data/image_form.h"
#include "engine/data/raster.h"

#include <memory>

namespace daub {

/// Makes transparent pixels and pixels without a value the same thing, since what programs store under
/// transparency differs. An alpha channel that hides nothing is dropped.
void reconcileHoles(Raster<float>& samples, Raster<std::uint8_t>& alpha);

/// The median of the values beside those that are missing, so that a hole looks like no object of its own.
float valueAroundHoles(ConstFloatPlanes plane);

/// With each lone value far outside its range made like its neighbours; the very same if there are none.
std::shared_ptr<const Raster<float>> repaired(const std::shared_ptr<const Raster<float>>& samples,
                                              const ImageForm& form);

} // namespace daub
