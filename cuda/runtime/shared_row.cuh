#pragma once

#include <cuda_runtime.h>

namespace daub::cuda {

/// A row of a table, read in 16-byte loads that the whole warp shares.
template <int Length>
struct SharedRow {
    float values[Length];

    __device__ SharedRow(const float* table, int row) {
        const auto* quads = reinterpret_cast<const float4*>(table + row * Length);
        for (int quad = 0; quad < Length / 4; ++quad) {
            const float4 loaded = quads[quad];
            values[4 * quad] = loaded.x;
            values[4 * quad + 1] = loaded.y;
            values[4 * quad + 2] = loaded.z;
            values[4 * quad + 3] = loaded.w;
        }
    }
};

} // namespace daub::cuda
