#include "engine/io/annotations/label_list.h"
#include "engine/io/annotations/volumes/label_pyramid.h"
#include "engine/io/images/tiff/ome_xml.h"
#include "engine/io/images/tiff/tiff_handle.h"

namespace daub::io::exports {
namespace {

void writeOmePage(TiffHandle& tiff, const LabelPyramid& pyramid, int level, int slice) {
    tiff.set(TIFFTAG_IMAGEWIDTH, pyramid.sizeAt(level).width);
    tiff.set(TIFFTAG_IMAGELENGTH, pyramid.sizeAt(level).height);
    tiff.set(TIFFTAG_TILEWIDTH, pyramid.tileSide());
    tiff.set(TIFFTAG_TILELENGTH, pyramid.tileSide());
    tiff.set(TIFFTAG_SAMPLESPERPIXEL, 1);
    tiff.set(TIFFTAG_BITSPERSAMPLE, 8);
    tiff.set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    tiff.set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    tiff.set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    if (level > 0) {
        tiff.set(TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
    } else if (std::vector<toff_t> offsets(pyramid.levels() - 1); !offsets.empty()) {
        // libtiff fills these in with the directories that follow.
        tiff.set(TIFFTAG_SUBIFD, static_cast<int>(offsets.size()), offsets.data());
    }
    std::uint32_t index = 0;
    pyramid.forEachTile(level, slice, Compression::Zlib, [&](int /*column*/, int /*row*/, ByteView bytes) {
        tiff.check(TIFFWriteRawTile(tiff.get(), index++, const_cast<std::uint8_t*>(bytes.data()),
                                    std::ssize(bytes)) >= 0);
    });
    tiff.check(TIFFWriteDirectory(tiff.get()) != 0);
}

void streamOmeTiff(const Subject& subject) {
    const LabelPyramid pyramid(subject.item);
    const ImageLayout& layout = pyramid.layout();
    const auto fill = [&](const std::filesystem::path& file) {
        constexpr std::size_t mostInClassicTiff = 2'000'000'000;
        TiffHandle tiff(file, voxelsIn(layout.extent) * layout.frames > mostInClassicTiff ? "w8" : "w");
        tiff.set(TIFFTAG_IMAGEDESCRIPTION, omeDescriptionOf(layout).c_str());
        for (int page = 0; page < layout.slices() * pyramid.levels(); ++page) {
            writeOmePage(tiff, pyramid, page % pyramid.levels(), page / pyramid.levels());
        }
        tiff.finish();
    };
    PendingFile(subject.file, [&](const std::filesystem::path& file) {
        withContext("cannot write " + subject.file.string(), [&] { fill(file); });
    }).commit();
}

} // namespace

Writer omeTiffWriter() {
    Writer writer = withLabelList(
        {"ome-tiff", "OME-TIFF",
         "8-bit label ids with their spacing, as a pyramid of any size, for QuPath, Fiji and napari.",
         ".ome.tif"},
        nullptr, {".ome.tiff"});
    writer.format.capacity = Capacity::Slides;
    writer.stream = streamOmeTiff;
    return writer;
}

} // namespace daub::io::exports
