#pragma once

namespace daub {

/// The convex set that bounds the dual variables, which decides how boundary length is measured.
enum class Relaxation { Zach, Lellmann, Chambolle };

} // namespace daub
