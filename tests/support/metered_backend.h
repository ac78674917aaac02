#pragma once

#include "engine/compute/backend.h"

#include <atomic>
#include <limits>

namespace daub::test {

/// Watches and steers a metered back end and its siblings, from any thread.
struct Meter {
    std::atomic<std::size_t> capacity = std::numeric_limits<std::size_t>::max() / 2;
    std::atomic<std::size_t> used = 0;
    std::atomic<std::size_t> peak = 0;
    std::atomic<int> densitiesComputed = 0;

    /// Each counts down to a fault, unless it is negative. As in CUDA, a fault is for good.
    std::atomic<int> passesUntilFault = -1;
    std::atomic<int> callsUntilFault = -1;
    std::atomic<bool> faulted = false;
};

/// Poses as a GPU with lanes, and hands its work to `inner`. If that is CUDA, a fault is a real kernel
/// writing to an illegal address, which ends CUDA for the whole process.
std::shared_ptr<Backend> makeMeteredBackend(std::shared_ptr<Backend> inner, std::shared_ptr<Meter> meter);

} // namespace daub::test
