// Which label each value of a truth stands for. The window and `daub evaluate` both ask here.
#pragma once

#include "engine/data/raster.h"

#include <array>
#include <string>

namespace daub {

struct TruthMeanings {
    std::array<LabelId, labelIdCount> labelOf{}; ///< By the truth's value; `unpainted` is not scored.
    std::string note = {};                       ///< Empty if each value is its own id.
    std::string problem = {};                    ///< Why the strokes do not tell, with the remedy.

    void applyTo(LabelMap& truth) const;
};

/// Values are ids, and 0 is not scored, unless the truth is a mask of one value or lacks a painted label.
/// Then each value, 0 included, stands for the label whose strokes lie on it. Both have one size.
TruthMeanings meaningsOf(const LabelMap& truth, const LabelMap& strokes);

} // namespace daub
