#pragma once

#include "engine/texture_bridge.h"

namespace daub::cuda {

/// Needs an OpenGL context current, and throws BackendError unless it is on the GPU that CUDA uses.
std::unique_ptr<TextureBridge> connectOpenGl();

} // namespace daub::cuda
