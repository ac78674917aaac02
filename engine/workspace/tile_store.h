// Results that are larger than memory, or shared among processes.
#pragma once

#include "engine/data/soft_labels.h"
#include "engine/volumes/volume_segmenter.h"

#include <filesystem>

namespace daub {

struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;
};

struct TileJob {
    std::filesystem::path output; ///< The tiles wait in a hidden folder beside it.
    std::filesystem::path source; ///< Once it is written to, they are of no more use.
    Shard shard = {};
};

/// Solves the shard's tiles, but for those that an earlier run with the same inputs has left. Of all the
/// shards, one gets a sampler, once no tile is missing. That tells the monitor of the rest of the work.
TiledLabels solveTiles(VolumeSegmenter& segmenter, const TileJob& job, const Monitor& monitor);

} // namespace daub
