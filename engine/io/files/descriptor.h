// The system's own file calls, for what the standard library cannot do: syncing and locking.
#pragma once

#include "engine/base/error.h"

#include <filesystem>

namespace daub::io {

/// Owns an open file, which programs that this one starts do not inherit.
class Descriptor {
public:
    /// With the flags of open(2). If it fails, `isOpen` is false and errno says why.
    Descriptor(const std::filesystem::path& path, int flags);
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    bool isOpen() const { return mNumber >= 0; }
    int get() const { return mNumber; }

private:
    int mNumber;
};

/// Makes a change of names in the folder outlast a power cut, if its file system can.
void syncFolder(const std::filesystem::path& folder);

Error cannotWrite(const std::filesystem::path& path, int errorNumber);

} // namespace daub::io
