#pragma once

namespace daub {

enum class CueName {
    Density,
    Context,
    StrokeMasks,
    RegionMasks,
    Examples,
    Classifier,
    Discriminants,
    Dinov2,
    Sam,
    Fusion
};

} // namespace daub
