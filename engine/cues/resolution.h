// How `auto-detail` chooses the working grid.
#pragma once

#include "engine/data/image.h"
#include "engine/data/label_store.h"
#include "engine/parameters/parameters.h"

#include <optional>

namespace daub {

/// What an image and its strokes say about the working grid.
class DetailNeed {
public:
    DetailNeed() = default;
    DetailNeed(const Image& image, const LabelStore& strokes);

    /// The cell that this image and others like it should have. There is none for a photo that `detail`
    /// leaves fine enough, since photos of any size show the same things.
    std::optional<int> cell(double detail) const;

private:
    Size mSize;
    bool mIsPhoto = true;
    int mCoarsestCell = 1; ///< That keeps all that is painted.
};

/// The parameters with the `detail` that gives that cell, or the finest that `auto-detail` allows.
Parameters withCell(Parameters parameters, const Image& image, std::size_t labels, std::optional<int> cell);

} // namespace daub
