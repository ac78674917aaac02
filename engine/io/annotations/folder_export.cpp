#include "engine/io/annotations/folder_export.h"

#include "engine/io/annotations/folder_contents.h"
#include "engine/io/annotations/part_file.h"
#include "engine/io/files/content_hash.h"
#include "engine/io/files/descriptor.h"
#include "engine/io/files/outputs.h"
#include "engine/io/files/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <numeric>
#include <set>

namespace daub::io {
namespace {

/// Waits until no other process holds the file. The kernel lets go of it if this one is killed.
class ExclusiveLock {
public:
    explicit ExclusiveLock(const std::filesystem::path& path) : mFile(path, O_RDWR | O_CREAT) {
        while (!mFile.isOpen() || flock(mFile.get(), LOCK_EX) != 0) {
            if (const int cause = errno; !mFile.isOpen() || cause != EINTR) {
                throw Error("cannot lock " + path.string() + ": " + std::generic_category().message(cause));
            }
        }
    }

private:
    Descriptor mFile;
};

/// Of a file, or of all the files in a folder.
std::string hashOfOutput(const std::filesystem::path& path) {
    if (!isFolder(path)) {
        return hashOfFile(path);
    }
    std::set<std::string> entries;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path, unreadable)) {
        entries.insert(entry.path().lexically_relative(path).string() + '/' + hashOfFile(entry.path()));
    }
    return contentHash(bytesOf(std::accumulate(entries.begin(), entries.end(), std::string())));
}

} // namespace

struct FolderExport::State {
    exports::ExportFolder folder;
    exports::EarlierResults earlier;
    ExportOptions options;
    InputFiles inputs;
    bool hasResults = false;

    std::filesystem::path lockFile() const { return folder.partsFolder() / "lock"; }

    /// An image that this run has failed on, or not reached, may have been written with other classes.
    void renumberClasses(exports::Collection& collection) const {
        const std::vector<LabelId> classes = exports::classOrder(collection.options);
        for (exports::Part& part : collection.parts) {
            const std::filesystem::path file = folder.pathOf(folder.writer.imageFiles.front(), part.stem);
            if (const std::optional<Bytes> renumbered = folder.writer.renumber(file, part, classes)) {
                part.options.firstClasses = classes;
                part.provenance.recipe.clear();
                exports::Outputs outputs(inputs);
                outputs.add(file, [&] { return *renumbered; });
                outputs.add(folder.partPath(part.stem), [&] { return exports::encodePart(part); });
                outputs.commit();
            }
        }
    }
};

std::vector<LabelInfo> labelsLeftIn(const std::filesystem::path& folder, const ExportFormat& format,
                                    const FolderJob& job) {
    return exports::EarlierResults({folder, exports::writerOf(format)}, job, false).labels();
}

FolderExport::FolderExport(std::filesystem::path folder, const ExportFormat& format, ExportOptions options,
                           InputFiles inputs, const FolderJob& job) {
    const exports::ExportFolder place{std::move(folder), exports::writerOf(format)};
    const exports::Writer& writer = place.writer;
    for (const exports::CollectionFile& file : writer.collectionFiles) {
        inputs.requireNoneIs(place.path / file.name);
    }
    if (options.withImages && writer.picture) {
        inputs.requireNoneIs(place.path / writer.picture->subfolder);
    }
    exports::EarlierResults earlier(place, job, options.withImages);
    options = earlier.reconciled(std::move(options));
    if (writer.checkLabels != nullptr) {
        writer.checkLabels(options);
    }
    exports::createFolder(place.path);
    exports::createFolder(place.partsFolder());
    mState = std::make_unique<State>(State{place, std::move(earlier), std::move(options), std::move(inputs)});
}

FolderExport::~FolderExport() = default;

std::filesystem::path FolderExport::fileFor(const std::string& stem) const {
    const exports::ExportFolder& folder = mState->folder;
    return folder.writer.imageFiles.empty() ? commonFiles().front()
                                            : folder.pathOf(folder.writer.imageFiles.front(), stem);
}

std::vector<std::filesystem::path> FolderExport::commonFiles() const {
    std::vector<std::filesystem::path> files;
    for (const exports::CollectionFile& file : mState->folder.writer.collectionFiles) {
        files.push_back(mState->folder.path / file.name);
    }
    return files;
}

