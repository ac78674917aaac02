#pragma once

#include "engine/io/arrays/array_chunk.h"

namespace daub::io {

/// An array in memory, with any strides and no names for its axes.
class MemoryArray : public StoredArray {
public:
    /// `owner` keeps the chunk's bytes alive.
    MemoryArray(ArrayChunk whole, std::shared_ptr<const void> owner, bool isColour);

    void read(int /*level*/, const ArrayWindow& window) override { copyChunk(mWhole, window); }

private:
    ArrayChunk mWhole;
    std::shared_ptr<const void> mOwner;
};

/// Throws Error unless the bytes are a whole .npy file in this machine's byte order.
std::unique_ptr<StoredArray> npyInMemory(const std::shared_ptr<const Bytes>& file, bool isColour);

} // namespace daub::io
