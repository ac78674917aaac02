#pragma once

#include <cstddef>

namespace daub::cpu {

/// What this process could still take without swapping or passing a limit set on it.
std::size_t availableHostBytes();

/// Aligned for any vector, which may also read a little past the end. Throws BackendError.
void* allocateHost(std::size_t bytes);
void releaseHost(void* memory) noexcept;

} // namespace daub::cpu
