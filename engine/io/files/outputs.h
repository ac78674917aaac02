#pragma once

#include "engine/io/files/file.h"

#include <deque>

namespace daub::io::exports {

inline void createFolder(const std::filesystem::path& folder) {
    std::error_code problem;
    std::filesystem::create_directories(folder, problem);
    if (problem) {
        throw Error("cannot create " + folder.string() + ": " + problem.message());
    }
}

/// Files that replace their destinations only once all of them are written.
class Outputs {
public:
    /// `source` is protected even if it is not one of the inputs.
    explicit Outputs(const InputFiles& inputs, std::filesystem::path source = {})
        : mInputs(inputs), mSource(std::move(source)) {}

    template <typename Encode>
    void add(const std::filesystem::path& path, Encode encode) {
        mInputs.requireNoneIs(path);
        requireDifferentFiles(path, mSource);
        mFiles.emplace_back(path, withContext("cannot write " + path.string(), encode));
    }

    /// In the order in which they were added.
    void commit() {
        for (PendingFile& file : mFiles) {
            file.commit();
        }
    }

private:
    const InputFiles& mInputs;
    std::filesystem::path mSource;
    std::deque<PendingFile> mFiles;
};

} // namespace daub::io::exports
