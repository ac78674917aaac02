#include "engine/io/arrays/memory_array.h"

#include "engine/io/images/npy.h"

namespace daub::io {

MemoryArray::MemoryArray(ArrayChunk whole, std::shared_ptr<const void> owner, bool isColour)
    : mWhole(std::move(whole)), mOwner(std::move(owner)) {
    mWhole.start = Indices(mWhole.shape.size());
    mDescription = {.shapes = {mWhole.shape},
                    .axes = std::string(mWhole.shape.size(), 'Q'),
                    .fullScale = mWhole.scale.one,
                    .isColour = isColour,
                    .mayHaveAlpha = isColour};
}

std::unique_ptr<StoredArray> npyInMemory(const std::shared_ptr<const Bytes>& file, bool isColour) {
    const auto [array, isSwapped, length] = decodeNpyHeader(*file);
    const Indices shape(array.shape.begin(), array.shape.end());
    if (isSwapped || array.fortranOrder) {
        throw Error("an array within a project must be little-endian and in C order");
    }
    if (elementsIn(shape) * (array.type.bits / 8) > file->size() - length) {
        throw Error("the file ends too early for its shape");
    }
    return std::make_unique<MemoryArray>(
        ArrayChunk{file->data() + length, array.type, array.scale, {}, shape}, file, isColour);
}

} // namespace daub::io
