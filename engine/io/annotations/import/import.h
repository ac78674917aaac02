#pragma once

#include "engine/base/monitor.h"
#include "engine/io/project/project.h"

namespace daub::io {

/// Gives each image of a project that has no work on it the result that COCO, YOLO, Pascal VOC or labelme
/// files hold for it, as done. `path` is such a file, or their folder. A label of the same name keeps its id.
/// Returns notes for the user. Throws Error naming file and cause, and the project is then not to be used.
std::vector<std::string> importAnnotations(Project& project, const std::filesystem::path& path,
                                           const Monitor& monitor = unwatched);

} // namespace daub::io
