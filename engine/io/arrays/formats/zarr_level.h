#pragma once

#include "engine/io/arrays/stored_array.h"
#include "engine/io/files/compression.h"
#include "engine/io/files/json_field.h"

namespace daub::io {

/// One array of Zarr's version 2 or 3. Failures throw Error.
class ZarrLevel {
public:
    explicit ZarrLevel(std::filesystem::path folder);

    const Indices& shape() const { return mShape; }
    SampleType type() const { return mType; }
    void read(const ArrayWindow& window) const;

private:
    /// Several chunks in a file, with an index of where each lies.
    struct Sharding {
        Indices chunks; ///< Along each axis.
        bool isIndexFirst;
        bool hasChecksum;
    };

    void takeVersion2(const JsonField& json);
    void takeVersion3(const JsonField& json);
    void takeCodecs(const JsonField& json);
    /// Empty if it was never written.
    std::optional<Bytes> storedChunk(const Indices& chunk) const;
    Bytes decode(ByteView stored) const;

    std::filesystem::path mFolder;
    Indices mShape;
    Indices mChunk;
    SampleType mType;
    bool mIsSwapped = false;
    double mFill = 0;
    std::vector<int> mOrder; ///< Of a chunk's axes; empty for their own.
    std::string mPrefix;
    std::string mSeparator = ".";
    Compression mCompression = Compression::None;
    bool mHasChecksum = false;
    std::optional<Sharding> mSharding;
};

/// Empty if the folder has no such file.
std::optional<JsonField> zarrDocument(const std::filesystem::path& folder, const std::string& name);

} // namespace daub::io
