#include "engine/io/files/temporary_file.h"

#include "engine/io/files/text.h"

#include <chrono>
#include <mutex>
#include <random>
#include <set>

namespace daub::io {
namespace {

constexpr std::string_view temporaryPrefix = ".daub-";
constexpr std::string_view temporarySuffix = ".part";

bool isTemporaryName(std::string_view name) {
    if (!name.starts_with(temporaryPrefix) || !name.ends_with(temporarySuffix)) {
        return false;
    }
    name.remove_prefix(temporaryPrefix.size());
    name.remove_suffix(temporarySuffix.size());
    return parseNumber<std::random_device::result_type>(name).has_value();
}

/// Age tells them from another program's save in progress even where locks fail, as on some network drives.
/// Failures are ignored, since they must not stop a save.
void deleteLeftovers(const std::filesystem::path& folder) {
    const auto yesterday = std::filesystem::file_time_type::clock::now() - std::chrono::days(1);
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry(folder, unreadable); entry != end(entry);
         entry.increment(unreadable)) {
        std::error_code problem;
        if (isTemporaryName(entry->path().filename().native()) &&
            is_regular_file(entry->symlink_status(problem)) && entry->last_write_time(problem) < yesterday &&
            !problem) {
            std::filesystem::remove(entry->path(), problem);
        }
    }
}

/// Listing a folder for each of a batch's files would take quadratic time.
bool isFirstVisitTo(const std::filesystem::path& folder) {
    static std::mutex mutex;
    static std::set<std::filesystem::path> visited;
    const std::scoped_lock lock(mutex);
    return visited.insert(folder).second;
}

} // namespace

std::filesystem::path temporaryFileIn(const std::filesystem::path& folder) {
    if (isFirstVisitTo(folder)) {
        deleteLeftovers(folder.empty() ? "." : folder);
    }
    return folder / std::string(temporaryPrefix)
                        .append(std::to_string(std::random_device{}()))
                        .append(temporarySuffix);
}

} // namespace daub::io
