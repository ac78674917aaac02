#pragma once

#include "engine/filters/steger/steger.h"
#include "tests/filters/drawings.h"
#include "tests/filters/support.h"

#include <cmath>

namespace daub::test {

class LinesFixture : public BackendTest {
protected:
    static constexpr Size square{64, 64};

    LineSet linesIn(const Grid& grey, const StegerSettings& settings = {}) {
        return findLines(backend(), stegerMaps(backend(), toDevice(grey).view(), settings).view(), settings);
    }

    /// The points of the one line that the picture must have.
    std::vector<LinePoint> onlyLineIn(const Grid& grey, const StegerSettings& settings = {}) {
        const LineSet found = linesIn(grey, settings);
        EXPECT_EQ(found.lines.size(), 1);
        EXPECT_THAT(found.junctions, testing::IsEmpty());
        return found.lines.at(0).points;
    }
};

template <typename A, typename B>
double distanceBetween(const A& a, const B& b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

} // namespace daub::test
