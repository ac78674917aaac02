#pragma once

#include "engine/compute/backend_choice.h"
#include "engine/data/image.h"
#include "engine/data/runs.h"

namespace daub {

/// Shares a region out among the strokes that lie in it, by segmenting it with each of them as a label.
void contest(const BackendChoice& backends, const Image& image, const Runs& region, std::span<Runs> strokes);

} // namespace daub
