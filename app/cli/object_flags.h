#pragma once

#include "app/cli/shared_options.h"

namespace daub::app {

/// How results become objects, and how large a pixel is.
class ObjectFlags {
public:
    void addTo(CLI::App& command);

    /// Sets those that were given.
    void applyTo(ObjectSettings& settings) const;
    /// Throws Error if it is malformed.
    std::optional<Calibration> pixelSize() const;

    /// The one that is marked, or else, if any label is split, the first that is not. Throws Error if --split
    /// names that one, or none of the labels.
    LabelId backgroundAmong(std::span<const LabelInfo> labels, LabelId marked) const;

private:
    std::vector<int> mSplit;
    std::optional<int> mMinArea;
    std::optional<int> mMaxArea;
    std::optional<bool> mWithoutEdge;
    std::optional<std::string> mPixelSize;
};

} // namespace daub::app
