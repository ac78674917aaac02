#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"

#include <vector>

namespace daub {

/// What one plane of the bank measures.
struct BankPlane {
    enum class Kind { Value, Gaussian, Slope, Curvature, Structure, Filter };

    Kind kind;
    /// 0 for the lightness. The other colour planes, or all channels if there is no lightness among them,
    /// follow.
    int source = 0;
    int scale = 0;

    /// Whether an offset of its source moves it. A gain scales all but the filters.
    bool isLevel() const { return kind <= Kind::Gaussian; }
    bool operator==(const BankPlane&) const = default;
};

/// It begins with the finest Gaussian of each colour plane, and ends with the filters' channels.
std::vector<BankPlane> bankLayout(int colours, bool isLab, int filterChannels);

/// Filters of every channel at several scales, on the working grid.
struct FeatureBank {
    FeatureBank() = default;
    /// Leaves the filters' channels to be filled.
    FeatureBank(Backend& backend, ConstFloatPlanes colour, bool isLab, int filterChannels);

    /// -1 if there is none. Of two eigenvalues, it finds the first.
    int indexOf(const BankPlane& plane) const;

    std::vector<BankPlane> layout;
    DeviceRaster<float> planes;
};

} // namespace daub
