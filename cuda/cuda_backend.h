#pragma once

#include "cuda/gpu_limits.h"

#include <memory>

namespace daub {

class Backend;

/// Throws a back end's Error saying why there is none: no CUDA in this build, no driver or no usable GPU.
std::shared_ptr<Backend> makeCudaBackend();
/// The same, but it behaves as on a GPU that has no more than that.
std::shared_ptr<Backend> makeCudaBackendWithin(GpuLimits most);

/// Waits for all that this process has given the GPU, through any library.
void waitForGpu();

} // namespace daub
