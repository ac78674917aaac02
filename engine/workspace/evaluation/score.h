// How well a result agrees with the truth. Pixels whose truth is `unpainted` are never scored.
#pragma once

#include "engine/data/raster.h"

#include <string>

namespace daub {

/// Each is a mean over the truth's labels, from 0 to 1.
struct Score {
    double dice = 0;
    double iou = 0;
    double boundary = 0; ///< The F-measure of outlines that lie within 0.3% of the diagonal of each other.
};

inline bool isWrong(LabelId truth, LabelId result) {
    return truth != unpainted && truth != result;
}

/// Throws Error, calling the truth `name`, if it has nothing to score.
void requireLabelIn(const LabelMap& truth, const std::string& name);

/// Throws Error if the sizes differ or the truth has no label.
Score score(const LabelMap& truth, const LabelMap& result);

} // namespace daub
