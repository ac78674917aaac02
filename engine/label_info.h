#pragma once

#include "engine/planes.h"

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

/// By ascending id, with a stock name and colour for each of `ids` that is missing.
std::vector<LabelInfo> withLabels(std::vector<LabelInfo> labels, std::span<const LabelId> ids);

} // namespace daub
