#include "cuda/cuda_backend.h"

#include "cuda/runtime/description.h"
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/staging.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/pyramid_jobs.h"

#include <climits>

namespace daub::cuda {
namespace {

/// Planes that follow each other without a gap can be moved as one.
template <typename Byte>
bool isStacked(const Planes<Byte>& planes) {
    return planes.planeStride == planes.rowStride * planes.size.height;
}

bool isOnHost(const void* memory) {
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, memory), "locating memory");
    return attributes.type != cudaMemoryTypeDevice;
}

} // namespace

/// The name of the first visible GPU.
std::string CudaBackend::findGpu() {
    int driver = 0;
    check(cudaDriverGetVersion(&driver), "asking for the driver's version");
    if (driver == 0) {
        throw backendError("no NVIDIA driver is installed");
    }
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorInsufficientDriver) {
        throw backendError("the NVIDIA driver supports CUDA " + versionText(driver) +
                           ", and this build needs " + versionText(CUDART_VERSION));
    }
    if (status == cudaErrorNoDevice || (status == cudaSuccess && count == 0)) {
        throw backendError("no NVIDIA GPU was found");
    }
    check(status, "looking for a GPU");
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0), "asking for the GPU's name");
    return properties.name;
}

CudaBackend::CudaBackend(GpuLimits most) : mQueue(most) {
    // Finds out now, not in mid-job, whether this build has code for this GPU.
    DeviceRaster<float> trial(*this, {1, 1});
    CudaBackend::zeroBytes(asBytes(trial.view()));
    CudaBackend::run(LevelCostsJob{trial.view()}, trial.size(), 1);
    mQueue.finish();
}

Backend& CudaBackend::lane(int index) {
    if (index != 0 && !mLanes.contains(index)) {
        mLanes.emplace(index, std::make_unique<CudaBackend>(this));
    }
    return index == 0 ? *this : *mLanes.at(index);
}

std::size_t CudaBackend::availableBytes() const {
    for (const auto& [index, lane] : mLanes) {
        lane->mQueue.blocks().freeSpare();
        lane->mQueue.finish();
    }
    return mQueue.availableBytes();
}

void CudaBackend::copyBytes(Planes<const std::byte> source, Planes<std::byte> target) {
    const std::size_t bytes = source.size.area() * source.count;
    if (bytes == 0) {
        return;
    }
    const bool fromHost = isOnHost(source.data);
    const bool toHost = isOnHost(target.data);
    if (bytes <= Queue::mostParcelBytes && !(fromHost && toHost)) {
        fromHost || toHost ? copyAsParcel(mQueue, source, target, toHost)
                           : copyByKernel(mQueue, source, target);
        return;
    }
    const int together = isStacked(source) && isStacked(target) ? source.count : 1;
    const std::size_t rows = static_cast<std::size_t>(source.size.height) * together;
    // A copy in two dimensions reaches only half the bandwidth of a flat one.
    const bool flat = source.rowStride == source.size.width && target.rowStride == source.size.width;
    if (rows * source.size.width >= leastStagedBytes && toHost != fromHost && rows <= INT_MAX) {
        for (int plane = 0; plane < source.count; plane += together) {
            const Size size{source.size.width, static_cast<int>(rows)};
            copyStaged(mQueue, {source.row(0, plane), size, 1, source.rowStride, 0},
                       {target.row(0, plane), size, 1, target.rowStride, 0}, toHost);
        }
        return;
    }
    // Such copies wait for the stream anyway, but inside the driver, where they hold up other threads'
    // launches.
    if (toHost || fromHost) {
        mQueue.finish();
    }
    for (int plane = 0; plane < source.count; plane += together) {
        std::byte* to = target.row(0, plane);
        const std::byte* from = source.row(0, plane);
        check(flat ? cudaMemcpyAsync(to, from, rows * source.size.width, cudaMemcpyDefault, mQueue.stream())
                   : cudaMemcpy2DAsync(to, target.rowStride, from, source.rowStride, source.size.width, rows,
                                       cudaMemcpyDefault, mQueue.stream()),
              "copying");
    }
    // A copy from pageable memory has read its source on return; one into it may still be under way.
    if (toHost) {
        mQueue.finish();
    }
}

void CudaBackend::copyRow(const void* source, void* target, std::size_t bytes) {
    const auto row = rowOf(std::span(static_cast<const std::byte*>(source), bytes));
    copyBytes(row, {static_cast<std::byte*>(target), row.size, 1, row.rowStride, row.planeStride});
}

void CudaBackend::zeroBytes(Planes<std::byte> target) {
    const int together = isStacked(target) ? target.count : 1;
    for (int plane = 0; plane < target.count; plane += together) {
        check(cudaMemset2DAsync(target.row(0, plane), target.rowStride, 0, target.size.width,
                                static_cast<std::size_t>(target.size.height) * together, mQueue.stream()),
              "clearing memory");
    }
}

void CudaBackend::iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) {
    if (canFuse(problem)) {
        iterateFused(mQueue, problem, tau, iterations, from, to);
    } else {
        iteratePlain(mQueue, problem, tau, from, to);
    }
}

} // namespace daub::cuda

std::shared_ptr<daub::Backend> daub::makeCudaBackend() {
    return makeCudaBackendWithin({});
}

std::shared_ptr<daub::Backend> daub::makeCudaBackendWithin(GpuLimits most) {
    return std::make_shared<cuda::CudaBackend>(most);
}

void daub::waitForGpu() {
    cuda::check(cudaDeviceSynchronize(), "waiting for the GPU");
}
