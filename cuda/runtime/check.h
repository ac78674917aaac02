#pragma once

#include "engine/base/error.h"

#include <cuda_runtime_api.h>

#include <memory>
#include <type_traits>

namespace daub::cuda {

/// Throws a back end's Error for a failed call. `doing` completes "CUDA failed while ...".
inline void check(cudaError_t status, const char* doing) {
    if (status != cudaSuccess) {
        // Left in place, the error would also be blamed on the next, innocent call.
        static_cast<void>(cudaGetLastError());
        throw backendError(std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status));
    }
}

/// For clean-up, which cannot throw. It fails only after a fault that another call has reported.
inline void checkCleanUp(cudaError_t status) noexcept {
    if (status != cudaSuccess) {
        static_cast<void>(cudaGetLastError());
    }
}

template <auto Destroy>
struct Destroyer {
    template <typename Handle>
    void operator()(Handle* handle) const noexcept {
        checkCleanUp(Destroy(handle));
    }
};

/// Owns a CUDA handle, which is a pointer, and ends it with `Destroy`.
template <typename Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Destroy>>;

} // namespace daub::cuda
