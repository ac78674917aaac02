// One image on its way from files to labels.
#pragma once

#include "app/project_model.h"
#include "engine/io/export/export.h"

#include <filesystem>

namespace daub::app {

struct CaseFiles {
    std::filesystem::path image;
    std::filesystem::path scribbles; ///< May be empty if there is a model.
    std::filesystem::path output;
    std::optional<int> page = {}; ///< Without it, the one that the model was painted on, or the first.
};

/// How every case of a run is solved.
struct CaseRecipe {
    /// Learns the model, if one is named; its images may have moved to `imageFolder`. Throws Error.
    CaseRecipe(const ModelOptions& flags, const OptionalPath& modelFile,
               const std::filesystem::path& imageFolder);

    /// The model's and the filters' files.
    io::InputFiles inputs() const;
    /// The model's labels, with the one that the filters paint.
    std::vector<LabelInfo> labels() const;
    LabelId background() const { return model ? model->project().background : unpainted; }
    /// Differs for recipes that may give other labels.
    std::string fingerprint() const;

    FilterChoices filters;
    Parameters parameters;
    BackendChoice backends;
    std::unique_ptr<ProjectModel> model;
};

struct CaseInput {
    std::shared_ptr<const Image> image;
    Scribbles scribbles;
    std::vector<LabelInfo> labels;       ///< Those that were known, and those that its scribbles add.
    std::optional<std::size_t> ownImage; ///< Which of the model's images this is, if its strokes are theirs.
    std::string note;                    ///< How its files were understood.
    LabelId background = unpainted;      ///< If its scribble file names one.
    Scribbles frozen = {};               ///< Its result, if it is done in the model's project.
};

/// What the filters made from or for a case's strokes, if they were asked to.
struct StrokeFiltering {
    std::optional<std::size_t> lines;
    std::optional<int> prototypes;
    std::string notice;
};

struct CaseResult {
    io::ExportItem item;
    Scribbles scribbles;      ///< With any lines that the filters painted.
    std::vector<LabelId> ids; ///< Those that were painted or learnt.
    Progress progress = {};
    std::shared_ptr<Device> device;
    std::string notice = {};
    std::string whyNoContext = {};
    StrokeFiltering filtering = {};
    std::string note;
    double seconds = 0; ///< From decoded inputs to labels.
};

/// The page of an image's file that a case is about. Throws Error if the model leaves that open.
int pageOf(const CaseFiles& files, const CaseRecipe& recipe, int pageCount);

/// Any thread may call it. The colours of the `known` labels give a scribble file's colours their ids.
CaseInput loadCase(const CaseFiles& files, const CaseRecipe& recipe, const std::vector<LabelInfo>& known);
CaseResult solveCase(Segmenter& segmenter, const CaseFiles& files, CaseInput input, const CaseRecipe& recipe,
                     const io::ExportFormat& format);

/// Such as "4 labels, 31 ms", with anything that deserves a warning.
std::string summarise(const CaseResult& result, const io::ExportNotes& notes);

} // namespace daub::app
