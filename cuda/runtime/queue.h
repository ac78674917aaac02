#pragma once

#include "cuda/gpu_limits.h"
#include "cuda/runtime/block_cache.h"

namespace daub::cuda {

using Stream = Owned<cudaStream_t, cudaStreamDestroy>;
Stream makeStream();

/// Those of the GPU in use.
GpuLimits deviceLimits();

/// A stream, with the memory pool and the working space of the kernels that run on it.
class Queue {
public:
    /// The size of `results`.
    static constexpr std::size_t resultBytes = 16 << 10;
    static constexpr std::size_t mostParcelBytes = 1 << 20;

    explicit Queue(GpuLimits most);
    /// Another stream, on the same pool.
    explicit Queue(const Queue* parent);
    ~Queue();
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    cudaStream_t stream() const { return mStream.get(); }
    void finish() const;
    const GpuLimits& limits() const { return mLimits; }
    int multiprocessors() const { return mLimits.multiprocessors; }

    BlockCache& blocks() const { return mBlocks; }
    /// Also hands idle memory, beyond a reserve, back to the driver.
    std::size_t availableBytes() const;

    /// Device memory that is valid until the next call.
    template <typename T>
    T* scratch(std::size_t count) {
        return static_cast<T*>(scratchBytes(count * sizeof(T)));
    }

    /// Host memory that kernels can write to, for small results to be read after `finish`.
    template <typename T>
    T* results() const {
        return static_cast<T*>(mPinned.get());
    }
    /// Host memory that kernels can reach. It is not handed out again before the work given next is done.
    std::byte* parcel(std::size_t bytes);

private:
    void* scratchBytes(std::size_t bytes);

    static Owned<void*, cudaFreeHost> allocatePinned();

    std::shared_ptr<CUmemPoolHandle_st> mPool;
    Stream mStream = makeStream();
    mutable BlockCache mBlocks{mPool.get(), mStream.get()};
    Owned<void*, cudaFreeHost> mPinned = allocatePinned(); ///< The results, then the parcels.
    std::size_t mNextParcel = resultBytes;
    GpuLimits mLimits;
    void* mScratch = nullptr;
    std::size_t mScratchBytes = 0;
};

} // namespace daub::cuda
