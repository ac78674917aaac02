#pragma once

#include "engine/io/annotations/export.h"

namespace daub::io {

/// All the images of a run, in every shard.
struct FolderJob {
    struct Entry {
        std::string stem;
        std::filesystem::path source = {}; ///< Empty if the image is in no file of its own.
        int page = 0;
    };
    /// Which files of earlier runs it may write over.
    enum class Replacing {
        OwnResults,   ///< Those of the same images in the same format.
        OtherFormats, ///< Also those of the same images in formats that use the same names.
        AnyFile       ///< Also other images' results, and common files whose parts are gone.
    };

    std::vector<Entry> images = {};
    Replacing replacing = Replacing::OwnResults;
};

/// The labels of the results in a folder that the job will leave there, which its own must agree with.
std::vector<LabelInfo> labelsLeftIn(const std::filesystem::path& folder, const ExportFormat& format,
                                    const FolderJob& job);

/// Fills a folder, an image at a time. Several processes may fill one folder with different images, and what
/// earlier runs wrote for other images stays whole and true.
class FolderExport {
public:
    /// Creates the folder. Throws Error, before it writes anything, if the labels do not suit the format or
    /// the job does not go with what is there.
    FolderExport(std::filesystem::path folder, const ExportFormat& format, ExportOptions options,
                 InputFiles inputs, const FolderJob& job = {});
    ~FolderExport();

    /// The main file that an image gets, or else the one that it is part of.
    std::filesystem::path fileFor(const std::string& stem) const;
    /// Those that `finish` writes.
    std::vector<std::filesystem::path> commonFiles() const;
    /// Takes over an earlier run's result, if it has this provenance and these options, and its files are as
    /// they were written.
    bool resume(const std::string& stem, const Provenance& provenance);
    /// Throws Error, after which other images can still be added.
    ExportNotes add(const ExportItem& item);
    /// Deletes what an earlier run wrote for an image that is now left out, unless it has been changed since.
    void withdraw(const std::string& stem);
    /// Writes the files that describe the whole folder, from every image that any run has added. If this run
    /// has none, they stay as they are. The notes name results that they must leave out.
    ExportNotes finish();

private:
    struct State;
    std::unique_ptr<State> mState;
};

} // namespace daub::io
