#pragma once

#include "engine/data/objects.h"

#include <filesystem>

namespace daub {

struct ObjectScore {
    double f1 = 0;         ///< Of the pairs whose IoU is over a half.
    double countError = 0; ///< As a share of the true count.
    std::size_t found = 0;
    std::size_t expected = 0;
};

/// A grey value or palette index for each object, and 0 for none. Throws Error naming file and cause.
Raster<ObjectId> readObjectIds(const std::filesystem::path& file, Size image);

/// The truth has at least one object.
ObjectScore scoreObjects(const Raster<ObjectId>& truth, const Objects& objects);

} // namespace daub
