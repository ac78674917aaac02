#include "engine/io/arrays/whole_or_page.h"

#include "engine/io/arrays/array_source.h"
#include "engine/io/files/opened_file.h"
#include "engine/io/images/npy.h"
#include "engine/io/images/size_limits.h"
#include "engine/io/images/tiff/tiff_reader.h"

namespace daub::io {

bool hasPages(const std::filesystem::path& path) try {
    if (isFolder(path) || containerOf(path) != path) {
        return false;
    }
    const Bytes start = OpenedFile(path).start(132);
    const bool isDicom = asText(start).ends_with("DICM");
    return (isTiff(start) && !isDicom) || isNpy(start) || &arrayFormatOf(path) == &arrayFormats().back();
} catch (const Error&) {
    // It is left to fail as a picture.
    return true;
}

std::string axesToReadWhole(const std::filesystem::path& path, Joining joining) try {
    const ArrayFormat& format = arrayFormatOf(path);
    if (!hasPages(path) || &format == &arrayFormats().back() ||
        (format.extensions.empty() && isTiff(OpenedFile(path).start(4)) && isLonePicture(path))) {
        return {};
    }
    const ArraySource source(path);
    const ImageLayout& layout = source.layout();
    const FirstPage first = source.description().firstPage;
    const bool isWhole = first == FirstPage::Overview || sliceOf(layout.extent).area() > mostPixelsInMemory ||
                         (first != FirstPage::All &&
                          (layout.slices() > 1 ? joining == Joining::Slices
                                               : first == FirstPage::Nothing || joining != Joining::Nothing));
    return isWhole ? source.axes() : std::string();
} catch (const Error&) {
    return {};
}

} // namespace daub::io
