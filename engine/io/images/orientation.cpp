#include "engine/io/images/orientation.h"

namespace daub::io {

Orientation orientationOfCode(int code) {
    const auto isAnyOf = [&](auto... codes) { return ((code == codes) || ...); };
    return {.mirror = isAnyOf(2, 3, 7, 8), .flip = isAnyOf(3, 4, 5, 8), .turn = isAnyOf(5, 6, 7, 8)};
}

} // namespace daub::io
