#include "engine/data/volume.h"

#include "engine/base/parallel.h"
#include "engine/data/value_range.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub {
namespace {

class MemorySource : public ImageSource {
public:
    MemorySource(ImageLayout layout, Raster<float> samples)
        : mLayout(std::move(layout)), mSamples(std::move(samples)) {
        mLayout.reductions.clear();
    }

    const ImageLayout& layout() const override { return mLayout; }

    Raster<float> read(int /*reduction*/, int frame, const Cuboid& cuboid) const override {
        const Extent extent = cuboid.extent();
        Raster<float> part(stacked(extent), mSamples.count());
        for (int z = 0; z < extent.z; ++z) {
            Rect area = cuboid.area();
            area.y += (frame * mLayout.extent.z + cuboid.begin.z + z) * mLayout.extent.y;
            copyPixels(mSamples.view().crop(area), part.view().crop({0, z * extent.y, extent.x, extent.y}));
        }
        return part;
    }

private:
    ImageLayout mLayout;
    Raster<float> mSamples;
};

/// A small one is read at once, so that damage shows at once and sections across it are quick.
std::shared_ptr<const ImageSource> inMemoryIfSmall(std::shared_ptr<const ImageSource> source) {
    constexpr std::size_t mostValues = 1 << 26;
    const ImageLayout& layout = source->layout();
    const Extent extent = layout.extent;
    if (sliceOf(extent).area() > mostValues / layout.slices() / layout.channels ||
        !layout.reductions.empty()) {
        return source;
    }
    Raster<float> samples({extent.x, extent.y * layout.slices()}, layout.channels);
    for (int frame = 0; frame < layout.frames; ++frame) {
        const int rows = stacked(extent).height;
        copyPixels(source->read(0, frame, {{}, extent}).view(),
                   samples.view().crop({0, frame * rows, extent.x, rows}));
    }
    return std::make_shared<const MemorySource>(layout, std::move(samples));
}

/// Where a level's pixels begin among those of a stored one, along one axis.
class CellEdges {
public:
    CellEdges(int level, int fullLength, int storedLength) : mStoredLength(storedLength) {
        // Writers round a reduced length either way.
        const double ratio = static_cast<double>(fullLength) / storedLength;
        const double whole = std::round(ratio);
        mStep = std::ldexp(1.0, level) / (std::abs(fullLength / whole - storedLength) <= 1 ? whole : ratio);
    }

    int begin(int cell) const { return std::min(static_cast<int>(cell * mStep), mStoredLength - 1); }
    int end(int cell) const {
        return std::clamp(static_cast<int>((cell + 1) * mStep), begin(cell) + 1, mStoredLength);
    }

private:
    int mStoredLength;
    double mStep;
};

/// `cells` says where the target lies in its level.
void averageCells(ConstFloatPlanes stored, const CellEdges& across, const CellEdges& down, Rect cells,
                  FloatPlanes target) {
    const Point corner{across.begin(cells.x), down.begin(cells.y)};
    forEachRange(cells.height * target.count, [&](int first, int last) {
        std::vector<float> sums(stored.size.width);
        for (int line = first; line < last; ++line) {
            const int y = line % cells.height;
            const int channel = line / cells.height;
            const int top = down.begin(cells.y + y);
            const int bottom = down.end(cells.y + y);
            std::ranges::fill(sums, 0.0F);
            for (int row = top; row < bottom; ++row) {
                std::transform(sums.begin(), sums.end(), stored.row(row - corner.y, channel), sums.begin(),
                               std::plus());
            }
            for (int x = 0; x < cells.width; ++x) {
                const int left = across.begin(cells.x + x) - corner.x;
                const int right = across.end(cells.x + x) - corner.x;
                target(x, y, channel) = std::accumulate(sums.begin() + left, sums.begin() + right, 0.0F) /
                                        static_cast<float>((right - left) * (bottom - top));
            }
        }
    });
}

} // namespace

std::vector<Region> formPatches(const ImageLayout& layout) {
    constexpr int patchesAcross = 5;
    constexpr int most = patchesAcross * patchesAcross;
    const Extent extent = layout.extent;
    const bool isSmall = sliceOf(extent).area() <= 1 << 19;
    const Size patch = isSmall ? sliceOf(extent) : Size{std::min(extent.x, 256), std::min(extent.y, 256)};
    const int count = isSmall ? std::min(most, layout.slices()) : most;
    const auto spread = [](int index, int among, int length) {
        return (2 * index + 1) * length / (2 * among);
    };
    std::vector<Region> patches;
    for (int index = 0; index < count; ++index) {
        const int slice = spread(index, count, layout.slices());
        const Rect area{spread(index % patchesAcross, patchesAcross, extent.x - patch.width),
                        spread(index / patchesAcross, patchesAcross, extent.y - patch.height), patch.width,
                        patch.height};
        patches.push_back({0, slice / extent.z, Cuboid::of(area, slice % extent.z)});
    }
    return patches;
}

ImageForm formOf(const ImageSource& source) {
    const ImageLayout& layout = source.layout();
    const std::vector<Region> patches = formPatches(layout);
    const Size size = sliceOf(patches.front().cuboid.extent());
    Raster<float> some({size.width, size.height * static_cast<int>(patches.size())}, layout.channels);
    for (int index = 0; const Region& patch : patches) {
        copyPixels(source.read(0, patch.frame, patch.cuboid).view(),
                   some.view().crop({0, index++ * size.height, size.width, size.height}));
    }
    const std::optional<float> white =
        layout.isColour ? whiteLevel(some.view(), layout.fullScale) : std::nullopt;
    ImageForm form{white ? ColourModel::Srgb : ColourModel::Channels, {}, layout.fullScale};
    for (int channel = 0; channel < some.count(); ++channel) {
        form.ranges.push_back(white ? ValueRange{0, *white} : robustRange(some.view().slice(channel)));
    }
    return form;
}

