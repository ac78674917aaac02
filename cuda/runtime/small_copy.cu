// Small copies by a kernel, since the driver is slow to start those that have gaps between their rows.
#include "cuda/runtime/launch.cuh"
#include "cuda/runtime/staging.h"

namespace daub::cuda {
namespace {

template <typename Word>
struct CopyStep {
    Planes<const std::byte> source;
    Planes<std::byte> target;

    __device__ void operator()(int x, int y, int plane) const {
        reinterpret_cast<Word*>(target.row(y, plane))[x] =
            reinterpret_cast<const Word*>(source.row(y, plane))[x];
    }
};

/// A power of two divides this if it divides the address of every row.
std::uintptr_t alignmentBits(const Planes<const std::byte>& planes) {
    return reinterpret_cast<std::uintptr_t>(planes.data) | planes.rowStride | planes.planeStride;
}

} // namespace

void copyByKernel(Queue& queue, Planes<const std::byte> source, Planes<std::byte> target) {
    const std::uintptr_t bits = alignmentBits(source) | alignmentBits(target) | source.size.width;
    const auto copyAs = [&](auto word) {
        forEachPixel(queue, CopyStep<decltype(word)>{source, target},
                     {source.size.width / static_cast<int>(sizeof(word)), source.size.height}, source.count);
    };
    bits % sizeof(uint4) == 0      ? copyAs(uint4{})
    : bits % sizeof(unsigned) == 0 ? copyAs(0U)
                                   : copyAs(std::byte{});
}

} // namespace daub::cuda
