#pragma once

#include "engine/workspace/project_export.h"

#include <filesystem>
#include <string>
#include <vector>

namespace daub::app {

/// Tells the person at the terminal of each image of a run, and scripts of the whole.
class Tally {
public:
    explicit Tally(std::size_t total) : mTotal(total) {}

    /// The message sums up what was written, or says why nothing was.
    void add(const std::filesystem::path& image, ExportOutcome::Kind kind, const std::string& message);

    /// Throws Error if any image failed.
    void requireNoFailure() const;
    /// Does that after printing the summary as one line of JSON on standard output.
    void conclude() const;

private:
    std::size_t mTotal;
    std::size_t mWritten = 0;
    std::size_t mSkipped = 0;
    std::vector<std::pair<std::filesystem::path, std::string>> mFailures;
};

} // namespace daub::app