Volume::Volume(std::shared_ptr<const ImageSource> source, std::string identity)
    : mSource(inMemoryIfSmall(std::move(source))), mLayout(mSource->layout()), mForm(formOf(*mSource)),
      mIdentity(std::move(identity)) {}

Volume::Volume(std::shared_ptr<const ImageSource> source, ImageForm form)
    : mSource(std::move(source)), mLayout(mSource->layout()), mForm(std::move(form)) {}

Volume::Volume(const ImageLayout& layout, Raster<float> samples)
    : mSource(std::make_shared<const MemorySource>(layout, std::move(samples))), mLayout(mSource->layout()),
      mForm(formOf(*mSource)) {}

Volume Volume::withSpacing(const std::optional<Spacing>& spacing) const {
    Volume changed = *this;
    ImageLayout& layout = changed.mLayout = mSource->layout();
    for (int axis = 0; axis < 3 && spacing && layout.world; ++axis) {
        for (std::array<double, 4>& row : *layout.world) {
            row[axis] *= spacing->sides[axis] / layout.spacing.value_or(Spacing()).sides[axis];
        }
    }
    layout.spacing = spacing ? spacing : layout.spacing;
    return changed;
}

Region Volume::whole(int level, int frame) const {
    const Size size = sliceOf(mLayout.extent).coarsened(1 << level);
    return {level, frame, {{}, {size.width, size.height, mLayout.extent.z}}};
}

int Volume::levelWithin(std::size_t pixels) const {
    int level = 0;
    while (sliceOf(whole(level).cuboid.end).area() > pixels) {
        ++level;
    }
    return level;
}

std::array<float, 3> Volume::relativeSides(int level) const {
    const auto [x, y, z] = mLayout.spacing.value_or(Spacing()).sides;
    const double cell = 1 << level;
    const double shortest = std::min({x * cell, y * cell, mLayout.extent.z > 1 ? z : x * cell});
    const auto relative = [shortest](double side) {
        return static_cast<float>(std::clamp(side / shortest, 1.0, 1e6));
    };
    return {relative(x * cell), relative(y * cell), relative(z)};
}

Raster<float> Volume::readStored(int reduction, int frame, const Cuboid& cuboid) const {
    Raster<float> samples = mSource->read(reduction, frame, cuboid);
    for (int channel = 0; channel < samples.count(); ++channel) {
        for (float& value : std::span(samples.view().row(0, channel), samples.size().area())) {
            value = std::isfinite(value) ? value : mForm.ranges[channel].low;
        }
    }
    return samples;
}

Raster<float> Volume::read(const Region& region) const {
    const auto& [level, frame, cuboid] = region;
    if (level == 0) {
        return readStored(0, frame, cuboid);
    }
    const Size full = sliceOf(mLayout.extent);
    const auto reduction = static_cast<int>(std::ranges::count_if(
        mLayout.reductions, [&](Size size) { return size.width + 1 >= full.width >> region.level; }));
    const Size stored = reduction == 0 ? full : mLayout.reductions[reduction - 1];
    const CellEdges across(level, full.width, stored.width);
    const CellEdges down(level, full.height, stored.height);

    // Without a pyramid the whole image may have to be read, so that is done in bands.
    constexpr int bandValues = 1 << 25;
    const Rect area = cuboid.area();
    const int left = across.begin(area.x);
    const int width = across.end(area.right() - 1) - left;
    const int bandRows = std::max(bandValues / width / mLayout.channels / (down.end(0) - down.begin(0)), 1);
    Raster<float> samples(stacked(cuboid.extent()), mLayout.channels);
    for (int z = 0; z < cuboid.extent().z; ++z) {
        for (int y = 0; y < area.height; y += bandRows) {
            const Rect cells{area.x, area.y + y, area.width, std::min(bandRows, area.height - y)};
            const Rect band{left, down.begin(cells.y), width,
                            down.end(cells.bottom() - 1) - down.begin(cells.y)};
            averageCells(readStored(reduction, frame, Cuboid::of(band, cuboid.begin.z + z)).view(), across,
                         down, cells,
                         samples.view().crop({0, z * area.height + y, cells.width, cells.height}));
        }
    }
    return samples;
}

Image Volume::section(const Region& region) const {
    return {read(region),
            mForm,
            {.calibration = pixelSizeOf(mLayout, region.level),
             .fullScale = mLayout.fullScale,
             .channelNames = mLayout.channelNames}};
}

Region Volume::firstSection() const {
    const int level = levelWithin(largestWholeSlice) == 0 ? 0 : levelWithin(largestWholeSlice / 2);
    return {level, 0, Cuboid::of(whole(level).cuboid.area(), mLayout.extent.z / 2)};
}

std::optional<Calibration> pixelSizeOf(const ImageLayout& layout, int level) {
    const std::optional<Spacing>& spacing = layout.spacing;
    if (!spacing || spacing->unit.empty()) {
        return std::nullopt;
    }
    return Calibration{std::ldexp(spacing->sides[0], level), std::ldexp(spacing->sides[1], level),
                       spacing->unit};
}

} // namespace daub
