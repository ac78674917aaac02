#pragma once

#include "engine/base/voxels.h"
#include "engine/data/raster.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace daub {

/// The sides of a voxel.
struct Spacing {
    std::array<double, 3> sides{1, 1, 1}; ///< Along x, y and z.
    std::string unit = {};                ///< Empty if only their ratios are known.

    bool operator==(const Spacing&) const = default;
};

/// Takes a voxel's x, y, z and 1 to its centre's place in the spacing's unit. The axes of that space point
/// right, to the front and up, as NIfTI's do.
using WorldMatrix = std::array<std::array<double, 4>, 3>;

/// What a source's samples mean. That is decided once, so that every part of it agrees.
struct ImageLayout {
    Extent extent;
    int frames = 1;
    int channels = 1;
    bool isColour = false; ///< Whether the channels are red, green and blue.
    double fullScale = 1;  ///< As in ImageDetails.
    std::optional<Spacing> spacing = {};
    std::optional<WorldMatrix> world = {};
    std::vector<std::string> channelNames = {}; ///< One for each, or none.
    std::vector<Size> reductions = {};          ///< Its pyramid's smaller levels, the largest first.

    /// Those of all frames. Strokes and results have them one after the other.
    int slices() const { return extent.z * frames; }
};

/// Where the samples of a stack, a time series or a pyramid come from. Any thread may use it. Failures throw
/// Error.
class ImageSource {
public:
    virtual ~ImageSource() = default;

    virtual const ImageLayout& layout() const = 0;
    /// A `stacked` plane for each channel. `reduction` is 0 for the full size, and otherwise counts the
    /// layout's reductions from 1. The cuboid must lie inside.
    virtual Raster<float> read(int reduction, int frame, const Cuboid& cuboid) const = 0;
};

} // namespace daub
