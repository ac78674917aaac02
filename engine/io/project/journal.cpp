#include "engine/io/project/journal.h"

#include "engine/io/files/descriptor.h"
#include "engine/io/files/temporary_file.h"
#include "engine/io/project/background_sync.h"
#include "engine/io/project/journal_records.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <utility>

namespace daub::io {
namespace {

constexpr const char* journalExtension = ".journal";

/// The file is locked before it has its name, so that nobody can take it for abandoned.
std::shared_ptr<const Descriptor> replaceWithLockedFile(const std::filesystem::path& path,
                                                        ByteView contents) {
    const std::filesystem::path staged = temporaryFileIn(path.parent_path());
    PendingFile(staged, contents).commit();
    auto file = std::make_shared<const Descriptor>(staged, O_WRONLY);
    if (!file->isOpen() || flock(file->get(), LOCK_EX | LOCK_NB) != 0 ||
        std::rename(staged.c_str(), path.c_str()) != 0) {
        const int cause = errno;
        unlink(staged.c_str());
        throw cannotWrite(path, cause);
    }
    syncFolder(path.parent_path());
    return file;
}

bool isAbandoned(const std::filesystem::path& path) {
    const Descriptor file(path, O_RDONLY | O_NONBLOCK);
    // If the name has passed to another file since it was opened, its owner has just restarted.
    struct stat opened {};
    struct stat named {};
    return file.isOpen() && flock(file.get(), LOCK_SH | LOCK_NB) == 0 && fstat(file.get(), &opened) == 0 &&
           S_ISREG(opened.st_mode) && stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

} // namespace

struct Journal::State {
    std::filesystem::path path;
    std::shared_ptr<const Descriptor> file; ///< Null once discarded.
    std::size_t end = 0;                    ///< Of the last whole record.
    Project settings;                       ///< As recorded.
    /// The strokes as recorded, of images whose last change could not be. The next record makes up for it.
    std::map<std::size_t, LabelStore> behind;
    BackgroundSync sync;

    void append(ByteView records) {
        if (!file || records.empty()) {
            return;
        }
        if (const int failure = sync.takeFailure(); failure != 0) {
            throw cannotWrite(path, failure);
        }
        for (std::size_t done = 0; done < records.size();) {
            const ssize_t count =
                pwrite(file->get(), &records[done], records.size() - done, static_cast<off_t>(end + done));
            if (count >= 0) {
                done += count;
            } else if (const int cause = errno; cause != EINTR) {
                // Should this fail too, the next record is written over the torn one.
                std::ignore = ftruncate(file->get(), static_cast<off_t>(end));
                throw cannotWrite(path, cause);
            }
        }
        end += records.size();
        sync.request(file);
    }
};

Journal::Journal(const std::filesystem::path& folder, const Project& project,
                 const std::filesystem::path& savedAs)
    : mState(std::make_unique<State>()) {
    std::random_device random;
    mState->path =
        folder / (std::to_string(std::uniform_int_distribution<std::uint64_t>()(random)) + journalExtension);
    restart(project, savedAs);
}

Journal::~Journal() = default;

void Journal::restart(const Project& project, const std::filesystem::path& savedAs, bool unsaved,
                      const std::string& fileHash) {
    const std::filesystem::path folder = mState->path.parent_path();
    if (std::error_code problem; !create_directories(folder, problem) && problem) {
        throw cannotWrite(folder, problem.value());
    }
    const Bytes start =
        journalStart(project, savedAs.empty() ? savedAs : absolute(savedAs), unsaved, fileHash);
    mState->file = replaceWithLockedFile(mState->path, start);
    mState->end = start.size();
    mState->settings = project;
    mState->behind.clear();
    mState->sync.takeFailure();
}

void Journal::recordStrokes(std::size_t image, const LabelStore& before, const LabelStore& after) {
    if (image >= mState->settings.images.size()) {
        throw Error("the journal has no image " + std::to_string(image));
    }
    const auto recorded = mState->behind.try_emplace(image, before).first;
    mState->append(strokesRecord(image, recorded->second, after));
    mState->behind.erase(recorded);
}

void Journal::recordSettings(const Project& project) {
    if (project.images.size() != mState->settings.images.size()) {
        throw Error("the journal was started with another list of images");
    }
    mState->append(settingsRecords(mState->settings, project));
    mState->settings = project;
}

void Journal::discard() {
    unlink(mState->path.c_str());
    mState->file.reset();
}

std::vector<std::filesystem::path> abandonedJournals(const std::filesystem::path& folder) {
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> found;
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(folder, problem); entry != end(entry);
         entry.increment(problem)) {
        if (entry->path().extension() == journalExtension && isAbandoned(entry->path())) {
            found.emplace_back(entry->last_write_time(problem), entry->path());
        }
    }
    std::ranges::sort(found, std::greater());
    std::vector<std::filesystem::path> paths(found.size());
    std::ranges::transform(found, paths.begin(), [](const auto& journal) { return journal.second; });
    return paths;
}

} // namespace daub::io
