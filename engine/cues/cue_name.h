#pragma once

namespace daub {

enum class CueName { Density, Context, Prompts, Classifier, Dinov2, Sam, Fusion };

} // namespace daub
