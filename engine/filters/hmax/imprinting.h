// Prototypes for HMAX, copied from C1. The settings give their number and side, and seed the draws.
#pragma once

#include "engine/data/label_store.h"
#include "engine/filters/hmax/hmax.h"

namespace daub {

/// Each from a random one of the images, at a random place in its middle band.
/// Throws Error if an image has no band that a prototype fits into.
FilterBank imprintAtRandom(std::span<Hmax* const> images, const HmaxSettings& settings);

/// From places under a label's strokes, in the band of the settings' scale; fewer than asked for if the
/// strokes cover fewer places. Throws Error if the label is not painted or the band is too small.
FilterBank imprintFromStrokes(Hmax& image, const LabelStore& strokes, LabelId label,
                              const HmaxSettings& settings);

/// The settings' own prototypes, or else ones imprinted at random from the image.
std::shared_ptr<const FilterBank> prototypesFor(Hmax& image, const HmaxSettings& settings);

} // namespace daub
