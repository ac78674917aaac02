#include "engine/readers/dicom_file.h"

#include "engine/base/error.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/size_limits.h"

#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcpxitem.h>
#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmdata/dctk.h>
#include <dcmtk/dcmimage/diregist.h>
#include <dcmtk/dcmimgle/dcmimage.h>
#include <dcmtk/dcmjpeg/djdecode.h>
#include <dcmtk/dcmjpls/djdecode.h>

#include <cmath>
#include <mutex>

namespace daub::io {
namespace {

void prepareDcmtk() {
    OFLog::configure(OFLogger::OFF_LOG_LEVEL);
    // Anonymisers and gateways often lose the types of tags.
    dcmEnableUnknownVRConversion.set(OFTrue);
    DcmRLEDecoderRegistration::registerCodecs();
    DJDecoderRegistration::registerCodecs();
    DJLSDecoderRegistration::registerCodecs();
}

SampleType dicomType(EP_Representation representation) {
    // They come in pairs of 8, 16 and 32 bits, the unsigned one first.
    return {representation % 2 == 0 ? SampleKind::Unsigned : SampleKind::Signed, 8 << representation / 2};
}

} // namespace

DicomFrame::Direction DicomFrame::normal() const {
    const std::array<double, 6>& c = cosines;
    return {c[1] * c[5] - c[2] * c[4], c[2] * c[3] - c[0] * c[5], c[0] * c[4] - c[1] * c[3]};
}

DicomFile::DicomFile(std::filesystem::path path)
    : mPath(std::move(path)), mFile(std::make_unique<DcmFileFormat>()) {
    static std::once_flag once;
    std::call_once(once, prepareDcmtk);
    if (const OFCondition status = mFile->loadFile(mPath.c_str()); status.bad()) {
        throw damaged(status.text());
    }
    if (!mFile->getDataset()->tagExistsWithValue(DCM_PixelData)) {
        throw damaged("it has no pixels");
    }
    mFrames =
        static_cast<int>(std::clamp<double>(number(DCM_NumberOfFrames, 0).value_or(1), 1, mostSlices + 1));
}

DicomFile::~DicomFile() = default;

Error DicomFile::damaged(const std::string& cause) const {
    return Error("damaged or unsupported DICOM (" + mPath.filename().string() + ": " + cause + ")");
}

/// Enhanced files keep a tag with each frame, or with all of them.
std::optional<double> DicomFile::number(const DcmTagKey& tag, int frame, int position) const {
    DcmItem* top = mFile->getDataset();
    DcmItem* own = nullptr;
    DcmItem* shared = nullptr;
    top->findAndGetSequenceItem(DCM_PerFrameFunctionalGroupsSequence, own, frame);
    top->findAndGetSequenceItem(DCM_SharedFunctionalGroupsSequence, shared);
    for (DcmItem* item : {own, shared, top}) {
        OFString text;
        if (item != nullptr && item->findAndGetOFString(tag, text, position, item != top).good() &&
            !text.empty()) {
            const double value = OFStandard::atof(text.c_str());
            return std::isfinite(value) ? std::optional(value) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::vector<DicomFrame> DicomFile::frames() const {
    OFString series;
    mFile->getDataset()->findAndGetOFString(DCM_SeriesInstanceUID, series);
    const bool isEnhanced = mFile->getDataset()->tagExists(DCM_PerFrameFunctionalGroupsSequence);
    std::vector<DicomFrame> all;
    for (int index = 0; index < mFrames; ++index) {
        DicomFrame& frame = all.emplace_back(DicomFrame{mPath, index, {series.data(), series.size()}});
        frame.number = static_cast<int>(std::clamp(number(DCM_InstanceNumber, index).value_or(0), -1e9, 1e9));
        frame.isTimed = number(DCM_FrameTime, index) || number(DCM_FrameTimeVector, index);
        for (int entry = 0; entry < 6; ++entry) {
            frame.cosines[entry] =
                number(DCM_ImageOrientationPatient, index, entry).value_or(frame.cosines[entry]);
        }
        const DcmTagKey spacing = number(DCM_PixelSpacing, index) ? DCM_PixelSpacing : DCM_ImagerPixelSpacing;
        frame.sides = {number(spacing, index, 1).value_or(0), number(spacing, index, 0).value_or(0),
                       number(DCM_SpacingBetweenSlices, index).value_or(0)};
        // Older files place their first frame, and may say how far the others lie from that.
        const double offset =
            isEnhanced || frame.isTimed
                ? 0
                : number(DCM_GridFrameOffsetVector, 0, index).value_or(index * frame.sides[2]);
        if (number(DCM_ImagePositionPatient, index)) {
            DicomFrame::Direction& origin = frame.origin.emplace();
            for (int axis = 0; axis < 3; ++axis) {
                origin[axis] =
                    number(DCM_ImagePositionPatient, index, axis).value_or(0) + offset * frame.normal()[axis];
            }
        }
    }
    return all;
}

/// DCMTK would fill in what is missing.
void DicomFile::requireAllPixels() const {
    DcmDataset& tags = *mFile->getDataset();
    const auto whole = [this](const DcmTagKey& tag) { return number(tag, 0).value_or(1); };
    requireRoomFor(static_cast<std::uint16_t>(whole(DCM_Columns)),
                   static_cast<std::uint16_t>(whole(DCM_Rows)), 3);
    OFString colours;
    tags.findAndGetOFString(DCM_PhotometricInterpretation, colours);
    const double samples = colours.find("422") != OFString_npos ? 2 : whole(DCM_SamplesPerPixel);
    DcmElement* pixels = nullptr;
    if (DcmXfer(tags.getOriginalXfer()).isNotEncapsulated() &&
        tags.findAndGetElement(DCM_PixelData, pixels).good() &&
        pixels->getLengthField() <
            whole(DCM_Columns) * whole(DCM_Rows) * samples * mFrames * whole(DCM_BitsAllocated) / 8) {
        throw damaged("it has fewer pixels than it says");
    }
}

/// DCMTK has no decoder for it.
ArrayChunk DicomFile::decodeJpeg2000(int frame) {
    DcmDataset& tags = *mFile->getDataset();
    DcmElement* element = nullptr;
    tags.findAndGetElement(DCM_PixelData, element);
    auto* pixels = dynamic_cast<DcmPixelData*>(element);
    DcmPixelSequence* fragments = nullptr;
    if (pixels == nullptr ||
        pixels->getEncapsulatedRepresentation(tags.getOriginalXfer(), nullptr, fragments).bad() ||
        (mFrames > 1 && fragments->card() != mFrames + 1UL)) {
        throw damaged("its frames cannot be told apart");
    }
    // The first fragment is a table of offsets.
    Bytes stream;
    for (unsigned long index = frame + 1; index < (mFrames > 1 ? frame + 2 : fragments->card()); ++index) {
        DcmPixelItem* fragment = nullptr;
        Uint8* bytes = nullptr;
        if (fragments->getItem(fragment, index).good() && fragment->getUint8Array(bytes).good() &&
            bytes != nullptr) {
            stream.insert(stream.end(), bytes, bytes + fragment->getLength());
        }
    }
    StoredImage stored = ImageFile(stream).stored(0, Intent::Numbers);
    const auto top = static_cast<float>(stored.details.fullScale);
    // Some streams are unsigned although the tags say otherwise.
    const float wrapsAbove = number(DCM_PixelRepresentation, 0) == 1 ? top / 2 : top;
    for (float& value : stored.samples.values()) {
        value = std::round(value * top);
        value -= value > wrapsAbove ? top + 1 : 0;
    }
    const std::span<const float> values = stored.samples.values();
    mBytes.resize(values.size_bytes());
    std::memcpy(mBytes.data(), values.data(), mBytes.size());
    return {mBytes.data(),
            sampleTypeOf<float>,
            {0, top},
            {},
            {1, 1, stored.size().height, stored.size().width, stored.samples.count()},
            {0, 0, stored.size().width, 1, stored.samples.view().planeStride}};
}

ArrayChunk DicomFile::decode(int frame) {
    requireAllPixels();
    DcmDataset& tags = *mFile->getDataset();
    const E_TransferSyntax syntax = tags.getOriginalXfer();
    ArrayChunk chunk{};
    if (syntax == EXS_JPEG2000 || syntax == EXS_JPEG2000LosslessOnly) {
        chunk = decodeJpeg2000(frame);
    } else {
        // DCMTK would round what it rescales. Packed bits cannot be read a frame at a time.
        const unsigned long flags =
            (tags.tagExists(DCM_ModalityLUTSequence) ? 0 : CIF_IgnoreModalityTransformation) |
            (number(DCM_BitsAllocated, 0) == 1 ? 0 : CIF_UsePartialAccessToPixelData);
        DicomImage image(&tags, syntax, flags, frame, 1);
        if (image.getStatus() != EIS_Normal || image.getInterData() == nullptr) {
            throw damaged(DicomImage::getString(image.getStatus()));
        }
        const DiPixel& decoded = *image.getInterData();
        const SampleType type = dicomType(decoded.getRepresentation());
        const auto width = static_cast<std::int64_t>(image.getWidth());
        const auto height = static_cast<std::int64_t>(image.getHeight());
        if (decoded.getInputCount() < image.getWidth() * image.getHeight()) {
            throw damaged("it has fewer pixels than it says");
        }
        mBytes.clear();
        for (int plane = 0; plane < decoded.getPlanes(); ++plane) {
            const auto* bytes = image.isMonochrome() != 0
                                    ? static_cast<const std::uint8_t*>(decoded.getData())
                                    : static_cast<const std::uint8_t* const*>(decoded.getData())[plane];
            mBytes.insert(mBytes.end(), bytes, bytes + width * height * (type.bits / 8));
        }
        chunk = {mBytes.data(),
                 type,
                 {0, std::ldexp(1.0, image.getDepth()) - 1},
                 {},
                 {1, 1, height, width, decoded.getPlanes()},
                 {0, 0, width, 1, width * height}};
    }
    if (chunk.shape.back() == 1) {
        const double given = number(DCM_RescaleSlope, frame).value_or(1);
        const double slope = std::isnormal(given) ? given : 1;
        const double intercept = number(DCM_RescaleIntercept, frame).value_or(0);
        chunk.scale = {-intercept / slope, (1 - intercept) / slope};
    }
    return chunk;
}

} // namespace daub::io
