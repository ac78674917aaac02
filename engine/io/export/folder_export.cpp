#include "engine/io/descriptor.h"
#include "engine/io/export/export.h"
#include "engine/io/export/outputs.h"
#include "engine/io/export/part_file.h"
#include "engine/io/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace daub::io {
namespace exports {
namespace {

constexpr std::string_view partExtension = ".entry";

bool isWritten(const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::is_regular_file(file, missing);
}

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

} // namespace
} // namespace exports

struct FolderExport::State {
    std::filesystem::path folder;
    const exports::Writer& writer;
    ExportOptions options;
    InputFiles inputs;

    bool keepsParts() const { return !writer.collectionFiles.empty(); }
    std::filesystem::path partsFolder() const { return folder / ".daub-parts" / writer.format.key; }
    std::filesystem::path partPath(std::string stem) const {
        return partsFolder() / stem.append(exports::partExtension);
    }

    std::filesystem::path pathOf(const exports::ImageFile& file, std::string stem) const {
        return folder / file.subfolder /
               stem.append(file.extension.empty() ? writer.format.extension : file.extension);
    }

    std::optional<exports::ImageFile> picture() const {
        return options.withImages ? writer.picture : std::nullopt;
    }

    bool hasLabelFiles(const std::string& stem) const {
        return std::ranges::all_of(writer.imageFiles, [&](const exports::ImageFile& file) {
            return exports::isWritten(pathOf(file, stem));
        });
    }

    std::vector<exports::Part> readParts() const {
        std::vector<exports::Part> parts;
        std::error_code problem;
        for (std::filesystem::directory_iterator entry(partsFolder(), problem), end; entry != end;
             entry.increment(problem)) {
            if (entry->path().extension() == exports::partExtension && hasLabelFiles(entry->path().stem())) {
                parts.push_back(parseFile(entry->path(), exports::decodePart));
            }
        }
        std::erase_if(parts, [current = exports::fingerprintOf(options)](const exports::Part& part) {
            return part.settings != current;
        });
        if (problem) {
            throw Error("cannot read " + partsFolder().string() + ": " + problem.message());
        }
        return parts;
    }
};

FolderExport::FolderExport(std::filesystem::path folder, const ExportFormat& format, ExportOptions options,
                           InputFiles inputs)
    : mState(new State{std::move(folder), exports::writerOf(format), std::move(options), std::move(inputs)}) {
    const State& state = *mState;
    if (state.writer.checkLabels != nullptr) {
        state.writer.checkLabels(state.options);
    }
    for (const exports::CollectionFile& file : state.writer.collectionFiles) {
        state.inputs.requireNoneIs(state.folder / file.name);
    }
    if (const std::optional<exports::ImageFile> picture = state.picture()) {
        state.inputs.requireNoneIs(state.folder / picture->subfolder);
    }
    exports::createFolder(state.folder);
    if (state.keepsParts()) {
        exports::createFolder(state.partsFolder());
    }
}

FolderExport::~FolderExport() = default;

std::filesystem::path FolderExport::fileFor(const std::string& stem) const {
    const exports::Writer& writer = mState->writer;
    return writer.imageFiles.empty() ? mState->folder / writer.collectionFiles.front().name
                                     : mState->pathOf(writer.imageFiles.front(), stem);
}

std::vector<std::filesystem::path> FolderExport::commonFiles() const {
    std::vector<std::filesystem::path> files;
    for (const exports::CollectionFile& file : mState->writer.collectionFiles) {
        files.push_back(mState->folder / file.name);
    }
    return files;
}

bool FolderExport::has(const std::string& stem) const {
    const State& state = *mState;
    const std::optional<exports::ImageFile> picture = state.picture();
    if (!state.hasLabelFiles(stem) || (picture && !exports::isWritten(state.pathOf(*picture, stem)))) {
        return false;
    }
    try {
        return !state.keepsParts() || parseFile(state.partPath(stem), exports::decodePart).settings ==
                                          exports::fingerprintOf(state.options);
    } catch (const Error&) {
        return false;
    }
}

ExportNotes FolderExport::add(const ExportItem& item) {
    const State& state = *mState;
    if (item.stem.empty() || item.stem.find('/') != std::string::npos) {
        throw Error(excerpt(item.stem) + " cannot name a file");
    }
    exports::Subject subject(item, state.options, fileFor(item.stem));
    std::vector<exports::ImageFile> files = state.writer.imageFiles;
    if (const std::optional<exports::ImageFile> picture = state.picture()) {
        subject.picture = state.pathOf(*picture, item.stem);
        files.push_back(*picture);
    }
    exports::Outputs outputs(state.inputs, item.source);
    for (const exports::ImageFile& file : files) {
        exports::createFolder(state.folder / file.subfolder);
        outputs.add(state.pathOf(file, item.stem), [&] { return file.encode(subject); });
    }
    if (state.keepsParts()) {
        const exports::Part part = blaming("cannot write " + subject.file.string(),
                                           [&] { return exports::partOf(subject, state.writer); });
        outputs.add(state.partPath(item.stem), [&] { return exports::encodePart(part); });
        if (!files.empty()) {
            // The part comes last and vouches for the rest, so an old one must not outlive their files.
            unlink(state.partPath(item.stem).c_str());
        }
    }
    outputs.commit();
    return subject.notes;
}

void FolderExport::finish() {
    const State& state = *mState;
    if (!state.keepsParts()) {
        return;
    }
    // Whoever writes last has then also read last, and so has seen every part.
    const exports::ExclusiveLock lock(state.partsFolder() / "lock");
    const exports::Collection collection(state.options, state.readParts());
    exports::Outputs outputs(state.inputs);
    for (const exports::CollectionFile& file : state.writer.collectionFiles) {
        const std::filesystem::path path = state.folder / file.name;
        exports::createFolder(path.parent_path());
        outputs.add(path, [&] { return file.encode(collection); });
    }
    outputs.commit();
}

} // namespace daub::io
