// Solves a project's images and writes their results. The window and `daub export` both call this.
#pragma once

#include "engine/base/monitor.h"
#include "engine/io/project/export_request.h"
#include "engine/stages/segmenter.h"

#include <functional>

namespace daub {

/// What became of one image of a run.
struct ExportOutcome {
    enum class Kind { Written, Skipped, Failed };

    std::size_t image;
    Kind kind;
    std::string message; ///< Why it was skipped or failed, or notes on what was written.
    bool isReviewed = true;
};

/// Exports each image that has a result, in order; one that fails does not stop the rest. `report` is told of
/// each, on the calling thread, and cancels what is left by returning false. Throws Error if the folder
/// fails, and returns notes on it as a whole. `monitor` stops it even within an image, by throwing anything
/// but a std::exception.
io::ExportNotes exportProject(const io::ExportRequest& request, const std::filesystem::path& folder,
                              const BackendChoice& backends,
                              const std::function<bool(const ExportOutcome&)>& report,
                              const Monitor& monitor = unwatched);

/// Exports one image to one file, or throws Error.
io::ExportNotes exportProjectImage(const io::ExportRequest& request, std::size_t image,
                                   const std::filesystem::path& file, const BackendChoice& backends,
                                   const Monitor& monitor = unwatched);

} // namespace daub
