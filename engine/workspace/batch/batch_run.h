#pragma once

#include "engine/workspace/batch/pairing.h"
#include "engine/workspace/batch/report.h"
#include "engine/workspace/project_export.h"

namespace daub {

struct BatchRequest {
    std::filesystem::path images;
    OptionalPath scribbles;
    std::filesystem::path folder;
    OptionalPath report;
    std::optional<int> page;
    Shard shard;
    bool resume = false;
};

/// Segments a folder of images into a folder of results. One that fails does not stop the rest.
class BatchRun {
public:
    /// Completes the labels and the background that the files give.
    using OptionsFor = std::function<io::ExportOptions(const std::vector<LabelInfo>&, LabelId background)>;
    using Listener = std::function<void(const std::filesystem::path& image, ExportOutcome::Kind,
                                        const std::string& message)>;

    /// Throws Error for all that can be refused before an image is solved. The arguments must outlive it.
    BatchRun(const BatchRequest& request, const Pairing& pairing, const CaseRecipe& recipe,
             const io::ExportFormat& format, const OptionsFor& optionsFor);

    /// In this shard.
    std::size_t count() const { return mCases.size(); }
    /// Returns notes on the folder as a whole.
    io::ExportNotes run(const Listener& listener);

private:
    struct Case {
        CaseFiles files;
        int number;          ///< Among the images of all shards, from 1.
        int page;            ///< As the job has it.
        std::string problem; ///< Why it cannot be run, if pairing its files already shows that.
    };

    io::Provenance provenanceOf(const Case& next) const;
    void solveAll(Report& report, const Listener& listener);

    const BatchRequest& mRequest;
    const CaseRecipe& mRecipe;
    const io::ExportFormat& mFormat;
    std::unique_ptr<Workspace> mWorkspace = mRecipe.makeWorkspace();
    std::string mFingerprint = mRecipe.fingerprint();
    std::vector<LabelInfo> mLabels;
    LabelId mBackground = unpainted;
    std::optional<io::FolderExport> mTarget;
    std::vector<Case> mCases;
};

} // namespace daub
