#include "engine/io/annotations/label_list.h"
#include "engine/io/files/compression.h"
#include "engine/io/images/pixel_size.h"

#include <nifti2_io.h>

#include <cstring>

namespace daub::io::exports {
namespace {

/// Returns what brings lengths to the unit that it has set: NIfTI has none below the micrometre.
double setNiftiUnit(nifti_1_header& header, const std::string& unit) {
    const double metres = metresIn(unit);
    if (metres == 0) {
        return 1;
    }
    header.xyzt_units = metres < 1e-3 ? NIFTI_UNITS_MICRON : metres < 1 ? NIFTI_UNITS_MM : NIFTI_UNITS_METER;
    return metres / (metres < 1e-3 ? 1e-6 : metres < 1 ? 1e-3 : 1);
}

void setNiftiWorld(nifti_1_header& header, const WorldMatrix& world, double factor) {
    mat44 matrix{};
    for (int row = 0; row < 3; ++row) {
        std::ranges::transform(world[row], matrix.m[row],
                               [factor](double entry) { return static_cast<float>(entry * factor); });
        std::copy_n(matrix.m[row], 4, row == 0 ? header.srow_x : row == 1 ? header.srow_y : header.srow_z);
    }
    nifti_mat44_to_quatern(matrix, &header.quatern_b, &header.quatern_c, &header.quatern_d, &header.qoffset_x,
                           &header.qoffset_y, &header.qoffset_z, nullptr, nullptr, nullptr, header.pixdim);
    header.sform_code = header.qform_code = NIFTI_XFORM_SCANNER_ANAT;
}

Bytes encodeNifti(Subject& subject) {
    const ImageLayout layout = subject.item.layout();
    const std::array lengths{
        layout.frames > 1 ? 4 : 3, layout.extent.x, layout.extent.y, layout.extent.z, layout.frames, 1, 1, 1};
    if (std::ranges::max(lengths) > std::numeric_limits<short>::max()) {
        throw Error("NIfTI holds at most 32767 voxels a side");
    }
    // Four bytes after the header say that it has no extensions.
    constexpr int dataOffset = sizeof(nifti_1_header) + 4;
    nifti_1_header header{};
    header.sizeof_hdr = sizeof(header);
    std::ranges::copy(lengths, header.dim);
    header.intent_code = NIFTI_INTENT_LABEL;
    header.datatype = DT_UINT8;
    header.bitpix = 8;
    header.vox_offset = dataOffset;
    std::strcpy(header.magic, "n+1");
    const Spacing spacing = layout.spacing.value_or(Spacing());
    const double factor = setNiftiUnit(header, spacing.unit);
    std::ranges::fill(header.pixdim, 1.0F);
    std::ranges::transform(spacing.sides, header.pixdim + 1,
                           [factor](double side) { return static_cast<float>(side * factor); });
    if (layout.world) {
        setNiftiWorld(header, *layout.world, factor);
    }

    Bytes file(dataOffset + subject.item.labels.values().size());
    std::memcpy(file.data(), &header, sizeof(header));
    std::ranges::copy(subject.item.labels.values(), file.begin() + dataOffset);
    return compressed(file, extensionOf(subject.file) == ".gz" ? Compression::Gzip : Compression::None);
}

} // namespace

Writer niftiWriter() {
    return withLabelList(
        {"nifti", "NIfTI",
         "8-bit label ids with their spacing and orientation, for 3D Slicer, ITK-SNAP and nibabel.",
         ".nii.gz"},
        encodeNifti, {".nii"});
}

} // namespace daub::io::exports
