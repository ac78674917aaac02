// One image on its way from files to labels.
#pragma once

#include "app/model_options.h"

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

/// How every case of a run is solved.
struct CaseRecipe {
    Parameters parameters;
    FilterChoices filters;
    BackendChoice backends;
};

/// What the filters made from or for a case's strokes, if they were asked to.
struct StrokeFiltering {
    std::optional<std::size_t> lines;
    std::optional<int> prototypes;
    std::string notice;
};

struct CaseResult {
    LabelMap labels;
    std::vector<LabelId> painted;
    Progress progress;
    std::shared_ptr<Device> device;
    std::string notice;
    StrokeFiltering filtering;
    double seconds = 0; ///< From decoded inputs to labels.
};

/// Throws Error if writing `output` would replace one of the case's inputs.
void requireNotAnInput(const std::filesystem::path& output, const CaseFiles& files);

/// Throws Error if writing `report` would replace any of the case's files.
void requireSeparateReport(const std::filesystem::path& report, const CaseFiles& files);

CaseInput loadCase(const CaseFiles& files, const FilterChoices& filters);
CaseResult solveCase(Segmenter& segmenter, CaseInput input, const CaseRecipe& recipe);

/// Such as "4 labels, 31 ms", with anything that deserves a warning.
std::string summarise(const CaseResult& result);

} // namespace daub::app
