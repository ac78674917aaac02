#include "app/choose_backends.h"

#include "cuda/cuda_backend.h"
#include "engine/base/error.h"
#include "engine/cpu/cpu_backend.h"

namespace daub {

BackendChoice chooseBackends(BackendWish wish) {
    if (wish == BackendWish::Cpu) {
        return {makeCpuBackend(), nullptr, {}};
    }
    try {
        return {makeCudaBackend(), wish == BackendWish::Auto ? makeCpuBackend() : nullptr, {}};
    } catch (const Error& error) {
        if (wish == BackendWish::Cuda) {
            throw;
        }
        return {makeCpuBackend(), nullptr, error.what()};
    }
}

} // namespace daub
