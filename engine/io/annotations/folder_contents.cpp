#include "engine/io/annotations/folder_contents.h"

#include "engine/io/annotations/part_file.h"
#include "engine/io/files/content_hash.h"
#include "engine/io/files/text.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

constexpr std::string_view partExtension = ".entry";

const CollectionFile* fileNamedLike(const CollectionFile& file, const Writer& writer) {
    const auto found = std::ranges::find(writer.collectionFiles, file.name, &CollectionFile::name);
    return found == writer.collectionFiles.end() ? nullptr : &*found;
}

/// A label that had no name may be given one.
std::string clashBetween(const ExportOptions& earlier, const ExportOptions& now) {
    if (earlier.background != now.background) {
        return earlier.background == unpainted
                   ? "no background"
                   : "label " + std::to_string(earlier.background) + " as the background";
    }
    for (const LabelInfo& old : earlier.labels) {
        for (const LabelInfo& label : now.labels) {
            if ((old.id == label.id) != (old.name == label.name) && old.name != stockName(old.id)) {
                return excerpt(old.name) + " as label " + std::to_string(old.id);
            }
        }
    }
    return {};
}

} // namespace

std::filesystem::path ExportFolder::partPath(const std::string& stem) const {
    return partsFolder() / (stem + std::string(partExtension));
}

std::filesystem::path ExportFolder::pathOf(const PerImageFile& file, const std::string& stem) const {
    return path / file.subfolder /
           (stem + std::string(file.extension.empty() ? writer.format.extension : file.extension));
}

std::vector<PerImageFile> ExportFolder::filesOfImage(bool withImages) const {
    std::vector<PerImageFile> files = writer.imageFiles;
    if (withImages && writer.picture) {
        files.push_back(*writer.picture);
    }
    return files;
}

std::vector<std::filesystem::path> ExportFolder::partPaths() const {
    std::vector<std::filesystem::path> paths;
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(partsFolder(), problem), end; entry != end;
         entry.increment(problem)) {
        const auto isThere = [&](const PerImageFile& file) {
            const std::filesystem::path result = pathOf(file, entry->path().stem());
            return isRegularFile(result) || (writer.checkTarget != nullptr && isFolder(result));
        };
        if (entry->path().extension() == partExtension && std::ranges::all_of(writer.imageFiles, isThere)) {
            paths.push_back(entry->path());
        }
    }
    if (problem && problem != std::errc::no_such_file_or_directory && problem != std::errc::not_a_directory) {
        throw Error("cannot read " + partsFolder().string() + ": " + problem.message());
    }
    std::ranges::sort(paths);
    return paths;
}

bool hasOutdatedIds(const Part& part, const ExportOptions& now) {
    return std::ranges::any_of(part.options.labels, [&](const LabelInfo& old) {
        const auto tookItsPlace = [&](const LabelInfo& label) {
            return label.id != old.id &&
                   (old.name != stockName(old.id) ? label.name == old.name
                                                  : label.colour == old.colour && !isStockColour(old.colour));
        };
        return std::ranges::binary_search(part.ids, old.id) && std::ranges::count(now.labels, old) == 0 &&
               std::ranges::any_of(now.labels, tookItsPlace);
    });
}

EarlierResults::EarlierResults(const ExportFolder& folder, const FolderJob& job, bool withImages)
    : mFolder(folder), mReplacing(job.replacing) {
    for (const CollectionFile& file : folder.writer.collectionFiles) {
        const auto hasParts = [&](const ExportFormat& format) {
            std::error_code missing;
            const Writer& writer = writerOf(format);
            const std::filesystem::directory_iterator parts(ExportFolder{folder.path, writer}.partsFolder(),
                                                            missing);
            return fileNamedLike(file, writer) != nullptr &&
                   std::any_of(begin(parts), end(parts),
                               [](const auto& part) { return part.path().extension() == partExtension; });
        };
        if (mReplacing != FolderJob::Replacing::AnyFile && isRegularFile(folder.path / file.name) &&
            std::ranges::none_of(exportFormats(), hasParts)) {
            refuse("has a " + std::string(file.name) + " that cannot be added to without its .daub-parts");
        }
    }
    std::map<std::string_view, const FolderJob::Entry*> byStem;
    std::map<std::pair<std::filesystem::path, int>, std::string> stemsBySource;
    for (const FolderJob::Entry& image : job.images) {
        stemsBySource[{image.source, image.page}] = image.stem;
        byStem[image.stem] = &image;
    }
    for (const ExportFormat& format : exportFormats()) {
        const ExportFolder other{folder.path, writerOf(format)};
        for (const std::filesystem::path& path : other.partPaths()) {
            const std::optional<Part> part = partIfSound(path);
            if (!part) {
                continue;
            }
            const bool sameFormat = &other.writer == &folder.writer;
            const auto image = byStem.find(part->stem);
            const auto renamed = stemsBySource.find({part->source, part->provenance.page});
            if (sameFormat && image != byStem.end()) {
                noteOwn(*part, *image->second);
            } else if (sameFormat && !part->source.empty() && renamed != stemsBySource.end()) {
                mDisplaced.emplace(renamed->second, path);
            } else {
                noteOther(other, *part, image != byStem.end(), withImages);
            }
        }
    }
}

