#include "engine/io/project/export_request.h"

#include "engine/io/project/project_images.h"

namespace daub::io {

FolderJob ExportRequest::job() const {
    FolderJob job{.replacing = replacing};
    for (std::string& stem : exportStems(project.images)) {
        const ProjectImage& entry = project.images[job.images.size()];
        job.images.push_back(
            {std::move(stem), entry.embedded ? std::filesystem::path() : entry.path, entry.page});
    }
    return job;
}

ExportOptions ExportRequest::fullOptions() const {
    ExportOptions full = options;
    full.labels = project.labels;
    full.background = project.background;
    full.filter = project.parameters.objects.filter;
    return full;
}

InputFiles ExportRequest::inputs() const {
    InputFiles inputs;
    inputs.add(projectFile);
    addImagesTo(inputs, project);
    for (const std::filesystem::path& file : spared) {
        inputs.add(file);
    }
    return inputs;
}

void addImagesTo(InputFiles& inputs, const Project& project) {
    for (const ProjectImage& entry : project.images) {
        if (!entry.embedded) {
            inputs.add(entry.path);
            inputs.add(entry.secondGuess);
        }
    }
}

} // namespace daub::io
