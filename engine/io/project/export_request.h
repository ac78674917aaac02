#pragma once

#include "engine/io/annotations/folder_export.h"
#include "engine/io/project/project.h"

namespace daub::io {

/// Where the results of a project are to go, and as what.
struct ExportRequest {
    Project project;
    std::filesystem::path projectFile; ///< Kept safe like the images; may be empty.
    const ExportFormat* format;
    ExportOptions options; ///< Its labels, background and filter come from the project.
    std::vector<std::filesystem::path> spared = {}; ///< Further files that must not be written over.
    FolderJob::Replacing replacing = FolderJob::Replacing::OwnResults;
    bool reviewedOnly = false;

    FolderJob job() const;
    ExportOptions fullOptions() const;
    InputFiles inputs() const;
};

void addImagesTo(InputFiles& inputs, const Project& project);

} // namespace daub::io
