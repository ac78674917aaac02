#pragma once

#include "engine/compute/backend.h"
#include "engine/parameters/parameters.h"

namespace daub {

/// An upper estimate of the bytes that a job takes from its back end at any one time.
std::size_t estimateMemory(const Backend& backend, Size image, int channels, const Parameters& parameters,
                           int labels);

} // namespace daub
