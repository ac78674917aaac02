#include "engine/cpu/host_blocks.h"

#include "engine/base/error.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <list>
#include <mutex>

namespace daub::cpu {
namespace {

constexpr std::size_t hugePage = 2 << 20;

/// The system clears each page that it hands out, which took a tenth of an edit. So some large blocks are
/// used again.
class LargeBlocks {
public:
    void* take(std::size_t bytes) {
        const std::scoped_lock lock(mMutex);
        // The excess of one that is too small wraps round.
        const auto spare =
            std::ranges::min_element(mSpare, {}, [bytes](Block block) { return block.bytes - bytes; });
        if (spare != mSpare.end() && spare->bytes - bytes <= bytes / 2) {
            mSpareBytes -= spare->bytes;
            mInUse.splice(mInUse.begin(), mSpare, spare);
            return spare->memory;
        }
        Block& block = mInUse.emplace_front(Block{nullptr, bytes});
        block.memory = std::aligned_alloc(hugePage, bytes);
        if (block.memory == nullptr) {
            limitSpareTo(0);
            block.memory = std::aligned_alloc(hugePage, bytes);
        }
        if (block.memory == nullptr) {
            mInUse.pop_front();
            return nullptr;
        }
        // Faulting in small pages costs more than most stages do. It is only a hint, so it may fail.
        madvise(block.memory, bytes, MADV_HUGEPAGE);
        return block.memory;
    }

    /// Returns whether it was one of these.
    bool giveBack(void* memory) {
        const std::scoped_lock lock(mMutex);
        const auto block = std::ranges::find(mInUse, memory, &Block::memory);
        if (block == mInUse.end()) {
            return false;
        }
        mSpareBytes += block->bytes;
        mSpare.splice(block->bytes > mostSpareBytes / 2 ? mSpare.end() : mSpare.begin(), mInUse, block);
        limitSpareTo(mostSpareBytes);
        return true;
    }

    void freeSpare() {
        const std::scoped_lock lock(mMutex);
        limitSpareTo(0);
    }

private:
    void limitSpareTo(std::size_t bytes) {
        for (; mSpareBytes > bytes; mSpare.pop_back()) {
            mSpareBytes -= mSpare.back().bytes;
            std::free(mSpare.back().memory);
        }
    }

    static constexpr std::size_t mostSpareBytes = 256 << 20;

    struct Block {
        void* memory;
        std::size_t bytes;
    };

    std::mutex mMutex;
    std::list<Block> mInUse;
    std::list<Block> mSpare; ///< The latest first.
    std::size_t mSpareBytes = 0;
};

LargeBlocks& largeBlocks() {
    // Other static objects may hold blocks until the very end.
    static auto* const blocks = new LargeBlocks;
    return *blocks;
}

} // namespace

void* allocateBlock(std::size_t bytes) {
    constexpr std::size_t vectorBytes = 64;
    const std::size_t alignment = bytes >= hugePage ? hugePage : vectorBytes;
    const std::size_t padded = (bytes + vectorBytes + alignment - 1) / alignment * alignment;
    void* memory = alignment == hugePage ? largeBlocks().take(padded) : std::aligned_alloc(alignment, padded);
    if (memory == nullptr) {
        throw backendError("out of memory while allocating " + std::to_string(bytes >> 20) + " MiB");
    }
    return memory;
}

void releaseBlock(void* memory) noexcept {
    if (reinterpret_cast<std::uintptr_t>(memory) % hugePage != 0 || !largeBlocks().giveBack(memory)) {
        std::free(memory);
    }
}

void freeSpareBlocks() {
    largeBlocks().freeSpare();
}

} // namespace daub::cpu
