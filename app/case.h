// One image on its way from files to labels.
#pragma once

#include "app/project_model.h"
#include "engine/io/export/export.h"
#include "engine/io/label_file.h"

#include <filesystem>

namespace daub::app {

struct CaseFiles {
    std::filesystem::path image;
    std::filesystem::path scribbles; ///< May be empty if there is a model.
    std::filesystem::path output;
    int page = 0;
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
    std::vector<LabelInfo> strokeColours = {}; ///< Only those that its scribble file gives.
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
    Progress progress;
    std::shared_ptr<Device> device;
    std::string notice;
    std::string whyNoContext;
    StrokeFiltering filtering;
    std::string note;
    double seconds = 0; ///< From decoded inputs to labels.
};

/// `known` with the labels that a scribble file adds, in the file's colours where it has some.
std::vector<LabelInfo> withLabelsOfFile(std::vector<LabelInfo> known, const io::ScribbleFile& file);

/// Any thread may call it. The colours of the `known` labels give a scribble file's colours their ids.
CaseInput loadCase(const CaseFiles& files, const CaseRecipe& recipe, const std::vector<LabelInfo>& known);
CaseResult solveCase(Segmenter& segmenter, const CaseFiles& files, CaseInput input, const CaseRecipe& recipe,
                     const io::ExportFormat& format);

/// Such as "4 labels, 31 ms", with anything that deserves a warning.
std::string summarise(const CaseResult& result, const io::ExportNotes& notes);

} // namespace daub::app
