#pragma once

#include "engine/segmenter.h"

namespace daub::app {

enum class BackendWish { Auto, Cpu, Cuda };

/// Auto prefers the GPU and keeps the CPU in reserve. Insisting on CUDA throws if there is none.
BackendChoice chooseBackends(BackendWish wish);

} // namespace daub::app
