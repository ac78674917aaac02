#pragma once

#include "engine/stages/doubt.h"

#include <array>

namespace daub {

/// At most `most` separate places, the most doubtful first. `chances` has a plane for each slice, with each
/// voxel's chance of a wrong label out of 255, and `sides` are a voxel's.
std::vector<Doubt> findVoxelDoubts(const Raster<std::uint8_t>& chances, const std::array<float, 3>& sides,
                                   int most);

} // namespace daub
