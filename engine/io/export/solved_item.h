#pragma once

#include "engine/io/export/export.h"
#include "engine/segmenter.h"

namespace daub::io {

/// Settles the segmenter, which holds the item's image, and adds what the format needs of its result.
inline ExportItem withResult(ExportItem item, Segmenter& segmenter, const ExportFormat& format) {
    item.labels = segmenter.labels();
    if (format.needs) {
        item.soft = segmenter.softLabels(*format.needs);
    }
    return item;
}

/// On one line, without the empty ones.
inline std::string joinNotes(const ExportNotes& notes) {
    std::string line;
    for (const std::string& note : notes) {
        line += (line.empty() || note.empty() ? "" : "; ") + note;
    }
    return line;
}

} // namespace daub::io
