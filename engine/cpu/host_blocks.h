#pragma once

#include <cstddef>

namespace daub::cpu {

/// Aligned for any vector, which may also read a little past the end. Throws a back end's Error.
void* allocateBlock(std::size_t bytes);
void releaseBlock(void* memory) noexcept;
/// Frees those that are kept for use again.
void freeSpareBlocks();

} // namespace daub::cpu
