#pragma once

#include "engine/compute/texture_bridge.h"

namespace daub::cuda {

/// Needs an OpenGL context current, and throws a back end's Error unless it is on the GPU that CUDA uses.
std::unique_ptr<TextureBridge> connectOpenGl();

} // namespace daub::cuda
