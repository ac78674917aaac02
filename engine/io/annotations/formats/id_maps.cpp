// The formats whose pixels are ids.
#include "engine/io/annotations/label_list.h"
#include "engine/io/annotations/pictures.h"
#include "engine/io/images/npy.h"
#include "engine/io/images/png.h"
#include "engine/io/images/tiff/tiff_writer.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

Bytes encodeGreyIds(Subject& subject) {
    return encodeLabelPng(subject.item.labels);
}

Bytes encodePaletteIds(Subject& subject) {
    return encodeIndexedPng(subject.item.labels, paletteOf(subject.labels));
}

template <typename Id>
Bytes encodeIdPages(const Raster<Id>& ids, const ExportItem& item) {
    return ids.count() > 1 ? encodeHyperstack(ids, item.layout()) : encodeTiff(ids, item.calibration());
}

template <typename Id>
Bytes encodeTiffIds(Subject& subject) {
    Raster<Id> ids(subject.item.labels.size(), subject.item.labels.count());
    std::ranges::copy(subject.item.labels.values(), ids.values().begin());
    return encodeIdPages(ids, subject.item);
}

Bytes encodeObjectIds(Subject& subject) {
    return encodeIdPages(objectIdsOf(subject.item, subject.options), subject.item);
}

Bytes encodeNpyIds(Subject& subject) {
    const ImageLayout layout = subject.item.layout();
    return encodeNpy(subject.item.labels, layout.extent.z > 1 ? 3 : 2, layout.frames);
}

} // namespace

Writer greyPngWriter() {
    return {.format = {"png", "Label ids as grey PNG",
                       "Grey values are the label ids: right for any program, but nearly black to the eye.",
                       ".png"},
            .imageFiles = {{encodeGreyIds}}};
}

Writer palettePngWriter() {
    return {.format = {"palette", "Palette PNG",
                       "Indices are the label ids, shown in the labels' colours; Pillow reads the ids, "
                       "OpenCV only the colours.",
                       ".png"},
            .imageFiles = {{encodePaletteIds}},
            .collectionFiles = {{labelListName, encodeLabelList}}};
}

Writer imageJTiffWriter() {
    return withLabelList(
        {"tiff", "TIFF for ImageJ", "16-bit label ids with the image's calibration.", ".tif"},
        encodeTiffIds<std::uint16_t>, {".tiff"});
}

Writer napariTiffWriter() {
    return withLabelList(
        {"tiff-napari", "TIFF for napari", "32-bit label ids, which napari opens as a labels layer.", ".tif"},
        encodeTiffIds<std::uint32_t>, {".tiff"});
}

Writer objectsWriter() {
    return {
        .format = holding(
            Capacity::Volumes,
            instanceFormat(
                "objects", "Object ids as TIFF",
                "32-bit ids of the objects, and 0 for none, as the table of measurements has them.", ".tif")),
        .otherExtensions = {".tiff"},
        .imageFiles = {{encodeObjectIds}}};
}

Writer npyWriter() {
    return withLabelList({"npy", "NumPy array",
                          "8-bit label ids, of shape (height, width), after any frames and slices.", ".npy"},
                         encodeNpyIds);
}

} // namespace daub::io::exports
