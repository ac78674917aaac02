#pragma once

#include "engine/io/annotations/export.h"
#include "engine/workspace/batch/case_input.h"

namespace daub {

/// What the filters made from or for a case's strokes, if they were asked to.
struct StrokeFiltering {
    std::optional<std::size_t> lines;
    std::optional<int> prototypes;
    std::string notice;
};

struct CaseResult {
    io::ExportItem item;
    LabelStore scribbles;     ///< With any lines that the filters painted.
    std::vector<LabelId> ids; ///< Those that were painted or learnt.
    Progress progress = {};
    std::shared_ptr<Device> device;
    std::string notice = {};
    std::string whyNoContext = {};
    std::optional<double> strangeness = {}; ///< If a classifier learnt from other images.
    StrokeFiltering filtering = {};
    std::string note;
    double seconds = 0; ///< From decoded inputs to labels.

    bool isDoubtful() const { return strangeness >= doubtfulStrangeness; }
};

/// The workspace comes from the recipe.
CaseResult solveCase(Workspace& workspace, const CaseFiles& files, CaseInput input, const CaseRecipe& recipe,
                     Extras extras, const Monitor& monitor = unwatched);

/// Such as "4 labels, 31 ms", with anything that deserves a warning.
std::string summarise(const CaseResult& result, const io::ExportNotes& notes);

} // namespace daub
