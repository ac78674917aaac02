#include "cuda/runtime/staging.h"

#include "engine/base/parallel.h"
#include "engine/data/raster.h"

#include <cstring>
#include <mutex>

namespace daub::cuda {
namespace {

constexpr std::size_t stageBytes = 8 << 20;

/// Two stages, which take long to allocate and so last for the process.
std::byte* pinnedStages() {
    static std::byte* const stages = [] {
        void* memory = nullptr;
        check(cudaMallocHost(&memory, 2 * stageBytes), "allocating pinned memory");
        return static_cast<std::byte*>(memory);
    }();
    return stages;
}

void copyOnAllCores(Planes<const std::byte> source, Planes<std::byte> target) {
    constexpr int pieceBytes = 256 << 10;
    const int across = ceilDiv(source.size.width, pieceBytes);
    const int rowsEach = greater(pieceBytes / source.size.width, 1);
    forEachIndex(across * ceilDiv(source.size.height, rowsEach), [&](int index) {
        const Rect piece =
            Rect{index % across * pieceBytes, index / across * rowsEach, pieceBytes, rowsEach}.clippedTo(
                source.size);
        for (int y = piece.y; y < piece.bottom(); ++y) {
            std::memcpy(&target(piece.x, y), &source(piece.x, y), piece.width);
        }
    });
}

} // namespace

void copyAsParcel(Queue& queue, Planes<const std::byte> source, Planes<std::byte> target, bool toHost) {
    const auto area = static_cast<std::ptrdiff_t>(source.size.area());
    const Planes<std::byte> parcel{queue.parcel(area * source.count), source.size, source.count,
                                   source.size.width, area};
    if (toHost) {
        copyByKernel(queue, source, parcel);
        queue.finish();
        copyPixels(parcel, target);
    } else {
        copyPixels(source, parcel);
        copyByKernel(queue, parcel, target);
    }
}

void copyStaged(Queue& queue, Planes<const std::byte> source, Planes<std::byte> target, bool toHost) {
    const int width = lesser<int>(source.size.width, stageBytes);
    const int rows = static_cast<int>(stageBytes / width);
    std::vector<Rect> parts;
    for (int y = 0; y < source.size.height; y += rows) {
        for (int x = 0; x < source.size.width; x += width) {
            parts.push_back(Rect{x, y, width, rows}.clippedTo(source.size));
        }
    }
    const auto stageOf = [&](std::size_t index) {
        return Planes<std::byte>{pinnedStages() + index % 2 * stageBytes, parts[index].size(), 1,
                                 parts[index].width, 0};
    };
    const auto send = [&](Planes<const std::byte> from, Planes<std::byte> to) {
        const auto [length, count] = from.size;
        check(count == 1 || (from.rowStride == length && to.rowStride == length)
                  ? cudaMemcpyAsync(to.data, from.data, from.size.area(), cudaMemcpyDefault, queue.stream())
                  : cudaMemcpy2DAsync(to.data, to.rowStride, from.data, from.rowStride, length, count,
                                      cudaMemcpyDefault, queue.stream()),
              "copying");
    };
    static std::mutex mutex;
    queue.finish();
    const std::scoped_lock lock(mutex);
    // A thread that waits for its loop must not take up another task that wants the lock.
    isolated([&] {
        for (std::size_t index = 0; index <= parts.size(); ++index) {
            if (toHost ? index < parts.size() : index > 0) {
                toHost ? send(source.crop(parts[index]), stageOf(index))
                       : send(stageOf(index - 1), target.crop(parts[index - 1]));
            }
            if (toHost ? index > 0 : index < parts.size()) {
                toHost ? copyOnAllCores(stageOf(index - 1), target.crop(parts[index - 1]))
                       : copyOnAllCores(source.crop(parts[index]), stageOf(index));
            }
            queue.finish();
        }
    });
}

} // namespace daub::cuda
