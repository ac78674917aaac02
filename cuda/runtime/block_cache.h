#pragma once

#include "cuda/runtime/check.h"

#include <mutex>
#include <unordered_map>

namespace daub::cuda {

/// A stream's memory. An edit takes and frees hundreds of small blocks, and a call to the pool costs a third
/// of a launch, so those are used again without one. Any thread may call it.
class BlockCache {
public:
    /// Both must outlive this object.
    BlockCache(cudaMemPool_t pool, cudaStream_t stream) : mPool(pool), mStream(stream) {}
    BlockCache(const BlockCache&) = delete;
    BlockCache& operator=(const BlockCache&) = delete;
    ~BlockCache() { freeSpare(); }

    /// In stream order: neither waits for the GPU.
    void* allocate(std::size_t bytes);
    void release(void* memory) noexcept;
    void freeSpare() noexcept;

private:
    cudaMemPool_t mPool;
    cudaStream_t mStream;
    std::recursive_mutex mMutex;
    std::unordered_multimap<std::size_t, void*> mSpare;
    std::unordered_map<void*, std::size_t> mSmallSizes;
    std::size_t mSpareBytes = 0;
};

} // namespace daub::cuda
