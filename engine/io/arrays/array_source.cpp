#include "engine/io/arrays/array_source.h"

#include "engine/io/arrays/array_chunk.h"
#include "engine/io/arrays/axes.h"
#include "engine/io/images/size_limits.h"

#include <algorithm>
#include <utility>

namespace daub::io {

ArraySource::ArraySource(const std::filesystem::path& path, const std::string& axes, Intent intent)
    : ArraySource(
          path.string(),
          withContext("cannot read " + path.string(), [&] { return arrayFormatOf(path).open(path, intent); }),
          axes) {}

ArraySource::ArraySource(std::string name, std::unique_ptr<StoredArray> array, const std::string& axes)
    : mName(std::move(name)), mArray(std::move(array)) {
    withContext("cannot read " + mName, [&] {
        elementsIn(description().shapes.front());
        if (description().axes.size() < 2) {
            throw Error("it has fewer than two dimensions");
        }
        mAxes = axesFrom(axes.empty() ? likelyAxes(description()) : axes, description());
        takeLayout();
    });
}

void ArraySource::takeLayout() {
    const ArrayDescription& array = description();
    const auto lengthOf = [&](const Indices& shape, std::string_view letters) {
        std::int64_t product = 1;
        for (std::size_t place = 0; place < mAxes.size(); ++place) {
            product *= letters.find(mAxes[place]) == std::string_view::npos ? 1 : shape[place];
        }
        return product;
    };
    const auto length = [&](std::string_view letters) { return lengthOf(array.shapes.front(), letters); };
    constexpr int mostChannels = 1000;
    if (std::max(length("X"), length("Y")) > longestSide || length("ZT") > mostSlices ||
        length("CS") > mostChannels) {
        throw Error("its shape, " + describeShape(array) + ", is over the limit of " +
                    std::to_string(longestSide) + " pixels a side, " + std::to_string(mostSlices) +
                    " slices or " + std::to_string(mostChannels) + " channels");
    }
    const auto sizeOf = [&](const Indices& shape) {
        return Size{static_cast<int>(lengthOf(shape, "X")), static_cast<int>(lengthOf(shape, "Y"))};
    };
    Size size = sizeOf(array.shapes.front());
    mLayout = {{size.width, size.height, static_cast<int>(length("Z"))},
               static_cast<int>(length("T")),
               static_cast<int>(length("CS")),
               array.isColour && length("CS") == 3,
               array.fullScale,
               array.spacing,
               array.world};
    if (std::optional<Spacing>& spacing = mLayout.spacing; spacing && spacing->sides[2] == 0) {
        // A guess would make every volume and surface wrong.
        spacing->sides[2] = spacing->sides[0];
        spacing = mLayout.extent.z == 1 ? spacing : std::nullopt;
    }
    if (std::ssize(array.channelNames) == mLayout.channels &&
        !std::ranges::all_of(array.channelNames, &std::string::empty)) {
        mLayout.channelNames = array.channelNames;
    }
    mLevels = {0};
    for (int level = 1; level < std::ssize(array.shapes); ++level) {
        const Indices& shape = array.shapes[level];
        if (shape.size() == mAxes.size() && lengthOf(shape, "TZCS") == length("TZCS") &&
            lengthOf(shape, "Z") == length("Z") && lengthOf(shape, "T") == length("T") &&
            lengthOf(shape, "X") < size.width && lengthOf(shape, "Y") <= size.height) {
            mLayout.reductions.push_back(size = sizeOf(shape));
            mLevels.push_back(level);
        }
    }
}

Raster<float> ArraySource::read(int reduction, int frame, const Cuboid& cuboid) const {
    const Extent extent = cuboid.extent();
    requireFreeMemory(describe(extent) + " of " + mName, voxelsIn(extent) * mLayout.channels * sizeof(float));
    Raster<float> samples(stacked(extent), mLayout.channels);
    const Indices& shape = description().shapes[mLevels[reduction]];
    ArrayWindow window{Indices(shape.size()), shape, Indices(shape.size()), static_cast<int>(mAxes.find('X')),
                       samples.values().data()};
    std::int64_t channelStride = samples.view().planeStride;
    for (std::size_t place = shape.size(); place-- > 0;) {
        if (const std::size_t axis = std::string_view("XYZ").find(mAxes[place]);
            axis != std::string_view::npos) {
            window.start[place] = cuboid.begin[static_cast<int>(axis)];
            window.count[place] = extent[static_cast<int>(axis)];
            window.strides[place] = std::array<std::int64_t, 3>{
                1, extent.x, static_cast<std::int64_t>(sliceOf(extent).area())}[axis];
        } else if (mAxes[place] == 'T') {
            window.start[place] = frame;
            window.count[place] = 1;
        } else {
            window.strides[place] = std::exchange(channelStride, channelStride * shape[place]);
        }
    }
    const std::scoped_lock lock(mMutex);
    withContext("cannot read " + mName, [&] { mArray->read(mLevels[reduction], window); });
    return samples;
}

bool isVolume(const ImageLayout& layout) {
    return layout.slices() > 1 || sliceOf(layout.extent).area() > largestUntiledSlice;
}

} // namespace daub::io
