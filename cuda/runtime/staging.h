#pragma once

#include "cuda/runtime/queue.h"
#include "engine/data/planes.h"

namespace daub::cuda {

/// From this size on, a copy between the host and the GPU is quicker by `copyStaged` than by the driver.
constexpr std::size_t leastStagedBytes = 2 << 20;

/// Moves one plane through pinned memory, which all cores fill or empty while the GPU works on the part
/// before. It returns when the copy is done.
void copyStaged(Queue& queue, Planes<const std::byte> source, Planes<std::byte> target, bool toHost);

/// Both sides must be within the GPU's reach.
void copyByKernel(Queue& queue, Planes<const std::byte> source, Planes<std::byte> target);
/// Moves up to `Queue::mostParcelBytes` through the queue's pinned memory. Only a download waits for the GPU.
void copyAsParcel(Queue& queue, Planes<const std::byte> source, Planes<std::byte> target, bool toHost);

} // namespace daub::cuda
