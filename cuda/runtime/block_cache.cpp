#include "cuda/runtime/block_cache.h"

namespace daub::cuda {
namespace {

// A spare block serves no other size or lane, so keeping whole planes would make the pool grow, by an amount
// that depends on the timing of the edits.
constexpr std::size_t largestKept = 256 << 10;
constexpr std::size_t mostSpareBytes = 4 << 20;

} // namespace

void* BlockCache::allocate(std::size_t bytes) {
    const std::scoped_lock lock(mMutex);
    if (const auto spare = mSpare.extract(bytes)) {
        mSpareBytes -= bytes;
        return spare.mapped();
    }
    void* memory = nullptr;
    check(cudaMallocFromPoolAsync(&memory, bytes, mPool, mStream), "allocating GPU memory");
    if (bytes <= largestKept) {
        mSmallSizes.emplace(memory, bytes);
    }
    return memory;
}

void BlockCache::release(void* memory) noexcept {
    if (memory == nullptr) {
        return;
    }
    const std::scoped_lock lock(mMutex);
    const auto small = mSmallSizes.find(memory);
    if (small == mSmallSizes.end()) {
        checkCleanUp(cudaFreeAsync(memory, mStream));
        return;
    }
    mSpare.emplace(small->second, memory);
    mSpareBytes += small->second;
    // Sizes that are no longer wanted pile up, so it starts afresh now and then.
    constexpr std::size_t mostSpareBlocks = 512;
    if (mSpareBytes > mostSpareBytes || mSpare.size() > mostSpareBlocks) {
        freeSpare();
    }
}

void BlockCache::freeSpare() noexcept {
    const std::scoped_lock lock(mMutex);
    for (const auto& [bytes, memory] : mSpare) {
        mSmallSizes.erase(memory);
        checkCleanUp(cudaFreeAsync(memory, mStream));
    }
    mSpare.clear();
    mSpareBytes = 0;
}

} // namespace daub::cuda
