#include "app/cli/tally.h"

#include "app/cli/console.h"
#include "engine/io/files/json_field.h"
#include "engine/io/files/text.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace daub::app {

void Tally::add(const std::filesystem::path& image, ExportOutcome::Kind kind, const std::string& message) {
    using enum ExportOutcome::Kind;
    if (kind == Failed) {
        mFailures.emplace_back(image, message);
    } else {
        ++(kind == Written ? mWritten : mSkipped);
    }
    say("[" + std::to_string(mWritten + mSkipped + mFailures.size()) + "/" + std::to_string(mTotal) + "] " +
        image.filename().string() +
        (kind == Failed    ? ": failed: "
         : kind == Skipped ? ": skipped: "
                           : ": ") +
        message);
}

void Tally::conclude() const {
    nlohmann::ordered_json summary{{"images", mTotal},
                                   {"written", mWritten},
                                   {"skipped", mSkipped},
                                   {"failed", nlohmann::ordered_json::array()}};
    for (const auto& [image, cause] : mFailures) {
        summary["failed"].push_back({{"image", image.string()}, {"error", cause}});
    }
    std::cout << io::asText(io::jsonBytes(summary)) << std::flush;
    requireNoFailure();
}

void Tally::requireNoFailure() const {
    if (!mFailures.empty()) {
        throw Error(std::to_string(mFailures.size()) + " of " + std::to_string(mTotal) + " images failed");
    }
}

} // namespace daub::app
