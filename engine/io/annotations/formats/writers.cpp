#include "engine/base/registry.h"
#include "engine/io/annotations/writer.h"

namespace daub::io::exports {

std::span<const Writer> writers() {
    static const std::array all{
        DAUB_REGISTER(Writer, greyPngWriter),     DAUB_REGISTER(Writer, palettePngWriter),
        DAUB_REGISTER(Writer, imageJTiffWriter),  DAUB_REGISTER(Writer, napariTiffWriter),
        DAUB_REGISTER(Writer, npyWriter),         DAUB_REGISTER(Writer, probabilitiesWriter),
        DAUB_REGISTER(Writer, likelihoodsWriter), DAUB_REGISTER(Writer, overlayWriter),
        DAUB_REGISTER(Writer, cutoutWriter),      DAUB_REGISTER(Writer, cocoWriter),
        DAUB_REGISTER(Writer, yoloWriter),        DAUB_REGISTER(Writer, labelmeWriter),
        DAUB_REGISTER(Writer, vocWriter),         DAUB_REGISTER(Writer, cvatWriter),
        DAUB_REGISTER(Writer, svgWriter),         DAUB_REGISTER(Writer, csvWriter),
        DAUB_REGISTER(Writer, objectsWriter),     DAUB_REGISTER(Writer, omeTiffWriter),
        DAUB_REGISTER(Writer, omeZarrWriter),     DAUB_REGISTER(Writer, niftiWriter),
        DAUB_REGISTER(Writer, meshWriter),        DAUB_REGISTER(Writer, solidsCsvWriter),
    };
    return all;
}

} // namespace daub::io::exports
