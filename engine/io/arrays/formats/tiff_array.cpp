// All of a TIFF as one array: a stack, an ImageJ hyperstack, an OME-TIFF or a pyramid.
#include "engine/io/arrays/array_chunk.h"
#include "engine/io/files/json_field.h"
#include "engine/io/files/text.h"
#include "engine/io/images/pixel_size.h"
#include "engine/io/images/size_limits.h"
#include "engine/io/images/tiff/imagej.h"
#include "engine/io/images/tiff/ome_xml.h"
#include "engine/io/images/tiff/tiff_channels.h"
#include "engine/io/images/tiff/tiff_handle.h"
#include "engine/io/images/tiff/tiff_pixels.h"
#include "engine/io/images/tiff/tiff_reader.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub::io {
namespace {

struct TiffDirectory {
    toff_t offset;
    Size size;
    bool isReduced;
    std::vector<toff_t> subdirectories;
};

TiffDirectory currentDirectory(const TiffHandle& tiff) {
    const auto side = [&](std::uint32_t tag) {
        return static_cast<int>(std::min<std::uint32_t>(tiff.field<std::uint32_t>(tag), 1 << 30));
    };
    std::uint16_t count = 0;
    const toff_t* offsets = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_SUBIFD, &count, &offsets);
    return {TIFFCurrentDirOffset(tiff.get()),
            {side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)},
            (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0,
            {offsets, offsets + count}};
}

/// One of the files that an array lies in.
struct TiffFile {
    explicit TiffFile(const std::filesystem::path& path)
        : handle(path, "r"), description(handle.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "")),
          unlisted(unlistedPages(handle, description)) {
        directories.push_back(currentDirectory(handle));
        while (TIFFLastDirectory(handle.get()) == 0) {
            handle.forgetComplaint();
            if (TIFFReadDirectory(handle.get()) == 0) {
                handle.check(false);
            }
            directories.push_back(currentDirectory(handle));
        }
    }

    void goTo(toff_t offset) {
        if (offset != TIFFCurrentDirOffset(handle.get()) && TIFFSetSubDirectory(handle.get(), offset) == 0) {
            handle.check(false);
        }
        // libtiff also complains of tags that it then does without.
        handle.forgetComplaint();
    }

    TiffHandle handle;
    std::string description;
    int unlisted;
    std::vector<TiffDirectory> directories;
};

bool isSmallerCopy(Size small, Size large) {
    const double ratio = static_cast<double>(small.width) / large.width;
    return small.width > 0 && small.width < large.width &&
           std::abs(small.height - ratio * large.height) <=
               1 + small.height / 100.0 + 1.0 * large.height / large.width;
}

class TiffArray : public StoredArray {
public:
    TiffArray(const std::filesystem::path& path, Intent intent) : mPath(path), mIntent(intent), mFile(path) {
        const std::vector<TiffDirectory>& all = mFile.directories;
        const TiffDirectory& largest =
            *std::ranges::max_element(all, {}, [](const TiffDirectory& any) { return any.size.area(); });
        mSize = all.front().isReduced || isSmallerCopy(all.front().size, largest.size) ? largest.size
                                                                                       : all.front().size;
        Indices shape = takePlanes();
        StoredImage first = readPlane(0, 0, {0, 0, 1, 1});
        requireWhole();
        shape.insert(shape.end(), {mSize.height, mSize.width, first.samples.count()});
        mDescription.shapes = {shape};
        mDescription.axes += "YXS";
        mDescription.fullScale = first.details.fullScale;
        mDescription.isColour = first.isColour;
        if (!mDescription.spacing) {
            takeSpacing();
        }
        const bool hasJoinedChannels =
            isFromImageJ(mFile.description) &&
            parseNumber<int>(imageJField(mFile.description, "channels")) == std::ssize(mPlanes);
        mDescription.firstPage = mSize != all.front().size                  ? FirstPage::Overview
                                 : mPlanes.size() == 1 || hasJoinedChannels ? FirstPage::All
                                                                            : FirstPage::Part;
        takeReductions();
    }

    void read(int level, const ArrayWindow& window) override {
        const Indices& shape = mDescription.shapes[level];
        const std::size_t y = shape.size() - 3;
        const Rect area{static_cast<int>(window.start[y + 1]), static_cast<int>(window.start[y]),
                        static_cast<int>(window.count[y + 1]), static_cast<int>(window.count[y])};
        const Indices strides = stridesOf({shape.begin(), shape.end() - 3});
        forEachArrayIndex({window.start.begin(), window.start.end() - 3},
                          {window.count.begin(), window.count.end() - 3}, [&](Indices at) {
                              const StoredImage plane = readPlane(
                                  std::inner_product(at.begin(), at.end(), strides.begin(), std::int64_t{0}),
                                  level, area);
                              if (plane.samples.count() != shape.back() ||
                                  plane.details.fullScale != mDescription.fullScale) {
                                  throw Error("its pages differ in their channels or types");
                              }
                              at.insert(at.end(), {area.y, area.x, 0});
                              copyPlanes(plane.samples, at, window);
                          });
    }

private:
    struct Plane {
        int directory = -1;
        std::string file = {}; ///< Empty for the one that was opened.
    };

