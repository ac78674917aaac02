// One image on its way from files to labels.
#pragma once

#include "engine/segmenter.h"

#include <filesystem>

namespace daub::app {

struct CaseFiles {
    std::filesystem::path image;
    std::filesystem::path scribbles;
    std::filesystem::path output;
};

struct CaseInput {
    std::shared_ptr<const Image> image;
    Scribbles scribbles;
};

struct CaseResult {
    LabelMap labels;
    std::vector<LabelId> painted;
    Progress progress;
    std::shared_ptr<Device> device;
    std::string notice;
    double seconds = 0; ///< From decoded inputs to labels.
};

/// Throws Error if writing `output` would replace one of the case's inputs.
void requireNotAnInput(const std::filesystem::path& output, const CaseFiles& files);

/// Throws Error if writing `report` would replace any of the case's files.
void requireSeparateReport(const std::filesystem::path& report, const CaseFiles& files);

CaseInput loadCase(const CaseFiles& files);
CaseResult solveCase(Segmenter& segmenter, const CaseInput& input);

/// Such as "4 labels, 31 ms", with anything that deserves a warning.
std::string summarise(const CaseResult& result);

} // namespace daub::app
