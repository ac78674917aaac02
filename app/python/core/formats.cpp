// Of the program's further readers, a wheel has those whose libraries it can carry.
#include "app/python/core/bindings.h"
#include "engine/base/registry.h"
#include "engine/io/arrays/stored_array.h"
#include "engine/io/files/text.h"
#include "engine/io/images/image_format.h"

namespace daub::io {
namespace {

bool needsTheProgram(const std::filesystem::path& path, ByteView start) {
    constexpr std::array extensions{".avif", ".bif",  ".dcm", ".heic", ".heif",
                                    ".mrxs", ".ndpi", ".scn", ".vms",  ".vmu"};
    constexpr std::size_t dicomPreamble = 128;
    return std::ranges::count(extensions, extensionOf(path)) > 0 ||
           (start.size() > dicomPreamble && asText(start).substr(dicomPreamble).starts_with("DICM"));
}

std::unique_ptr<StoredArray> refuseFormat(const std::filesystem::path& /*path*/, Intent /*intent*/) {
    throw Error(
        "the Python package does not read DICOM, HEIC, AVIF or scanners' own slides; pass it as an array");
}

} // namespace

static void addPackagedFormats() {
    addImageFormat(DAUB_REGISTER(ImageFormat, jpeg2000Format));
    addArrayFormat(DAUB_REGISTER(ArrayFormat, hdf5Format));
    addArrayFormat({{}, needsTheProgram, refuseFormat});
}

} // namespace daub::io

void daub::python::addFormats() {
    io::addPackagedFormats();
}
