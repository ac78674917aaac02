#include "app/backend_choice.h"

#include "cuda/cuda_backend.h"
#include "engine/cpu/cpu_backend.h"
#include "engine/error.h"

namespace daub::app {

BackendChoice chooseBackends(BackendWish wish) {
    if (wish == BackendWish::Cpu) {
        return {makeCpuBackend(), nullptr, {}};
    }
    try {
        return {makeCudaBackend(), wish == BackendWish::Auto ? makeCpuBackend() : nullptr, {}};
    } catch (const BackendError& error) {
        if (wish == BackendWish::Cuda) {
            throw Error(std::string("cannot use --backend cuda: ") + error.what());
        }
        return {makeCpuBackend(), nullptr, error.what()};
    }
}

} // namespace daub::app
