#pragma once

#include "engine/io/arrays/array_chunk.h"

#include <filesystem>
#include <memory>

class DcmFileFormat;
class DcmTagKey;

namespace daub::io {

/// One image of a DICOM file, and its place in a series.
struct DicomFrame {
    using Direction = std::array<double, 3>;

    Direction normal() const;

    std::filesystem::path path;
    int index = 0; ///< Within the file.
    std::string series = {};
    int number = 0;
    bool isTimed = false;
    std::optional<Direction> origin = {};
    std::array<double, 6> cosines{1, 0, 0, 0, 1, 0};
    std::array<double, 3> sides{}; ///< In millimetres, or 0 if they are not given.
};

/// Its pixels stay on disk until they are wanted. Failures throw Error.
class DicomFile {
public:
    explicit DicomFile(std::filesystem::path path);
    ~DicomFile();

    const std::filesystem::path& path() const { return mPath; }
    std::vector<DicomFrame> frames() const;
    /// Rescaled grey, or red, green and blue, along T, Z, Y, X and S. It is valid until the next call.
    ArrayChunk decode(int frame);

private:
    std::optional<double> number(const DcmTagKey& tag, int frame, int position = 0) const;
    Error damaged(const std::string& cause) const;
    ArrayChunk decodeJpeg2000(int frame);
    void requireAllPixels() const;

    std::filesystem::path mPath;
    std::unique_ptr<DcmFileFormat> mFile;
    int mFrames = 1;
    Bytes mBytes;
};

} // namespace daub::io
