#include "engine/io/arrays/raw_array.h"

#include "engine/io/arrays/array_chunk.h"

#include <algorithm>
#include <numeric>

namespace daub::io {

RawArray::RawArray(const std::filesystem::path& path, ArrayDescription description, Storage storage)
    : mFile(path), mStorage(std::move(storage)) {
    mDescription = std::move(description);
    const std::uint64_t size = mStorage.unpacked.empty() ? mFile.size() : mStorage.unpacked.size();
    if (mStorage.offset > size ||
        elementsIn(mDescription.shapes.front()) * (mStorage.type.bits / 8) > size - mStorage.offset) {
        throw Error("the file ends too early for its shape");
    }
}

void RawArray::read(int /*level*/, const ArrayWindow& window) {
    const Indices& shape = mDescription.shapes.front();
    std::vector<int> order(shape.size());
    std::iota(order.begin(), order.end(), 0);
    if (mStorage.isReversed) {
        std::ranges::reverse(order);
    }
    const Indices strides = stridesOf(shape, order);

    // Each read takes the window's range of one axis, with all of the faster ones.
    constexpr std::int64_t longestStride = 1 << 14;
    const auto ranged = std::ranges::find_if(order, [&](int axis) { return strides[axis] <= longestStride; });
    Indices first = window.start;
    Indices reads = window.count;
    Indices piece(shape.size(), 1);
    for (auto axis = ranged; axis != order.end(); ++axis) {
        first[*axis] = axis == ranged ? window.start[*axis] : 0;
        piece[*axis] = axis == ranged ? window.count[*axis] : shape[*axis];
        reads[*axis] = 1;
    }
    const std::size_t sampleBytes = mStorage.type.bits / 8;
    const std::size_t length = elementsIn(piece) * sampleBytes;
    forEachArrayIndex(first, reads, [&](const Indices& at) {
        const std::uint64_t offset =
            mStorage.offset +
            std::inner_product(at.begin(), at.end(), strides.begin(), std::int64_t{0}) * sampleBytes;
        const std::uint8_t* unpacked = mStorage.unpacked.data();
        Bytes bytes = mStorage.unpacked.empty() ? mFile.read(offset, length)
                                                : Bytes(unpacked + offset, unpacked + offset + length);
        if (mStorage.isSwapped) {
            swapBytes(bytes, mStorage.type);
        }
        copyChunk({bytes.data(), mStorage.type, mStorage.scale, at, piece, strides}, window);
    });
}

} // namespace daub::io
