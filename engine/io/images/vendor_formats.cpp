// Microscopes' own formats, which are only named.
#include "engine/io/files/text.h"
#include "engine/io/images/image_format.h"

#include <algorithm>
#include <array>

namespace daub::io {
namespace {

struct VendorFormat {
    std::string_view name;
    std::string_view extension;
    std::string_view magic;
};

const VendorFormat* vendorFormatOf(ByteView file) {
    using namespace std::string_view_literals;
    static constexpr std::array all{VendorFormat{"Zeiss CZI", "czi", "ZISRAWFILE"},
                                    VendorFormat{"Nikon ND2", "nd2", "\xDA\xCE\xBE\x0A"},
                                    VendorFormat{"Leica LIF", "lif", "\x70\0\0\0"sv}};
    const auto* found = std::ranges::find_if(all, [&](const VendorFormat& format) {
        return asText(file).starts_with(format.magic) &&
               (format.extension != "lif" || (file.size() > 8 && file[8] == '*'));
    });
    return found == all.end() ? nullptr : found;
}

StoredImage nameConversion(ByteView file) {
    const VendorFormat& format = *vendorFormatOf(file);
    throw Error("it is a " + std::string(format.name) +
                " file, which Daub does not read; convert it with Bio-Formats: bfconvert IMAGE." +
                std::string(format.extension) + " IMAGE.ome.tif");
}

} // namespace

ImageFormat vendorFormats() {
    return {{}, [](ByteView file) { return vendorFormatOf(file) != nullptr; }, onePage(nameConversion)};
}

} // namespace daub::io
