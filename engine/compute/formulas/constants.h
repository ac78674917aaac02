// The fixed numbers of the model; docs/method.md explains them.
#pragma once

namespace daub::model {

constexpr float chromaGain = 1.5F;
/// Scaled channels are cut off this far outside their range, so that a hot pixel cannot overflow.
constexpr float channelOvershoot = 2;

constexpr float textureDeviation = 2;
constexpr int textureBlurRadius = 6;
constexpr float textureFloor = 0.01F;
/// Brings window statistics to the scale of the log energies, so that one beta suits both.
constexpr float windowGain = 16;

constexpr float leastEdgeWeight = 0.03F;

constexpr float reachExponent = 1.2F;
constexpr float costSoftening = 1.7F;
/// The cost of a label where another is painted. Being far above any divergence of a feasible
/// dual, it is an exact hard constraint, and the solver needs no special case.
constexpr float forbiddenCost = 100;

constexpr float log2OfE = 1.44269504F;
constexpr float lnOf2 = 0.69314718F;

} // namespace daub::model
