#pragma once

namespace daub::io {

/// Lets the engine read HDF5, DICOM, slides, HEIF, AVIF and JPEG 2000, whose libraries only the program
/// links. Call it once, before any image is read.
void addInstrumentFormats();

} // namespace daub::io
