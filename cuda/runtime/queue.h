#pragma once

#include "cuda/runtime/check.h"

namespace daub::cuda {

using Stream = Owned<cudaStream_t, cudaStreamDestroy>;
Stream makeStream();

/// A stream, with the memory pool and the working space of the kernels that run on it.
class Queue {
public:
    /// The size of `results`.
    static constexpr std::size_t resultBytes = 16 << 10;

    Queue();
    ~Queue();
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    cudaStream_t stream() const { return mStream.get(); }
    void finish() const;
    int multiprocessors() const { return mMultiprocessors; }

    /// From the pool, in stream order: neither waits for the GPU.
    void* allocate(std::size_t bytes);
    void release(void* memory) noexcept;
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
        return static_cast<T*>(mResults.get());
    }

private:
    void* scratchBytes(std::size_t bytes);

    Owned<cudaMemPool_t, cudaMemPoolDestroy> mPool;
    Stream mStream;
    Owned<void*, cudaFreeHost> mResults;
    int mMultiprocessors = 0;
    void* mScratch = nullptr;
    std::size_t mScratchBytes = 0;
};

} // namespace daub::cuda
