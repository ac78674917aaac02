#pragma once

#include "engine/io/arrays/stored_array.h"
#include "engine/io/files/opened_file.h"

namespace daub::io {

/// An array whose samples follow a header, one after the other.
class RawArray : public StoredArray {
public:
    struct Storage {
        std::uint64_t offset = 0;
        SampleType type = {};
        SampleScale scale = {};
        bool isSwapped = false;
        bool isReversed = false; ///< Whether the first axis is the fastest.
        Bytes unpacked = {};     ///< Unless empty, it stands for the file.
    };

    /// Throws Error if the file is too short for the shape.
    RawArray(const std::filesystem::path& path, ArrayDescription description, Storage storage);

    void read(int level, const ArrayWindow& window) override;

private:
    OpenedFile mFile;
    Storage mStorage;
};

} // namespace daub::io
