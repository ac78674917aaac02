// The JSON that --report writes; docs/command-line.md lists its fields.
#pragma once

#include "engine/io/files/file.h"
#include "engine/workspace/batch/case_result.h"
#include "engine/workspace/evaluation/corrections.h"

#include <nlohmann/json_fwd.hpp>

namespace daub {

/// Throws Error if writing `report` would replace an input or `output`, which is a `kind`.
void requireSeparateReport(const std::filesystem::path& report, const std::filesystem::path& output,
                           const io::InputFiles& inputs, const std::string& kind = "label map");

class Report {
public:
    explicit Report(const CaseRecipe& recipe);
    ~Report();

    void add(const CaseFiles& files, const CaseResult& result);
    void addFailure(const CaseFiles& files, const std::string& problem);
    void addSkipped(const CaseFiles& files);

    /// Adds to the case that was added last.
    void addScores(const std::filesystem::path& truth, const Evaluation& evaluation);
    /// What `daub evaluate` was asked to do, and the means over its cases.
    void addOverall(const nlohmann::ordered_json& settings, const Overall& overall);

    /// With the fields of the one case at the top level.
    io::Bytes ofSingleCase() const;
    /// With a list of cases.
    io::Bytes ofBatch() const;

private:
    std::unique_ptr<nlohmann::ordered_json> mJson;
};

} // namespace daub
