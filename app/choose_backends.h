#pragma once

#include "engine/compute/backend_choice.h"

namespace daub {

enum class BackendWish { Auto, Cpu, Cuda };

/// Auto prefers the GPU and keeps the CPU in reserve. Insisting on CUDA throws a back end's Error if there is
/// none.
BackendChoice chooseBackends(BackendWish wish);

} // namespace daub
