#pragma once

#include "engine/io/project/project.h"

namespace daub {

/// A frozen or imported result of the image in hand, unpacked.
struct KeptResult {
    KeptResult() = default;
    /// Throws Error unless it fits the image.
    KeptResult(const io::EncodedLabels& encoded, Size image, int slices = 1)
        : labels(encoded.empty() ? LabelStore() : encoded.decode(image, slices)),
          objects(encoded.decodeObjects(image)) {}

    bool empty() const { return labels.size().area() == 0; }

    LabelStore labels;
    std::shared_ptr<const Objects> objects;
};

} // namespace daub
