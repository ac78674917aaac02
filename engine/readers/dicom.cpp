// A DICOM file, or a folder with one series.
#include "engine/io/arrays/array_chunk.h"
#include "engine/io/files/opened_file.h"
#include "engine/io/files/text.h"
#include "engine/io/images/image_folder.h"
#include "engine/io/images/pixel_size.h"
#include "engine/io/images/size_limits.h"

#include <gdcmImageApplyLookupTable.h>
#include <gdcmImageHelper.h>
#include <gdcmImageReader.h>
#include <gdcmStringFilter.h>
#include <gdcmTrace.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>
#include <utility>

namespace daub::io {
namespace {

using Direction = std::array<double, 3>;

bool beginsLikeDicom(ByteView start) {
    return start.size() >= 132 && asText(start).substr(128, 4) == "DICM";
}

bool isDicomImage(const std::filesystem::path& path) try {
    return path.filename() != "DICOMDIR" && beginsLikeDicom(OpenedFile(path).start(132));
} catch (const Error&) {
    return false;
}

/// GDCM asserts that reading succeeds, and would abort on a file that is cut short. This stream throws
/// instead, unless it ends just where an element would begin.
template <typename Read>
void readDicom(const std::filesystem::path& path, gdcm::Reader& reader, Read read) {
    class WatchedFile : public std::filebuf {
    public:
        bool isCutShort = false;

    protected:
        std::streamsize xsgetn(char* target, std::streamsize count) override {
            const std::streamsize got = std::filebuf::xsgetn(target, count);
            constexpr std::streamsize tagBytes = 4;
            if (got < count && (got > 0 || count != tagBytes || std::exchange(mHasEnded, true))) {
                isCutShort = true;
                throw std::ios::failure("the file ends too early");
            }
            return got;
        }

    private:
        bool mHasEnded = false;
    } file;
    requireFreeMemory("the file", 2 * OpenedFile(path).size());
    file.open(path, std::ios::in | std::ios::binary);
    std::istream stream(&file);
    stream.exceptions(std::ios::badbit);
    reader.SetStream(stream);
    bool succeeded = false;
    try {
        succeeded = read() && !file.isCutShort;
    } catch (const std::exception&) {
        // It is reported as any other failure.
    }
    if (!succeeded) {
        throw Error("damaged or unsupported DICOM (" + path.filename().string() +
                    " is cut short, or has no image that can be decoded)");
    }
}

/// What a file's header says of its place in a series.
struct DicomSlice {
    explicit DicomSlice(std::filesystem::path file) : path(std::move(file)) {
        gdcm::Reader reader;
        readDicom(path, reader, [&] { return reader.ReadUpToTag({0x7FE0, 0x0010}, {{0x7FE0, 0x0010}}); });
        gdcm::StringFilter texts;
        texts.SetFile(reader.GetFile());
        const auto numberAt = [&](gdcm::Tag tag) { return std::atoi(texts.ToString(tag).c_str()); };
        series = texts.ToString(gdcm::Tag(0x0020, 0x000E));
        number = numberAt({0x0020, 0x0013});
        const gdcm::DataSet& tags = reader.GetFile().GetDataSet();
        const bool isEnhanced = tags.FindDataElement(gdcm::Tag(0x5200, 0x9229)) ||
                                tags.FindDataElement(gdcm::Tag(0x5200, 0x9230));
        hasPlace = isEnhanced || tags.FindDataElement(gdcm::Tag(0x0020, 0x0032));
        hasSpacing = isEnhanced || tags.FindDataElement(gdcm::Tag(0x0028, 0x0030)) ||
                     tags.FindDataElement(gdcm::Tag(0x0018, 0x1164));
        isTimed = tags.FindDataElement(gdcm::Tag(0x0018, 0x1063)) ||
                  tags.FindDataElement(gdcm::Tag(0x0018, 0x1065));
        std::ranges::copy(gdcm::ImageHelper::GetOriginValue(reader.GetFile()), origin.begin());
        cosines = gdcm::ImageHelper::GetDirectionCosinesValue(reader.GetFile());
    }

    Direction normal() const {
        const std::vector<double>& c = cosines;
        return {c[1] * c[5] - c[2] * c[4], c[2] * c[3] - c[0] * c[5], c[0] * c[4] - c[1] * c[3]};
    }