void EarlierResults::noteOwn(const Part& part, const FolderJob::Entry& image) {
    mOwnNumbers[part.stem] = part.number;
    if (mReplacing == FolderJob::Replacing::AnyFile || part.provenance.imageHash.empty()) {
        return;
    }
    const bool sameFile = part.source == image.source || isSameFile(part.source, image.source) ||
                          part.provenance.imageHash == hashOfFile(image.source);
    if (!sameFile || part.provenance.page != image.page) {
        refuse("has the result of " +
               (sameFile ? "page " + std::to_string(part.provenance.page + 1) + " of " : "") +
               part.source.string() + ", which that of " + image.source.string() + " would replace");
    }
}

void EarlierResults::noteOther(const ExportFolder& other, const Part& part, bool inJob, bool withImages) {
    const std::string format = " in the format " + std::string(other.writer.format.key);
    for (const PerImageFile& ours : inJob ? mFolder.filesOfImage(withImages) : std::vector<PerImageFile>()) {
        for (const PerImageFile& theirs : other.filesOfImage(part.options.withImages)) {
            const std::filesystem::path file = other.pathOf(theirs, part.stem);
            if (ours.encode != theirs.encode && mFolder.pathOf(ours, part.stem) == file) {
                mDisplaced.emplace(part.stem, other.partPath(part.stem));
                if (mReplacing == FolderJob::Replacing::OwnResults) {
                    refuse("has " + file.filename().string() + format + ", which would be replaced");
                }
                return;
            }
        }
    }
    bool related = &other.writer == &mFolder.writer;
    mHighestNumber = std::max(mHighestNumber, related ? part.number : 0);
    for (const CollectionFile& file : mFolder.writer.collectionFiles) {
        const CollectionFile* theirs = fileNamedLike(file, other.writer);
        related = related || theirs != nullptr;
        if (theirs != nullptr && theirs->encode != file.encode) {
            refuse("has results" + format + ", which need another " + std::string(file.name));
        }
    }
    if (related && std::ranges::count(mStaying, part.options) == 0) {
        mStaying.push_back(part.options);
    }
}

void EarlierResults::refuse(const std::string& objection) {
    mObjection = mObjection.empty() ? objection : mObjection;
}

std::vector<LabelInfo> EarlierResults::labels() const {
    std::vector<LabelInfo> all;
    for (const ExportOptions& earlier : mStaying) {
        all = withOffered(std::move(all), earlier.labels);
    }
    return all;
}

int EarlierResults::numberFor(const std::string& stem, int numberInJob) const {
    const auto own = mOwnNumbers.find(stem);
    return mHighestNumber > 0 && own != mOwnNumbers.end() ? own->second : mHighestNumber + numberInJob;
}

ExportOptions EarlierResults::reconciled(ExportOptions options) const {
    options.labels = withLabels(std::move(options.labels), {});
    std::string objection = mObjection;
    for (const ExportOptions& earlier :
         mFolder.writer.collectionFiles.empty() ? std::vector<ExportOptions>() : mStaying) {
        if (const std::string clash = clashBetween(earlier, options); objection.empty() && !clash.empty()) {
            objection = "has other images' results with " + clash;
        }
        options.labels = withMissing(std::move(options.labels), earlier.labels);
        if (std::vector<LabelId> classes = listedClasses(earlier);
            classes.size() > options.firstClasses.size()) {
            options.firstClasses = std::move(classes);
        }
    }
    if (!objection.empty()) {
        throw Error(mFolder.path.string() + ' ' + objection + "; choose another folder, or delete this one");
    }
    return options;
}

std::vector<std::filesystem::path> EarlierResults::displacedBy(const std::string& stem) const {
    std::vector<std::filesystem::path> parts;
    for (auto [entry, end] = mDisplaced.equal_range(stem); entry != end; ++entry) {
        parts.push_back(entry->second);
    }
    return parts;
}

} // namespace daub::io::exports