    /// Names the axes before Y, and returns their lengths.
    Indices takePlanes() {
        std::vector<OmeImage> images = omeImagesIn(mFile.description);
        if (!images.empty()) {
            return takeOmePlanes(*std::ranges::max_element(
                images, {}, [](const OmeImage& image) { return image.size.area(); }));
        }
        for (int index = 0; index < std::ssize(mFile.directories) + mFile.unlisted; ++index) {
            const TiffDirectory& directory = mFile.directories[mFile.unlisted > 0 ? 0 : index];
            if (directory.size == mSize && (!directory.isReduced || mPlanes.empty())) {
                mPlanes.push_back({index});
            }
        }
        Indices lengths = isFromImageJ(mFile.description) ? imageJLengths() : shapedLengths();
        if (lengths.empty()) {
            mDescription.axes = "Q";
            return {std::ssize(mPlanes)};
        }
        if (elementsIn(lengths) != mPlanes.size()) {
            throw Error("damaged TIFF (it describes " + std::to_string(elementsIn(lengths)) +
                        " pages, but has " + std::to_string(mPlanes.size()) + ")");
        }
        return lengths;
    }

    Indices imageJLengths() {
        // The order lists the fastest axis first.
        const std::string order = imageJField(mFile.description, "order");
        Indices lengths;
        for (const char letter :
             std::ranges::is_permutation(order, std::string_view("czt")) ? order : "czt") {
            const char* key = letter == 'c' ? "channels" : letter == 'z' ? "slices" : "frames";
            lengths.insert(lengths.begin(),
                           parseNumber<int>(imageJField(mFile.description, key)).value_or(1));
            mDescription.axes.insert(0, 1, static_cast<char>(letter - 'a' + 'A'));
        }
        return elementsIn(lengths) > 1 ? lengths : Indices();
    }

    /// tifffile notes an array's shape, and its axes if it was told them.
    Indices shapedLengths() {
        if (!mFile.description.starts_with("{\"") ||
            mFile.description.find("\"shape\"") == std::string::npos) {
            return {};
        }
        const JsonField json = JsonField::parse(bytesOf(mFile.description));
        const std::string axes = json.find("axes") ? json.at("axes").text() : "";
        Indices lengths;
        for (const JsonField& length : json.elementsAt("shape")) {
            if (elementsIn(lengths) >= mPlanes.size()) {
                break;
            }
            const char axis = lengths.size() < axes.size() ? axes[lengths.size()] : 'Q';
            mDescription.axes += axis == 'T' || axis == 'Z' || axis == 'C' ? axis : 'Q';
            lengths.push_back(length.integer(1, std::numeric_limits<int>::max()));
        }
        // Pages may have been appended one by one.
        return elementsIn(lengths) == mPlanes.size() ? lengths : Indices();
    }

    Indices takeOmePlanes(const OmeImage& image) {
        Indices lengths(image.lengths.begin(), image.lengths.end());
        const auto count = static_cast<std::int64_t>(elementsIn(lengths));
        if (count > mostSlices) {
            throw Error("it has over " + std::to_string(mostSlices) + " planes");
        }
        mSize = image.size;
        mPlanes.resize(count);
        const Indices strides = stridesOf(lengths);
        for (const OmeImage::PlaneRun& run :
             image.runs.empty() ? std::vector<OmeImage::PlaneRun>(1) : image.runs) {
            const std::int64_t first =
                std::inner_product(run.first.begin(), run.first.end(), strides.begin(), std::int64_t{0});
            for (int index = 0; index < run.count.value_or(count) && first >= 0 && first + index < count &&
                                run.directory <= mostSlices;
                 ++index) {
                mPlanes[first + index] = {run.directory + index, std::filesystem::path(run.file).filename()};
            }
        }
        // A lone file may have been renamed since it named itself.
        if (std::ranges::count(mPlanes, mPlanes.front().file, &Plane::file) == count) {
            std::ranges::for_each(mPlanes, [](Plane& plane) { plane.file.clear(); });
        }
        mDescription.axes = image.order;
        mDescription.spacing = image.spacing;
        mDescription.channelNames = image.channelNames;
        return lengths;
    }