bool FolderExport::resume(const std::string& stem, const Provenance& provenance) {
    State& state = *mState;
    const std::optional<exports::Part> part = exports::partIfSound(state.folder.partPath(stem));
    const auto hashOf = [&](const exports::PerImageFile& file) {
        return hashOfOutput(state.folder.pathOf(file, stem));
    };
    const bool same = part && !provenance.recipe.empty() && part->provenance == provenance &&
                      part->options == state.options &&
                      std::ranges::equal(part->fileHashes,
                                         state.folder.filesOfImage(state.options.withImages), {}, {}, hashOf);
    state.hasResults = state.hasResults || same;
    return same;
}

ExportNotes FolderExport::add(const ExportItem& item) {
    State& state = *mState;
    const exports::ExportFolder& folder = state.folder;
    if (item.stem.empty() || item.stem.find('/') != std::string::npos) {
        throw Error(excerpt(item.stem) + " cannot name a file");
    }
    exports::Subject subject(item, state.options, fileFor(item.stem), folder.writer.format);
    if (state.options.withImages && item.volume) {
        throw Error("a volume or a slide cannot be copied as a picture");
    }
    if (state.options.withImages && folder.writer.picture) {
        subject.picture = folder.pathOf(*folder.writer.picture, item.stem);
    }
    exports::Part part = withContext("cannot write " + subject.file.string(),
                                     [&] { return exports::partOf(subject, folder.writer); });
    part.number = state.earlier.numberFor(item.stem, item.number);
    exports::Outputs outputs(state.inputs, item.source);
    for (const exports::PerImageFile& file : folder.filesOfImage(state.options.withImages)) {
        exports::createFolder(folder.path / file.subfolder);
        if (file.encode == nullptr) {
            exports::writeStreamed(subject, folder.writer, state.inputs);
            part.fileHashes.push_back(hashOfOutput(subject.file));
            continue;
        }
        outputs.add(folder.pathOf(file, item.stem), [&] {
            Bytes contents = file.encode(subject);
            part.fileHashes.push_back(contentHash(contents));
            return contents;
        });
    }
    outputs.add(folder.partPath(item.stem), [&] { return exports::encodePart(part); });

    std::optional<ExclusiveLock> notWhileRenumbering;
    if (folder.writer.renumber != nullptr) {
        notWhileRenumbering.emplace(state.lockFile());
    }
    // The part comes last and vouches for the rest, so an old one must not outlive their files.
    if (!folder.writer.imageFiles.empty()) {
        unlink(folder.partPath(item.stem).c_str());
    }
    for (const std::filesystem::path& displaced : state.earlier.displacedBy(item.stem)) {
        unlink(displaced.c_str());
    }
    outputs.commit();
    state.hasResults = true;
    return subject.notes;
}

void FolderExport::withdraw(const std::string& stem) {
    const exports::ExportFolder& folder = mState->folder;
    const std::optional<exports::Part> part = exports::partIfSound(folder.partPath(stem));
    if (!part) {
        return;
    }
    unlink(folder.partPath(stem).c_str());
    for (const exports::PerImageFile& kind : folder.filesOfImage(part->options.withImages)) {
        if (const std::filesystem::path file = folder.pathOf(kind, stem);
            std::ranges::count(part->fileHashes, hashOfOutput(file)) > 0) {
            mState->inputs.requireNoneWithin(file);
            std::error_code ignored;
            remove_all(file, ignored);
        }
    }
    mState->hasResults = true;
}

ExportNotes FolderExport::finish() {
    const State& state = *mState;
    const exports::Writer& writer = state.folder.writer;
    if (writer.collectionFiles.empty() || !state.hasResults) {
        return {};
    }
    // Whoever writes last has then also read last, and so has seen every part.
    const ExclusiveLock lock(state.lockFile());
    std::vector<exports::Part> parts;
    ExportNotes notes;
    for (const std::filesystem::path& path : state.folder.partPaths()) {
        if (exports::Part part = parseFile(path, exports::decodePart);
            exports::hasOutdatedIds(part, state.options)) {
            notes.push_back("the earlier result of " + part.stem + " is left out of " +
                            std::string(writer.collectionFiles.front().name) +
                            ", as its labels now have other ids");
        } else {
            parts.push_back(std::move(part));
        }
    }
    exports::Collection collection(state.options, std::move(parts));
    exports::Outputs outputs(state.inputs);
    for (const exports::CollectionFile& file : writer.collectionFiles) {
        const std::filesystem::path path = state.folder.path / file.name;
        exports::createFolder(path.parent_path());
        outputs.add(path, [&] { return file.encode(collection); });
    }
    exports::createFolder(state.folder.path / writer.neededFolder);
    if (writer.renumber != nullptr) {
        state.renumberClasses(collection);
    }
    outputs.commit();
    return notes;
}

} // namespace daub::io
