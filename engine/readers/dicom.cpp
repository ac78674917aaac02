// A DICOM file, or a folder with one series.
#include "engine/io/files/opened_file.h"
#include "engine/io/files/text.h"
#include "engine/io/images/image_folder.h"
#include "engine/io/images/pixel_size.h"
#include "engine/io/images/size_limits.h"
#include "engine/readers/dicom_file.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub::io {
namespace {

bool beginsLikeDicom(ByteView start) {
    return start.size() >= 132 && asText(start).substr(128, 4) == "DICM";
}

bool isDicomImage(const std::filesystem::path& path) try {
    return path.filename() != "DICOMDIR" && beginsLikeDicom(OpenedFile(path).start(132));
} catch (const Error&) {
    return false;
}

class DicomArray : public StoredArray {
public:
    DicomArray(const std::filesystem::path& path, Intent /*intent*/) {
        takeFrames(path);
        sortByPlace();
        const DicomFrame& first = mFrames.front();
        const ArrayChunk chunk = decode(first);
        const std::int64_t depth = std::ssize(mFrames) / mTimes;
        mDescription.shapes = {{mTimes, depth, chunk.shape[2], chunk.shape[3], chunk.shape[4]}};
        mDescription.axes = first.origin || first.sides[2] > 0 ? "TZYXS" : "TQYXS";
        mDescription.isColour = true;
        mDescription.fullScale = chunk.shape[4] == 3 ? chunk.scale.one : 1;
        takePlacement(depth);
    }

    void read(int /*level*/, const ArrayWindow& window) override {
        const Indices& shape = mDescription.shapes.front();
        forEachArrayIndex({window.start[0], window.start[1]}, {window.count[0], window.count[1]},
                          [&](const Indices& at) {
                              const DicomFrame& frame = mFrames[at[1] * mTimes + at[0]];
                              ArrayChunk chunk = decode(frame);
                              if (chunk.shape != Indices{1, 1, shape[2], shape[3], shape[4]}) {
                                  throw Error(frame.path.filename().string() +
                                              " differs in size from the rest of its series");
                              }
                              chunk.start = {at[0], at[1], 0, 0, 0};
                              copyChunk(chunk, window);
                          });
    }

private:
    void takeFrames(const std::filesystem::path& path) {
        const FolderListing listing =
            isFolder(path) ? listFolder(path, Subfolders::Ignored) : FolderListing{{path}, {}};
        for (const auto* files : {&listing.images, &listing.others}) {
            for (const std::filesystem::path& file : *files) {
                if (isDicomImage(file) || extensionOf(file) == ".dcm") {
                    std::ranges::move(DicomFile(file).frames(), std::back_inserter(mFrames));
                }
            }
        }
        if (mFrames.empty() ||
            std::ranges::count(mFrames, mFrames.front().series, &DicomFrame::series) != std::ssize(mFrames)) {
            throw Error("it does not hold exactly one DICOM series; put each in a folder of its own");
        }
    }

    /// Along the first one's normal. Those in one place follow each other in time.
    void sortByPlace() {
        const DicomFrame::Direction normal = mFrames.front().normal();
        const auto placeOf = [&](const DicomFrame& frame) {
            return frame.origin ? std::round(1e3 * std::inner_product(normal.begin(), normal.end(),
                                                                      frame.origin->begin(), 0.0))
                                : 0;
        };
        std::ranges::stable_sort(
            mFrames, {}, [&](const DicomFrame& frame) { return std::pair(placeOf(frame), frame.number); });
        const DicomFrame& first = mFrames.front();
        mTimes = first.origin || first.isTimed
                     ? std::max<std::int64_t>(std::ranges::count(mFrames, placeOf(first), placeOf), 1)
                     : 1;
        const std::int64_t depth = std::ssize(mFrames) / mTimes;
        const double gap = (placeOf(mFrames.back()) - placeOf(first)) /
                           static_cast<double>(std::max<std::int64_t>(depth - 1, 1));
        for (std::int64_t index = 0; index < std::ssize(mFrames); ++index) {
            const std::int64_t z = index / mTimes;
            if (z >= depth ||
                std::abs(placeOf(mFrames[index]) - placeOf(first) - gap * static_cast<double>(z)) > gap / 5) {
                throw Error("its slices are not evenly spaced, so some may be missing near " +
                            mFrames[index].path.filename().string());
            }
        }
    }

    void takePlacement(std::int64_t depth) {
        const DicomFrame& first = mFrames.front();
        const DicomFrame::Direction normal = first.normal();
        std::array<double, 3> sides = first.sides;
        if (const std::optional<DicomFrame::Direction>& last = mFrames.back().origin;
            first.origin && last && sides[0] > 0) {
            WorldMatrix& world = mDescription.world.emplace();
            sides[2] = 0;
            for (int row = 0; row < 3; ++row) {
                const double origin = (*first.origin)[row];
                const double across = depth > 1 ? ((*last)[row] - origin) / static_cast<double>(depth - 1)
                                                : normal[row] * sides[0];
                sides[2] += across * normal[row];
                // DICOM's first two axes point left and to the back.
                const double sign = row < 2 ? -1 : 1;
                world[row] = {sign * first.cosines[row] * sides[0], sign * first.cosines[3 + row] * sides[1],
                              sign * across, sign * origin};
            }
        }
        mDescription.spacing = spacingFrom(sides, {"mm", "mm", "mm"});
    }

    ArrayChunk decode(const DicomFrame& frame) {
        return (mOpen && mOpen->path() == frame.path ? *mOpen : mOpen.emplace(frame.path))
            .decode(frame.index);
    }

    std::vector<DicomFrame> mFrames;
    std::int64_t mTimes = 1;
    std::optional<DicomFile> mOpen;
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
