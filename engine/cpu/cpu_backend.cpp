#include "engine/cpu/cpu_backend.h"

#include "engine/base/parallel.h"
#include "engine/base/wording.h"
#include "engine/cpu/kernels.h"
#include "engine/data/raster.h"

#include <hwy/targets.h>

namespace daub {

std::string cpu::CpuBackend::deviceName() const {
    // Highway numbers its targets best first.
    const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    const std::int64_t best = usable & -usable;
    return counted(threadCount(), "thread") + ", " + (best == HWY_AVX3 ? "AVX-512" : hwy::TargetName(best));
}

void cpu::CpuBackend::copyBytes(Planes<const std::byte> source, Planes<std::byte> target) {
    constexpr std::size_t leastSharedOut = 1 << 20;
    if (source.size.area() * source.count < leastSharedOut) {
        copyPixels(source, target);
        return;
    }
    const int height = source.size.height;
    forEachIndex(height * source.count, [&](int row) {
        std::copy_n(source.row(row % height, row / height), source.size.width,
                    target.row(row % height, row / height));
    });
}

void cpu::CpuBackend::zeroBytes(Planes<std::byte> target) {
    for (int plane = 0; plane < target.count; ++plane) {
        for (int y = 0; y < target.size.height; ++y) {
            std::fill_n(target.row(y, plane), target.size.width, std::byte{});
        }
    }
}

std::shared_ptr<Backend> makeCpuBackend() {
    return std::make_shared<cpu::CpuBackend>();
}

} // namespace daub
