#include "engine/workspace/batch/output_checks.h"

#include "engine/io/files/file.h"

namespace daub {

void requireSeparateReport(const std::filesystem::path& report, const std::filesystem::path& output,
                           const io::InputFiles& inputs, const std::string& kind) {
    inputs.requireNoneIs(report);
    if (weakly_canonical(absolute(report)) == weakly_canonical(absolute(output))) {
        throw Error("the report and the " + kind + " cannot both be " + report.string());
    }
}

void requireWritable(const std::filesystem::path& file) {
    const io::PendingFile trial(file, {});
}

} // namespace daub
