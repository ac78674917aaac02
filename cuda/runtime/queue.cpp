#include "cuda/runtime/queue.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

namespace daub::cuda {
namespace {

constexpr std::size_t pinnedBytes = Queue::resultBytes + 2 * Queue::mostParcelBytes;

int currentDevice() {
    int device = 0;
    check(cudaGetDevice(&device), "finding the device");
    return device;
}

GpuLimits limitsWithin(GpuLimits most) {
    const GpuLimits own = deviceLimits();
    return {std::min(own.multiprocessors, most.multiprocessors),
            std::min(own.sharedBytesOfBlock, most.sharedBytesOfBlock),
            std::min(own.sharedBytesOfMultiprocessor, most.sharedBytesOfMultiprocessor)};
}

Owned<cudaMemPool_t, cudaMemPoolDestroy> makePool() {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = currentDevice();
    cudaMemPool_t pool = nullptr;
    check(cudaMemPoolCreate(&pool, &properties), "creating a memory pool");
    Owned<cudaMemPool_t, cudaMemPoolDestroy> owned(pool);
    // By default a pool empties at every synchronisation, and each edit would pay to refill it.
    std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep), "configuring a memory pool");
    // Taking another stream's block would make one lane wait for the other.
    int waits = 0;
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolReuseAllowInternalDependencies, &waits),
          "configuring a memory pool");
    return owned;
}

} // namespace

GpuLimits deviceLimits() {
    const auto attribute = [](cudaDeviceAttr which) {
        int value = 0;
        check(cudaDeviceGetAttribute(&value, which, currentDevice()), "asking for the GPU's limits");
        return value;
    };
    return {attribute(cudaDevAttrMultiProcessorCount), attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin),
            attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor)};
}

Stream makeStream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    return Stream(stream);
}

Queue::Queue(GpuLimits most) : mPool(makePool()), mLimits(limitsWithin(most)) {}

Queue::Queue(const Queue* parent) : mPool(parent->mPool), mLimits(parent->mLimits) {}

Owned<void*, cudaFreeHost> Queue::allocatePinned() {
    void* pinned = nullptr;
    check(cudaMallocHost(&pinned, pinnedBytes), "allocating pinned memory");
    return Owned<void*, cudaFreeHost>(pinned);
}

Queue::~Queue() {
    mBlocks.release(mScratch);
    mBlocks.freeSpare();
    checkCleanUp(cudaStreamSynchronize(stream()));
}

void Queue::finish() const {
    check(cudaStreamSynchronize(stream()), "running kernels");
}

std::size_t Queue::availableBytes() const {
    const auto poolBytes = [&](cudaMemPoolAttr attribute) {
        std::uint64_t bytes = 0;
        check(cudaMemPoolGetAttribute(mPool.get(), attribute, &bytes), "measuring the memory pool");
        return bytes;
    };
    mBlocks.freeSpare();
    finish();
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "measuring free memory");
    const std::uint64_t used = poolBytes(cudaMemPoolAttrUsedMemCurrent);
    const std::uint64_t idle = poolBytes(cudaMemPoolAttrReservedMemCurrent) - used;
    // The next image would pay to get it back, so a large GPU keeps more.
    const std::size_t reserve = std::max<std::size_t>(256 << 20, total / 32);
    check(cudaMemPoolTrimTo(mPool.get(), used + reserve), "trimming the memory pool");
    return free + idle;
}

std::byte* Queue::parcel(std::size_t bytes) {
    constexpr std::size_t alignment = 256;
    if (mNextParcel + bytes > pinnedBytes) {
        finish();
        mNextParcel = resultBytes;
    }
    const std::size_t padded = (bytes + alignment - 1) / alignment * alignment;
    return results<std::byte>() + std::exchange(mNextParcel, mNextParcel + padded);
}

void* Queue::scratchBytes(std::size_t bytes) {
    if (bytes > mScratchBytes) {
        mScratchBytes = 0;
        mBlocks.release(std::exchange(mScratch, nullptr));
        mScratch = mBlocks.allocate(bytes);
        mScratchBytes = bytes;
    }
    return mScratch;
}

} // namespace daub::cuda
