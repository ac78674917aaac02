// NIfTI-1 and NIfTI-2, in one file.
#include "engine/io/arrays/array_chunk.h"
#include "engine/io/arrays/raw_array.h"
#include "engine/io/images/pixel_size.h"
#include "engine/io/images/size_limits.h"

#include <nifti2_io.h>
#include <zlib.h>

#include <cmath>
#include <cstring>
#include <map>

namespace daub::io {
namespace {

using GzipFile = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

Error damagedNifti(const std::string& cause) {
    return Error("damaged NIfTI (" + cause + ")");
}

/// nifticlib would print why it refuses a header, so that is checked first.
template <typename Header>
std::unique_ptr<nifti_image, decltype(&nifti_image_free)> convertHeader(ByteView bytes, int version) {
    Header header{};
    std::memcpy(&header, bytes.data(), std::min(sizeof(header), bytes.size()));
    Header native = header;
    if (native.sizeof_hdr != sizeof(Header)) {
        swap_nifti_header(&native, version);
    }
    const auto isLength = [](std::int64_t length) { return length > 0 && length <= 1 << 24; };
    if (bytes.size() < sizeof(header) || native.dim[0] < 1 || native.dim[0] > 5 ||
        !std::all_of(native.dim + 1, native.dim + 1 + native.dim[0], isLength) ||
        nifti_is_valid_datatype(native.datatype) == 0 ||
        !(native.vox_offset >= 0 && native.vox_offset < 1e9)) {
        throw damagedNifti("its header is cut short, or has a wrong shape or type");
    }
    elementsIn(Indices(native.dim + 1, native.dim + 1 + native.dim[0]));
    if constexpr (std::is_same_v<Header, nifti_1_header>) {
        return {nifti_convert_n1hdr2nim(header, nullptr), nifti_image_free};
    } else {
        return {nifti_convert_n2hdr2nim(header, nullptr), nifti_image_free};
    }
}

SampleType niftiType(int datatype) {
    static const std::map<int, std::string_view> names{
        {DT_UINT8, "u1"},   {DT_INT8, "i1"},    {DT_UINT16, "u2"}, {DT_INT16, "i2"},
        {DT_UINT32, "u4"},  {DT_INT32, "i4"},   {DT_UINT64, "u8"}, {DT_INT64, "i8"},
        {DT_FLOAT32, "f4"}, {DT_FLOAT64, "f8"}, {DT_RGB24, "u1"}};
    return parseDtype(names.contains(datatype) ? names.at(datatype) : nifti_datatype_string(datatype)).first;
}

ArrayDescription describeNifti(const nifti_image& image) {
    const auto length = [&](int axis) { return axis <= image.dim[0] ? image.dim[axis] : 1; };
    // Nearly every file that names no unit is in millimetres, but not every one.
    const std::string unit =
        image.xyz_units == NIFTI_UNITS_UNKNOWN ? "" : nifti_units_string(image.xyz_units);
    ArrayDescription description{
        .shapes = {{length(5), length(4), length(3), length(2), length(1),
                    image.datatype == DT_RGB24 ? 3 : 1}},
        .axes = "CTZYXS",
        .isColour = image.datatype == DT_RGB24,
        .spacing =
            spacingFrom({std::abs(image.dx), std::abs(image.dy), std::abs(image.dz)}, {unit, unit, unit})};
    if (image.sform_code > 0 || image.qform_code > 0) {
        const nifti_dmat44& matrix = image.sform_code > 0 ? image.sto_xyz : image.qto_xyz;
        WorldMatrix& world = description.world.emplace();
        for (int row = 0; row < 3; ++row) {
            std::copy_n(matrix.m[row], 4, world[row].begin());
        }
    }
    return description;
}

/// A compressed file cannot be read in parts.
Bytes unpackAll(gzFile file, std::size_t size, std::uintmax_t packedSize) {
    constexpr std::size_t bestRatio = 1032;
    if (size / bestRatio > packedSize) {
        throw damagedNifti("the file ends too early");
    }
    requireFreeMemory("unpacked, it", size);
    Bytes bytes(size + 1);
    gzrewind(file);
    // Reading past the end checks the checksum.
    const std::size_t length = gzfread(bytes.data(), 1, bytes.size(), file);
    int problem = Z_OK;
    gzerror(file, &problem);
    if (length < size || problem != Z_OK) {
        throw damagedNifti("its data are cut short or corrupt");
    }
    return bytes;
}

std::unique_ptr<StoredArray> openNifti(const std::filesystem::path& path, Intent /*intent*/) {
    const GzipFile file(gzopen(path.c_str(), "rbe"), gzclose);
    Bytes start(sizeof(nifti_2_header));
    start.resize(file ? gzfread(start.data(), 1, start.size(), file.get()) : 0);
    const bool isFirst = start.size() >= 348 && std::memcmp(&start[344], "n+1", 4) == 0;
    if (!isFirst && (start.size() < 8 || std::memcmp(&start[4], "n+2", 4) != 0)) {
        throw damagedNifti("it has no header");
    }
    const auto image =
        isFirst ? convertHeader<nifti_1_header>(start, 1) : convertHeader<nifti_2_header>(start, 2);
    if (!image) {
        throw damagedNifti("its header is wrong");
    }

    ArrayDescription description = describeNifti(*image);
    RawArray::Storage storage{static_cast<std::uint64_t>(image->iname_offset), niftiType(image->datatype)};
    const double slope = image->scl_slope;
    const bool isScaled = std::isnormal(slope) && (slope != 1 || image->scl_inter != 0);
    storage.scale = isScaled ? SampleScale{-image->scl_inter / slope, (1 - image->scl_inter) / slope}
                             : arrayScale(storage.type);
    description.fullScale = isScaled ? 1 : storage.scale.one;
    storage.isSwapped = image->byteorder != nifti_short_order();
    if (gzdirect(file.get()) == 0) {
        storage.unpacked = unpackAll(
            file.get(), storage.offset + elementsIn(description.shapes.front()) * (storage.type.bits / 8),
            OpenedFile(path).size());
    }
    return std::make_unique<RawArray>(path, std::move(description), std::move(storage));
}

} // namespace

ArrayFormat niftiFormat() {
    nifti_set_debug_level(0);
    return {{".nii", ".nii.gz"},
            [](const std::filesystem::path& path, ByteView /*start*/) {
                return hasExtension(path, ".nii") || hasExtension(path, ".nii.gz");
            },
            openNifti};
}

} // namespace daub::io
