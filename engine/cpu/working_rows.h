#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <new>

namespace daub::cpu {

/// A thread's working rows, zeroed. They are aligned if their length is a multiple of `rowAlignment`.
class WorkingRows {
public:
    WorkingRows(std::size_t length, int count)
        : mLength(length), mValues(hwy::AllocateAligned<float>(length * count)) {
        if (!mValues) {
            throw std::bad_alloc();
        }
        std::fill_n(mValues.get(), length * count, 0.0F);
    }

    float* operator[](int index) const { return mValues.get() + index * mLength; }

private:
    std::size_t mLength;
    hwy::AlignedFreeUniquePtr<float[]> mValues;
};

} // namespace daub::cpu