    std::filesystem::path path;
    std::string series;
    int number;
    bool hasPlace;
    bool hasSpacing;
    bool isTimed;
    Direction origin{};
    std::vector<double> cosines;
};

SampleType dicomType(const gdcm::PixelFormat& format) {
    const bool isReal = format == gdcm::PixelFormat::FLOAT32 || format == gdcm::PixelFormat::FLOAT64;
    const SampleType type{isReal                                 ? SampleKind::Float
                          : format.GetPixelRepresentation() != 0 ? SampleKind::Signed
                                                                 : SampleKind::Unsigned,
                          format.GetBitsAllocated()};
    if (!isConvertible(type)) {
        throw Error("DICOM of " + std::to_string(type.bits) + " bits is not supported");
    }
    return type;
}

class DicomArray : public StoredArray {
public:
    DicomArray(const std::filesystem::path& path, Intent /*intent*/) {
        gdcm::Trace::WarningOff();
        gdcm::Trace::ErrorOff();
        // Without these, GDCM heeds the tags only in the kinds of file that must have them.
        gdcm::ImageHelper::SetForceRescaleInterceptSlope(true);
        gdcm::ImageHelper::SetForcePixelSpacing(true);
        takeSlices(path);
        decode(0);
        const DicomSlice& first = mSlices.front();
        const std::int64_t perFile = mChunk.shape[1];
        if (perFile > 1 && mSlices.size() > 1) {
            throw Error("each of its DICOM files is a stack of its own; choose one");
        }
        const std::int64_t depth = std::ssize(mSlices) / mFrames * perFile;
        mDescription.shapes = {{mFrames, depth, mChunk.shape[2], mChunk.shape[3], mChunk.shape[4]}};
        mDescription.axes = perFile > 1 && first.isTimed ? "CTYXS" : first.hasPlace ? "TZYXS" : "TQYXS";
        mDescription.isColour = true;
        mDescription.fullScale = mChunk.shape[4] == 3 ? mChunk.scale.one : 1;
        if (first.hasSpacing) {
            takePlacement(depth);
        }
    }

    void read(int /*level*/, const ArrayWindow& window) override {
        const Indices& shape = mDescription.shapes.front();
        const bool isOneFile = mSlices.size() == 1;
        forEachArrayIndex(
            {window.start[0], isOneFile ? 0 : window.start[1]},
            {window.count[0], isOneFile ? 1 : window.count[1]}, [&](const Indices& at) {
                const std::int64_t index = at[1] * mFrames + at[0];
                decode(index);
                if (mChunk.shape != Indices{1, isOneFile ? shape[1] : 1, shape[2], shape[3], shape[4]}) {
                    throw Error(mSlices[index].path.filename().string() +
                                " differs in size from the rest of its series");
                }
                mChunk.start = {at[0], at[1], 0, 0, 0};
                copyChunk(mChunk, window);
            });
    }

private:
    /// By their place along the first one's normal. Those in one place are frames.
    void takeSlices(const std::filesystem::path& path) {
        const FolderListing listing =
            isFolder(path) ? listFolder(path, Subfolders::Ignored) : FolderListing{{path}, {}};
        for (const auto* files : {&listing.images, &listing.others}) {
            for (const std::filesystem::path& file : *files) {
                if (isDicomImage(file) || extensionOf(file) == ".dcm") {
                    mSlices.emplace_back(file);
                }
            }
        }
        if (mSlices.empty() ||
            std::ranges::count(mSlices, mSlices.front().series, &DicomSlice::series) != std::ssize(mSlices)) {
            throw Error("it does not hold exactly one DICOM series; put each in a folder of its own");
        }
        const Direction normal = mSlices.front().normal();
        const auto placeOf = [&](const DicomSlice& slice) {
            return std::round(1e3 *
                              std::inner_product(normal.begin(), normal.end(), slice.origin.begin(), 0.0));
        };
        std::ranges::stable_sort(
            mSlices, {}, [&](const DicomSlice& slice) { return std::pair(placeOf(slice), slice.number); });
        mFrames =
            mSlices.front().hasPlace ? std::ranges::count(mSlices, placeOf(mSlices.front()), placeOf) : 1;
        const std::int64_t depth = std::ssize(mSlices) / mFrames;
        const double gap = (placeOf(mSlices.back()) - placeOf(mSlices.front())) /
                           static_cast<double>(std::max<std::int64_t>(depth - 1, 1));
        for (std::int64_t index = 0; index < std::ssize(mSlices); ++index) {
            const std::int64_t z = index / mFrames;
            if (z >= depth || std::abs(placeOf(mSlices[index]) - placeOf(mSlices.front()) -
                                       gap * static_cast<double>(z)) > gap / 5) {
                throw Error("its slices are not evenly spaced, so some may be missing near " +
                            mSlices[index].path.filename().string());
            }
        }
    }

