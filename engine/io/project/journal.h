// Unsaved work, written as it is done so that a crash loses none of it.
#pragma once

#include "engine/io/project/project.h"

namespace daub::io {

/// A file that is locked for as long as this object lives, and stays behind unless it is discarded.
/// Each change is with the operating system when its call returns, and reaches the disk soon after,
/// without making the caller wait. After an Error, as on a full disk, `restart` may mend it.
class Journal {
public:
    /// Creates the folder if need be. `savedAs` is the project's file, or empty if it has none.
    Journal(const std::filesystem::path& folder, const Project& project,
            const std::filesystem::path& savedAs);
    ~Journal();

    /// Begins again from this state, in one step, as one that holds no unsaved work unless `unsaved`.
    /// `fileHash` is that of `savedAs` as it was read or written.
    void restart(const Project& project, const std::filesystem::path& savedAs, bool unsaved = false,
                 const std::string& fileHash = {});
    /// Records the tiles that differ, which is quick at any image size.
    void recordStrokes(std::size_t image, const LabelStore& before, const LabelStore& after);
    /// Records everything but the strokes, for the same list of images.
    void recordSettings(const Project& project);
    /// Deletes the file: the work is saved, or not wanted. Nothing is recorded until the next `restart`.
    void discard();

private:
    struct State;
    std::unique_ptr<State> mState;
};

struct Recovery {
    Project project;
    std::filesystem::path savedAs;
    bool unsaved = false;      ///< Whether it holds anything that `savedAs` may lack.
    std::string fileHash = {}; ///< Of `savedAs` as the work knew it; empty if that was not recorded.
};

/// Replays up to the first record that is cut short or damaged. Throws Error if not even the start is whole.
Recovery decodeJournal(ByteView file);

/// The journals in a folder that no running program holds, newest first.
std::vector<std::filesystem::path> abandonedJournals(const std::filesystem::path& folder);

} // namespace daub::io
