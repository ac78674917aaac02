#pragma once

#include "engine/volumes/painted_sites.h"

#include <algorithm>
#include <limits>

namespace daub {

/// Keeps the sites with the lowest lots.
class SiteLottery {
public:
    explicit SiteLottery(std::size_t most) : mMost(most) {}

    void enter(double lot, const Site& site) {
        if (lot < mHighest) {
            mEntries.emplace_back(lot, site);
            if (mEntries.size() >= 4 * mMost) {
                narrow();
                mHighest = mEntries.back().first;
            }
        }
    }

    void addWinnersTo(std::vector<Site>& sites) {
        narrow();
        for (const auto& [lot, site] : mEntries) {
            sites.push_back(site);
        }
    }

private:
    void narrow() {
        std::ranges::sort(mEntries, {}, &std::pair<double, Site>::first);
        mEntries.resize(std::min(mEntries.size(), mMost));
    }

    std::size_t mMost;
    double mHighest = std::numeric_limits<double>::infinity();
    std::vector<std::pair<double, Site>> mEntries;
};

} // namespace daub
