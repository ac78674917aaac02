// Stands in for the whole back end in builds made without nvcc.
#include "cuda/cuda_backend.h"

#include "cuda/runtime/description.h"
#include "engine/base/error.h"

namespace daub {

std::shared_ptr<Backend> makeCudaBackend() {
    throw backendError("this build has no CUDA support");
}

std::shared_ptr<Backend> makeCudaBackendWithin(GpuLimits /*most*/) {
    return makeCudaBackend();
}

void waitForGpu() {}

std::optional<cuda::Description> cuda::describeInstallation() {
    return std::nullopt;
}

} // namespace daub
