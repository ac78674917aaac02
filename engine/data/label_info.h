#pragma once

#include "engine/data/planes.h"

#include <span>
#include <string>
#include <vector>

namespace daub {

/// What a label is called and how it is shown.
struct LabelInfo {
    LabelId id = unpainted;
    std::string name; ///< Any UTF-8.
    Rgba colour{};

    bool operator==(const LabelInfo&) const = default;
};

/// The first colour of a fixed series that none of `taken` is.
Rgba stockColour(std::span<const Rgba> taken);

/// For a label that the user adds. The first fifteen stay apart under protanopia, deuteranopia and
/// tritanopia.
Rgba colourAfter(std::span<const LabelInfo> labels);
bool isStockColour(Rgba colour);
std::string stockName(LabelId id);

/// By ascending id, with a stock name and colour for each of `ids` that is missing. A name that an earlier
/// label has gets its id added.
std::vector<LabelInfo> withLabels(std::vector<LabelInfo> labels, std::span<const LabelId> ids);

/// The same, with those of `others` whose ids are missing.
std::vector<LabelInfo> withMissing(std::vector<LabelInfo> labels, std::span<const LabelInfo> others);

/// The same for the ids of `offered`, whose names and colours, unless empty or transparent, replace stock
/// ones.
std::vector<LabelInfo> withOffered(std::vector<LabelInfo> labels, std::span<const LabelInfo> offered);

} // namespace daub
