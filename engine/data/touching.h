#pragma once

namespace daub {

/// Which pixels count as connected.
enum class Touching { AtSides, AtSidesOrCorners };

} // namespace daub
