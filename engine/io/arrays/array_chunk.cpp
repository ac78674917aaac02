#include "engine/io/arrays/array_chunk.h"

#include <algorithm>

namespace daub::io {

void copyChunk(const ArrayChunk& chunk, const ArrayWindow& window) {
    const std::size_t rank = chunk.shape.size();
    const Indices strides = chunk.strides.empty() ? stridesOf(chunk.shape) : chunk.strides;
    Indices start(rank);
    Indices count(rank);
    for (std::size_t axis = 0; axis < rank; ++axis) {
        start[axis] = std::max(chunk.start[axis], window.start[axis]);
        count[axis] =
            std::min(chunk.start[axis] + chunk.shape[axis], window.start[axis] + window.count[axis]) -
            start[axis];
    }
    const std::int64_t width = count[window.xAxis];
    count[window.xAxis] = std::min<std::int64_t>(width, 1);
    forEachArrayIndex(start, count, [&](const Indices& at) {
        std::int64_t from = 0;
        std::int64_t to = 0;
        for (std::size_t axis = 0; axis < rank; ++axis) {
            from += (at[axis] - chunk.start[axis]) * strides[axis];
            to += (at[axis] - window.start[axis]) * window.strides[axis];
        }
        convertSamples(chunk.bytes + from * (chunk.type.bits / 8), chunk.type, strides[window.xAxis],
                       chunk.scale, std::span(window.data + to, width));
    });
}

void copyPlanes(const Raster<float>& planes, Indices start, const ArrayWindow& window) {
    Indices shape(start.size() - 3, 1);
    Indices strides(shape.size(), 0);
    shape.insert(shape.end(), {planes.size().height, planes.size().width, planes.count()});
    strides.insert(strides.end(), {planes.view().rowStride, 1, planes.view().planeStride});
    copyChunk({reinterpret_cast<const std::uint8_t*>(planes.values().data()),
               sampleTypeOf<float>,
               {},
               std::move(start),
               shape,
               strides},
              window);
}

void forEachArrayIndex(const Indices& start, const Indices& count,
                       const std::function<void(const Indices&)>& visit) {
    bool isLeft = std::ranges::all_of(count, [](std::int64_t length) { return length > 0; });
    for (Indices at = start; isLeft;) {
        visit(at);
        isLeft = false;
        for (std::size_t axis = at.size(); axis-- > 0 && !isLeft;) {
            isLeft = ++at[axis] < start[axis] + count[axis];
            at[axis] = isLeft ? at[axis] : start[axis];
        }
    }
}

Indices stridesOf(const Indices& shape, std::span<const int> order) {
    Indices strides(shape.size());
    std::int64_t stride = 1;
    for (std::size_t place = shape.size(); place-- > 0;) {
        const std::size_t axis = order.empty() ? place : order[place];
        strides[axis] = stride;
        stride *= shape[axis];
    }
    return strides;
}

std::size_t elementsIn(const Indices& shape) {
    constexpr std::int64_t most = std::int64_t{1} << 56;
    std::int64_t product = 1;
    for (const std::int64_t length : shape) {
        if (length <= 0 || length > most / product) {
            throw Error("it is empty, or its shape is damaged");
        }
        product *= length;
    }
    return product;
}

} // namespace daub::io
