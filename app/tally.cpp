#include "app/tally.h"

#include "app/console.h"
#include "engine/error.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace daub::app {

void Tally::announce(const std::filesystem::path& image, const std::string& message) const {
    say("[" + std::to_string(mWritten + mSkipped + mFailures.size()) + "/" + std::to_string(mTotal) + "] " +
        image.filename().string() + ": " + message);
}

void Tally::written(const std::filesystem::path& image, const std::string& summary) {
    ++mWritten;
    announce(image, summary);
}

void Tally::skipped(const std::filesystem::path& image, const std::string& reason) {
    ++mSkipped;
    announce(image, "skipped: " + reason);
}

void Tally::failed(const std::filesystem::path& image, const std::string& cause) {
    mFailures.emplace_back(image, cause);
    announce(image, "failed: " + cause);
}

void Tally::conclude() const {
    nlohmann::ordered_json summary{{"images", mTotal},
                                   {"written", mWritten},
                                   {"skipped", mSkipped},
                                   {"failed", nlohmann::ordered_json::array()}};
    for (const auto& [image, cause] : mFailures) {
        summary["failed"].push_back({{"image", image.string()}, {"error", cause}});
    }
    std::cout << summary.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n' << std::flush;
    requireNoFailure();
}

void Tally::requireNoFailure() const {
    if (!mFailures.empty()) {
        throw Error(std::to_string(mFailures.size()) + " of " + std::to_string(mTotal) + " images failed");
    }
}

} // namespace daub::app
