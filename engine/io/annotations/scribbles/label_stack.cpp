#include "engine/io/annotations/scribbles/label_stack.h"

#include "engine/data/runs.h"
#include "engine/data/volume.h"
#include "engine/io/arrays/array_source.h"
#include "engine/io/arrays/axes.h"
#include "engine/io/arrays/whole_or_page.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <cmath>

namespace daub::io {
namespace {

/// Grey may have been saved as colour.
LabelMap idsFromSamples(const Raster<float>& samples, double fullScale) {
    LabelMap ids(samples.size());
    const std::span<const float> values = samples.values();
    const std::size_t area = ids.values().size();
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index] == 0 && index < area) {
            continue;
        }
        const double value = values[index] * fullScale;
        if (index >= area && values[index] != values[index % area]) {
            throw Error("it has colours, but the strokes of a volume or a slide are label ids, as grey "
                        "values or palette indices");
        }
        if (!(value > -0.01 && value < 255.01) || std::abs(value - std::round(value)) > 0.01) {
            throw Error("it has the value " + formatNumber(value, std::chars_format::general, 6) +
                        ", but label ids are whole numbers from 0 to 255");
        }
        ids.values()[index % area] = static_cast<LabelId>(std::lround(value));
    }
    return ids;
}

LabelStore storeFrom(const ArraySource& source, const std::filesystem::path& path) {
    const ImageLayout& layout = source.layout();
    const Size size = sliceOf(layout.extent);
    constexpr int mostValues = 1 << 24;
    const int rows = roundUp(std::clamp(mostValues / size.width / layout.channels, 1, 1024), 128);
    LabelStore store(size, layout.slices());
    for (int slice = 0; slice < layout.slices(); ++slice) {
        for (int y = 0; y < size.height; y += rows) {
            const Rect band = Rect{0, y, size.width, rows}.clippedTo(size);
            const Raster<float> samples =
                source.read(0, slice / layout.extent.z, Cuboid::of(band, slice % layout.extent.z));
            store.write(band,
                        withContext("cannot read " + path.string(),
                                    [&] { return idsFromSamples(samples, layout.fullScale); })
                            .view(),
                        slice);
        }
    }
    return store;
}

/// Whether an axis points the other way, as it does after many a conversion from DICOM.
bool isMirrored(const ImageLayout& labels, const ImageLayout& image) {
    if (!labels.world || !image.world) {
        return false;
    }
    const auto directionOf = [](const WorldMatrix& world, int row, int axis) {
        return world[row][axis] / std::hypot(world[0][axis], world[1][axis], world[2][axis]);
    };
    for (int entry = 0; entry < 9; ++entry) {
        if (std::abs(directionOf(*labels.world, entry / 3, entry % 3) -
                     directionOf(*image.world, entry / 3, entry % 3)) > 1.2) {
            return true;
        }
    }
    return false;
}

std::string describeSlices(const ImageLayout& layout) {
    return describe(layout.extent) +
           (layout.frames > 1 ? " in " + std::to_string(layout.frames) + " frames" : "");
}

} // namespace

bool isLabelStack(const std::filesystem::path& path) {
    return !hasPages(path) ||
           (!axesToReadWhole(path, Joining::Slices).empty() && isVolume(ArraySource(path).layout()));
}

LabelStore enlargedToSlide(const LabelStore& small, Size size, const std::filesystem::path& path) {
    if (small.size() == size) {
        return small;
    }
    const auto edge = [](int place, int from, int to) {
        return static_cast<int>((std::int64_t{place} * to + from - 1) / from);
    };
    const auto [width, height] = small.size();
    if (size.area() <= largestWholeSlice || width >= size.width ||
        std::abs(height - 1.0 * size.height * width / size.width) > 1 + 1.0 * size.height / size.width) {
        throw Error("the sizes differ: " + path.string() + " is " + describe(small.size()) +
                    " but the image is " + describe(size));
    }
    LabelStore large(size, small.depth());
    for (const Cuboid& part : small.paintedParts()) {
        const Rect area = part.area();
        LabelMap ids(area.size());
        small.read(area, ids.view(), part.begin.z);
        for (const LabelId id : small.labels()) {
            for (const PixelRun& run :
                 runsWhere(area, [&](int x, int y) { return ids(x - area.x, y - area.y) == id; })) {
                const Point corner{edge(run.begin, width, size.width), edge(run.y, height, size.height)};
                large.fill({corner.x, corner.y, edge(run.end, width, size.width) - corner.x,
                            edge(run.y + 1, height, size.height) - corner.y},
                           id, part.begin.z);
            }
        }
    }
    return large;
}

LabelStore readLabelStack(const std::filesystem::path& path, const ImageLayout& image, std::string axes) {
    std::optional<ArraySource> source(std::in_place, path, "", Intent::Numbers);
    std::erase(axes, 'C');
    if (const std::string own = shortAxes(source->axes(), source->description());
        source->description().axes.find('Q') != std::string::npos && own != axes &&
        own.size() == axes.size()) {
        source.emplace(path, axes, Intent::Numbers);
    }
    const ImageLayout& layout = source->layout();
    // Programs disagree on whether a plain stack is one of depth or of time.
    const bool hasSlices = layout.slices() == image.slices() &&
                           (layout.frames == image.frames || layout.frames == 1 || layout.extent.z == 1);
    if (!hasSlices) {
        throw Error("the sizes differ: " + path.string() + " is " + describeSlices(layout) +
                    " but the image is " + describeSlices(image) +
                    (layout.slices() == 1 && image.slices() > 1
                         ? "; choose a slice with --page, or name its --axes"
                         : ""));
    }
    if (isMirrored(layout, image)) {
        throw Error(path.string() + " is mirrored against the image, by the orientations in their headers; "
                                    "save it on the image's own grid");
    }
    return enlargedToSlide(storeFrom(*source, path), sliceOf(image.extent), path);
}

std::vector<LabelId> idsInLabelStack(const std::filesystem::path& path) {
    return storeFrom(ArraySource(path, "", Intent::Numbers), path).labels();
}

} // namespace daub::io
