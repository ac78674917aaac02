#pragma once

#include <functional>

namespace daub {

/// Told the share of some long work that is done, between its steps. It may throw Cancelled.
using Monitor = std::function<void(double share)>;

/// What a Monitor throws. It is no std::exception, so that nothing on the way out takes it for a failure.
struct Cancelled {};

inline void unwatched(double /*share*/) {}

/// Reports a part of the work, which runs from one share of the whole to another.
inline Monitor partOf(const Monitor& whole, double from, double to) {
    return [=](double share) { whole(from + share * (to - from)); };
}

} // namespace daub
