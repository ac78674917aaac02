// The pretrained models' arrays on the GPU, which all back ends share.
#include "cuda/runtime/kernels.h"
#include "engine/compute/device_raster.h"
#include "engine/data/tensors.h"

#include <mutex>
#include <unordered_map>

namespace daub::cuda {

const float* CudaBackend::weightsOf(const Tensors& model, const std::string& name) {
    static std::mutex mutex;
    // They are never freed: at the end of the process, the CUDA runtime may be gone first.
    static std::unordered_map<std::string, std::unordered_map<std::string, const float*>> uploaded;
    const std::scoped_lock lock(mutex);
    const float*& known = uploaded[model.hash][name];
    if (known == nullptr) {
        const std::span<const float> values = model.at(name);
        void* memory = nullptr;
        check(cudaMalloc(&memory, values.size_bytes()), "allocating GPU memory");
        Owned<void*, cudaFree> owned(memory);
        const ConstFloatPlanes row = rowOf(values);
        copy(*this, row,
             FloatPlanes{static_cast<float*>(memory), row.size, 1, row.rowStride, row.planeStride});
        // Other streams will read them.
        finish();
        known = static_cast<const float*>(owned.release());
    }
    return known;
}

} // namespace daub::cuda
