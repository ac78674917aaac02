// The JSON file that names the labels, for formats with no room for that.
#pragma once

#include "engine/io/annotations/writer.h"

namespace daub::io::exports {

constexpr std::string_view labelListName = "labels.json";
constexpr std::string_view labelListSuffix = ".labels.json";

Bytes encodeLabelList(const Collection& collection);
/// Also with the label of each plane.
Bytes encodePlaneList(const Collection& collection);

/// A format of label ids that holds volumes too, with such a list beside it.
Writer withLabelList(const ExportFormat& format, Bytes (*encode)(Subject&),
                     std::vector<std::string_view> otherExtensions = {});

} // namespace daub::io::exports