    void takePlacement(std::int64_t depth) {
        const DicomSlice& first = mSlices.front();
        const Direction normal = first.normal();
        WorldMatrix world{};
        for (int row = 0; row < 3; ++row) {
            const double across =
                mSlices.size() > 1 && depth > 1
                    ? (mSlices.back().origin[row] - first.origin[row]) / static_cast<double>(depth - 1)
                    : normal[row] * mSides[2];
            // DICOM's first two axes point left and to the back.
            const double sign = row < 2 ? -1 : 1;
            world[row] = {sign * first.cosines[row] * mSides[0], sign * first.cosines[3 + row] * mSides[1],
                          sign * across, sign * first.origin[row]};
        }
        const double gap =
            std::abs(world[2][2] * normal[2] - world[0][2] * normal[0] - world[1][2] * normal[1]);
        mDescription.spacing =
            spacingFrom({mSides[0], mSides[1], first.hasPlace ? gap : 0}, {"mm", "mm", "mm"});
        mDescription.world = first.hasPlace ? std::optional(world) : std::nullopt;
    }

    void decode(std::int64_t index) {
        if (index == mDecoded) {
            return;
        }
        mDecoded = -1;
        gdcm::ImageReader reader;
        gdcm::ImageApplyLookupTable lookUp;
        const gdcm::Image* image = &reader.GetImage();
        readDicom(mSlices[index].path, reader, [&] {
            if (!reader.Read()) {
                return false;
            }
            if (image->GetPhotometricInterpretation() == gdcm::PhotometricInterpretation::PALETTE_COLOR) {
                lookUp.SetInput(*image);
                image = lookUp.Apply() ? &lookUp.GetOutput() : image;
            }
            const gdcm::ByteValue* plain = image->GetDataElement().GetByteValue();
            requireFreeMemory("it", image->GetBufferLength());
            mBytes.resize(image->GetBufferLength());
            return (plain == nullptr || plain->GetLength() >= mBytes.size()) &&
                   image->GetBuffer(reinterpret_cast<char*>(mBytes.data()));
        });
        const SampleType type = dicomType(image->GetPixelFormat());
        const std::int64_t samples = image->GetPixelFormat().GetSamplesPerPixel();
        const Indices shape{1, image->GetNumberOfDimensions() > 2 ? image->GetDimension(2) : 1,
                            image->GetRows(), image->GetColumns(), samples};
        if (elementsIn(shape) * (type.bits / 8) > mBytes.size()) {
            throw Error("damaged DICOM (it has fewer pixels than it says)");
        }
        const double slope = std::isnormal(image->GetSlope()) ? image->GetSlope() : 1;
        const SampleScale scale =
            samples == 3 ? fullScale(type)
                         : SampleScale{-image->GetIntercept() / slope, (1 - image->GetIntercept()) / slope};
        constexpr std::array planar{0, 1, 4, 2, 3};
        mChunk = {mBytes.data(), type,
                  scale,         {},
                  shape,         image->GetPlanarConfiguration() == 1 ? stridesOf(shape, planar) : Indices()};
        std::copy_n(image->GetSpacing(), 3, mSides.begin());
        mDecoded = index;
    }

    std::vector<DicomSlice> mSlices;
    std::int64_t mFrames = 1;
    std::int64_t mDecoded = -1; ///< The file that the members below are about.
    Bytes mBytes;
    ArrayChunk mChunk{};
    Direction mSides{};
};

/// A folder is a series if it has DICOM files, and no other images.
bool isDicom(const std::filesystem::path& path, ByteView start) {
    if (!isFolder(path)) {
        return beginsLikeDicom(start);
    }
    const auto [images, others] = listFolder(path, Subfolders::Ignored);
    return images.empty() ? std::ranges::any_of(others, isDicomImage)
                          : isDicomImage(images.front()) && isDicomImage(images.back());
}

} // namespace

ArrayFormat dicomFormat() {
    return {{".dcm"}, isDicom, openAs<DicomArray>};
}

} // namespace daub::io
