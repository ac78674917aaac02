#pragma once

#include <span>
#include <vector>

namespace daub {

/// Square filters of one size: HMAX's Gabors, or its prototypes.
struct FilterBank {
    int depth = 0; ///< The number of channels that each filter reads.
    int side = 0;
    std::vector<float> values; ///< x fastest, then y, then channel, then filter.

    std::size_t filterLength() const { return static_cast<std::size_t>(depth) * side * side; }
    int count() const { return values.empty() ? 0 : static_cast<int>(values.size() / filterLength()); }
    std::span<const float> filter(int index) const {
        return std::span(values).subspan(index * filterLength(), filterLength());
    }

    bool operator==(const FilterBank&) const = default;
};

} // namespace daub
