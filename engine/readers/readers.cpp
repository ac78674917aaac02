#include "engine/readers/readers.h"

#include "engine/base/registry.h"
#include "engine/io/arrays/stored_array.h"
#include "engine/io/images/image_format.h"

namespace daub::io {

void addInstrumentFormats() {
    addImageFormat(DAUB_REGISTER(ImageFormat, heifFormat));
    addImageFormat(DAUB_REGISTER(ImageFormat, jpeg2000Format));
    addArrayFormat(DAUB_REGISTER(ArrayFormat, slideFormat));
    addArrayFormat(DAUB_REGISTER(ArrayFormat, hdf5Format));
    addArrayFormat(DAUB_REGISTER(ArrayFormat, dicomFormat));
}

} // namespace daub::io
