// Where one format's files lie in a folder, and what earlier runs have left there.
#pragma once

#include "engine/io/annotations/folder_export.h"
#include "engine/io/annotations/writer.h"

#include <map>

namespace daub::io::exports {

struct ExportFolder {
    std::filesystem::path path;
    const Writer& writer;

    std::filesystem::path partsFolder() const { return path / ".daub-parts" / writer.format.key; }
    std::filesystem::path partPath(const std::string& stem) const;
    std::filesystem::path pathOf(const PerImageFile& file, const std::string& stem) const;
    /// Each image's, with the picture last if it is asked for.
    std::vector<PerImageFile> filesOfImage(bool withImages) const;
    /// Of the images whose label files are there.
    std::vector<std::filesystem::path> partPaths() const;
};

/// Whether the name or own colour of one of its labels is now another id's.
bool hasOutdatedIds(const Part& part, const ExportOptions& now);

/// The results that a folder holds before a job begins, in any format.
class EarlierResults {
public:
    EarlierResults(const ExportFolder& folder, const FolderJob& job, bool withImages);

    /// Of those that will stay in the format's files.
    std::vector<LabelInfo> labels() const;
    /// An image's place in the common files: after those that stay, unless it has one among them.
    int numberFor(const std::string& stem, int numberInJob) const;
    /// The job's options with their labels and classes. Throws Error if the job would destroy any result
    /// that it may not replace, or make a common file untrue.
    ExportOptions reconciled(ExportOptions options) const;
    /// The parts in other formats or under other stems that this image's will replace.
    std::vector<std::filesystem::path> displacedBy(const std::string& stem) const;

private:
    void noteOwn(const Part& part, const FolderJob::Entry& image);
    void noteOther(const ExportFolder& other, const Part& part, bool inJob, bool withImages);
    void refuse(const std::string& objection);

    ExportFolder mFolder;
    FolderJob::Replacing mReplacing;
    std::vector<ExportOptions> mStaying; ///< Each differs from the others.
    int mHighestNumber = 0;
    std::map<std::string, int> mOwnNumbers;
    std::multimap<std::string, std::filesystem::path> mDisplaced;
    std::string mObjection;
};

} // namespace daub::io::exports
