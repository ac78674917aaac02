#include "engine/io/arrays/raw_array.h"
#include "engine/io/images/npy.h"

namespace daub::io {
namespace {

std::unique_ptr<StoredArray> openNpy(const std::filesystem::path& path, Intent /*intent*/) {
    constexpr std::size_t longestHeader = 1 << 17;
    const auto [array, isSwapped, length] = decodeNpyHeader(OpenedFile(path).start(longestHeader));
    return std::make_unique<RawArray>(
        path,
        ArrayDescription{.shapes = {{array.shape.begin(), array.shape.end()}},
                         .axes = std::string(array.shape.size(), 'Q'),
                         .fullScale = array.scale.one,
                         .isColour = true,
                         .firstPage = isNpyImage(array.shape) ? FirstPage::All : FirstPage::Nothing},
        RawArray::Storage{length, array.type, array.scale, isSwapped, array.fortranOrder});
}

} // namespace

ArrayFormat npyArrayFormat() {
    return {{}, [](const std::filesystem::path& /*path*/, ByteView start) { return isNpy(start); }, openNpy};
}

} // namespace daub::io
