#pragma once

#include "engine/io/export/export.h"
#include "engine/segmenter.h"

#include <algorithm>

namespace daub::io {

/// Settles the segmenter, which holds the item's image, and adds what the format needs of its result.
inline ExportItem withResult(ExportItem item, Segmenter& segmenter, const ExportFormat& format) {
    item.labels = segmenter.labels();
    if (format.needs) {
        item.soft = segmenter.softLabels(*format.needs);
    }
    return item;
}

/// A result that has been accepted leaves no doubt: each pixel's share is 1 for its label.
inline ExportItem withFrozenResult(ExportItem item, const Scribbles& result, const ExportFormat& format) {
    item.labels = result.toMap();
    if (format.needs) {
        item.soft.ids = result.labels();
        item.soft.shares = Raster<float>(result.size(), static_cast<int>(item.soft.ids.size()));
        for (int plane = 0; plane < item.soft.shares.count(); ++plane) {
            std::ranges::transform(
                item.labels.values(), item.soft.shares.view().row(0, plane),
                [own = item.soft.ids[plane]](LabelId id) { return id == own ? 1.0F : 0.0F; });
        }
    }
    return item;
}

} // namespace daub::io
