#pragma once

#include "engine/data/label_store.h"

#include <map>

namespace daub {

/// Picks a few painted pixels of each label, by lots that depend on their places alone. After an edit, only
/// the parts that have changed are searched again.
class PaintLottery {
public:
    static constexpr std::size_t mostEach = 48;

    /// By ascending lot.
    std::map<LabelId, std::vector<Point>> draw(const LabelStore& strokes);

private:
    using Lots = std::map<LabelId, std::vector<std::pair<std::uint64_t, Point>>>;
    struct Part {
        Rect area;
        Lots lowest;
    };

    static Lots lowestIn(const LabelStore& strokes, Rect area);

    LabelStore mStrokes;
    std::vector<Part> mParts;
};

} // namespace daub
