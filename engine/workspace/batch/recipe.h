#pragma once

#include "engine/filters/hmax/hmax.h"
#include "engine/workspace/batch/model_project.h"
#include "engine/workspace/workspace.h"

namespace daub {

using OptionalPath = std::optional<std::filesystem::path>;

/// HMAX's filter files.
struct BankFiles {
    OptionalPath gabors;
    OptionalPath prototypes;

    void readInto(HmaxSettings& settings) const;
    void addFilesTo(io::InputFiles& inputs) const;
};

/// The filters' part in a segmentation that parameters cannot hold.
struct FilterChoices {
    BankFiles banks;
    std::optional<LabelId> imprintLabel; ///< HMAX's prototypes come from its strokes.
    std::optional<LabelId> lineLabel;    ///< Steger's lines become its strokes.
};

/// What the user has said about volumes and slides.
struct VolumeChoices {
    std::string axes;
    std::optional<Spacing> spacing;
    std::optional<int> tile; ///< As in VolumeInputs. With it, any picture is taken for a slide.
};

/// How every case of a run is solved.
struct CaseRecipe {
    /// The model's and the filters' files.
    io::InputFiles inputs() const;
    /// The model's labels, with the one that the filters paint.
    std::vector<LabelInfo> labels() const;
    LabelId background() const { return model ? model->project().background : unpainted; }
    /// Differs for recipes that may give other labels.
    std::string fingerprint() const;

    /// One with the model's images, if there are any, from which it has learnt. Throws Error if that fails.
    std::unique_ptr<Workspace> makeWorkspace() const;

    FilterChoices filters;
    Parameters parameters;
    BackendChoice backends;
    std::optional<ModelProject> model;
    std::optional<Calibration> pixelSize = {}; ///< In place of each image's own.
    VolumeChoices volumes = {};
};

} // namespace daub
