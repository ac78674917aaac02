#include "engine/io/images/size_limits.h"

#include "engine/base/error.h"
#include "engine/base/host_memory.h"
#include "engine/base/wording.h"

namespace daub::io {

void requireReadableSize(Size size) {
    requireReadableSize(size.width, size.height, 1);
}

void requireReadableSize(std::size_t width, std::size_t height, std::size_t planes) {
    constexpr std::size_t mostMegapixels = mostPixelsInMemory / 1'000'000;
    constexpr int mostMegavalues = 2000;
    const double megapixels = static_cast<double>(width) * static_cast<double>(height) / 1e6;
    const std::string size = "at " + std::to_string(width) + " x " + std::to_string(height);
    if (megapixels > mostMegapixels) {
        throw Error(
            size + " it is over the limit of " + std::to_string(mostMegapixels) +
            " megapixels for an image that is read whole; as a tiled TIFF or OME-Zarr it is read in parts");
    }
    if (megapixels * static_cast<double>(planes) > mostMegavalues) {
        throw Error(size + " x " + std::to_string(planes) + " it is over the limit of " +
                    std::to_string(mostMegavalues) + " million values");
    }
}

void requireRoomFor(std::size_t width, std::size_t height, std::size_t planes) {
    requireReadableSize(width, height, planes);
    // Turning the image upright, or taking its alpha out, makes a copy.
    requireFreeMemory("at " + std::to_string(width) + " x " + std::to_string(height) + " it",
                      width * height * (2 * planes * sizeof(float) + 2));
}

void requireFreeMemory(const std::string& subject, std::size_t bytes) {
    constexpr std::size_t trifle = 16 << 20;
    const std::size_t available = bytes > trifle ? availableHostBytes() : trifle;
    if (bytes > available) {
        throw Error(subject + " needs " + inGigabytes(bytes) + " of memory, and " + inGigabytes(available) +
                    " are free; crop it or scale it down");
    }
}

} // namespace daub::io
