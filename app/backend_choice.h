#pragma once

#include "engine/segmenter.h"

#include <functional>

namespace daub::app {

enum class BackendWish { Auto, Cpu, Cuda };

/// Auto prefers the GPU and keeps the CPU in reserve. Insisting on CUDA throws if there is none.
BackendChoice chooseBackends(BackendWish wish);

/// Runs the action on the preferred back end, and if that fails, again on the fallback. Returns a sentence
/// that says why the fallback was needed, or nothing.
std::string runWithFallback(const BackendChoice& backends, const std::function<void(Backend&)>& action);

} // namespace daub::app
