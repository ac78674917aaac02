#include "engine/io/project/bank_array.h"

#include "engine/io/images/npy.h"

#include <algorithm>

namespace daub::io {

Bytes encodeBankArray(const FilterBank& bank) {
    if (bank.count() == 0) {
        throw Error("there are no filters");
    }
    Raster<float> array({bank.side, bank.depth * bank.side}, bank.count());
    std::copy_n(bank.values.begin(), array.values().size(), array.values().begin());
    requireFinite(array, shapeOf(array.size(), array.count(), 3));
    return encodeNpy(array, 3);
}

std::shared_ptr<const FilterBank> decodeBankArray(ByteView file) {
    const NumericArray array = decodeNpy(file);
    if (array.type != sampleTypeOf<float> || array.shape.size() != 3 ||
        array.shape[1] % array.shape[2] != 0) {
        throw Error("it must hold float32 in the shape (filters, depth x side, side)");
    }
    const Raster<float> filters = array.values<float>();
    const auto [side, rows] = filters.size();
    return std::make_shared<const FilterBank>(
        FilterBank{rows / side, side, {filters.values().begin(), filters.values().end()}});
}

} // namespace daub::io
