#include "engine/io/arrays/stored_array.h"

#include "engine/base/registry.h"
#include "engine/io/files/opened_file.h"

#include <algorithm>

namespace daub::io {

static std::vector<ArrayFormat>& registeredArrayFormats() {
    static std::vector all{
        DAUB_REGISTER(ArrayFormat, zarrFormat),  DAUB_REGISTER(ArrayFormat, tiffArrayFormat),
        DAUB_REGISTER(ArrayFormat, niftiFormat), DAUB_REGISTER(ArrayFormat, npyArrayFormat),
        DAUB_REGISTER(ArrayFormat, mrcFormat),   DAUB_REGISTER(ArrayFormat, pictureStackFormat),
    };
    return all;
}

std::span<const ArrayFormat> arrayFormats() {
    return registeredArrayFormats();
}

void addArrayFormat(ArrayFormat format) {
    registeredArrayFormats().insert(registeredArrayFormats().begin(), std::move(format));
}

const ArrayFormat& arrayFormatOf(const std::filesystem::path& path) {
    const Bytes start = isFolder(path) ? Bytes() : OpenedFile(containerOf(path)).start(1024);
    return *std::ranges::find_if(arrayFormats(),
                                 [&](const ArrayFormat& format) { return format.recognises(path, start); });
}

bool isArrayFolder(const std::filesystem::path& path) try {
    return isFolder(path) && &arrayFormatOf(path) != &arrayFormats().back();
} catch (const Error&) {
    return false;
}

} // namespace daub::io
