#pragma once

#include "engine/compute/formulas/forest.h"
#include "engine/cues/classifier/examples.h"

#include <optional>

namespace daub {

/// Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006) on the bank's features. Each tree is grown
/// without the examples of some squares of the image, so that it can be tried on them.
struct Forest {
    /// There must be examples. A label's plane is its rank among theirs.
    explicit Forest(const Examples& examples);

    Raster<TreeNode> trees;
    /// For each label, the share of the votes that it gets from trees that have not seen an example: on its
    /// own examples, and on the others'. Empty where there was no such vote.
    std::vector<std::optional<float>> hits;
    std::vector<std::optional<float>> falseAlarms;
};

} // namespace daub