    void takeSpacing() {
        const std::optional<Calibration> pixel = tiffCalibration(mFile.handle, mFile.description);
        const std::string given = imageJField(mFile.description, "spacing");
        if (!pixel && (given.empty() || imageJField(mFile.description, "unit") != "pixel")) {
            return;
        }
        const auto side = [&](std::uint32_t tag) { return 1 / mFile.handle.field<float>(tag, 1); };
        const auto [width, height, unit] =
            pixel.value_or(Calibration{side(TIFFTAG_XRESOLUTION), side(TIFFTAG_YRESOLUTION), ""});
        // ImageJ leaves out a spacing of one unit.
        const double depth =
            std::abs(parseNumber<double>(given).value_or(isFromImageJ(mFile.description) ? 1 : 0));
        const std::string zUnit = imageJField(mFile.description, "zunit");
        mDescription.spacing =
            spacingFrom({width, height, depth}, {unit, unit, zUnit.empty() ? unit : zUnit});
    }

    /// They are each plane's subdirectories, or else a lone plane's other directories.
    void takeReductions() {
        const Plane& plane = mPlanes.front();
        std::vector<TiffDirectory> candidates =
            mPlanes.size() == 1 ? mFile.directories : std::vector<TiffDirectory>();
        TiffFile& file = fileOf(plane);
        const std::vector<toff_t> subdirectories = file.directories[plane.directory].subdirectories;
        mInSubdirectories = !subdirectories.empty();
        candidates.resize(mInSubdirectories ? 0 : candidates.size());
        for (const toff_t offset : subdirectories) {
            file.goTo(offset);
            candidates.push_back(currentDirectory(file.handle));
        }
        Size last = mSize;
        for (int index = 0; index < std::ssize(candidates); ++index) {
            const Size size = candidates[index].size;
            file.goTo(candidates[index].offset);
            // Thumbnails and labels have strips, and often another type.
            if (size.width < last.width && isSmallerCopy(size, mSize) &&
                TIFFIsTiled(file.handle.get()) != 0 &&
                (file.handle.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_MASK) == 0) {
                Indices shape = mDescription.shapes.front();
                shape.end()[-3] = size.height;
                shape.end()[-2] = size.width;
                mDescription.shapes.push_back(shape);
                mReductions.push_back(index);
                last = size;
            }
        }
    }

    /// A copy that was cut short lacks the end of its first or its last plane.
    void requireWhole() {
        for (const std::size_t index : {mPlanes.size() - 1, std::size_t{0}}) {
            readPlane(index, 0, {mSize.width - 1, mSize.height - 1, 1, 1});
        }
    }

    TiffFile& fileOf(const Plane& plane) {
        if (plane.file.empty()) {
            return mFile;
        }
        if (!mOther || mOtherName != plane.file) {
            withContext(plane.file, [&] { mOther.emplace(mPath.parent_path() / plane.file); });
            mOtherName = plane.file;
        }
        return *mOther;
    }

    StoredImage readPlane(std::size_t index, int level, Rect area) {
        const Plane& plane = mPlanes[index];
        TiffFile& file = fileOf(plane);
        const auto listed = static_cast<std::size_t>(file.unlisted > 0 ? 0 : plane.directory);
        if (listed >= file.directories.size() ||
            (level > 0 && mInSubdirectories &&
             mReductions[level - 1] >= std::ssize(file.directories[listed].subdirectories))) {
            throw Error("damaged TIFF (it lacks plane " + std::to_string(index + 1) + " of " +
                        std::to_string(mPlanes.size()) + ")");
        }
        file.goTo(level == 0          ? file.directories[listed].offset
                  : mInSubdirectories ? file.directories[listed].subdirectories[mReductions[level - 1]]
                                      : file.directories[mReductions[level - 1]].offset);
        file.handle.shiftPixels(file.unlisted > 0 ? plane.directory : 0);
        const Size size = currentDirectory(file.handle).size;
        if (level == 0 ? size != mSize || size.area() == 0
                       : size.width < area.right() || size.height < area.bottom()) {
            throw Error("its pages differ in size");
        }
        StoredImage stored;
        stored.samples = readTiffChannels<float>(file.handle, mFile.description, mIntent, stored, area);
        if (mIntent == Intent::Numbers) {
            takeIndicesAsSamples(stored);
        }
        return stored;
    }

    std::filesystem::path mPath;
    Intent mIntent;
    TiffFile mFile;
    std::optional<TiffFile> mOther;
    std::string mOtherName;
    Size mSize;
    std::vector<Plane> mPlanes;
    bool mInSubdirectories = false;
    std::vector<int> mReductions; ///< The number of each one's directory or subdirectory.
};

} // namespace

ArrayFormat tiffArrayFormat() {
    return {{},
            [](const std::filesystem::path& /*path*/, ByteView start) { return isTiff(start); },
            openAs<TiffArray>};
}

} // namespace daub::io
