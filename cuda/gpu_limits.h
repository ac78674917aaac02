#pragma once

#include <climits>

namespace daub {

/// The attributes of a GPU from which kernels choose their tiles.
struct GpuLimits {
    int multiprocessors = INT_MAX;
    int sharedBytesOfBlock = INT_MAX;
    int sharedBytesOfMultiprocessor = INT_MAX;
};

} // namespace daub
