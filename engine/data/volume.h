#pragma once

#include "engine/data/image.h"
#include "engine/data/image_source.h"

#include <memory>

namespace daub {

/// An image that is solved block by block: a volume, a time series, or a slide too large for memory. It never
/// changes, so threads share it freely, and copies are cheap. Failures throw Error.
class Volume {
public:
    /// `identity` stands for its samples, wherever work on them is kept for later.
    explicit Volume(std::shared_ptr<const ImageSource> source, std::string identity = {});
    /// Reads nothing until it is asked to.
    Volume(std::shared_ptr<const ImageSource> source, ImageForm form);
    /// From a `stacked` plane for each channel, with the frames one below the other.
    Volume(const ImageLayout& layout, Raster<float> samples);

    const ImageLayout& layout() const { return mLayout; }
    const ImageForm& form() const { return mForm; }
    const std::string& identity() const { return mIdentity; }
    /// With the source's own again if it is empty.
    Volume withSpacing(const std::optional<Spacing>& spacing) const;

    Region whole(int level = 0, int frame = 0) const;
    /// The first whose slices have at most so many pixels.
    int levelWithin(std::size_t pixels) const;
    /// The sides of a level's voxels, over the shortest.
    std::array<float, 3> relativeSides(int level) const;

    /// A `stacked` plane for each channel. A value that is not finite becomes the low end of its range.
    Raster<float> read(const Region& region) const;
    /// A region of one slice, in the form of the whole.
    Image section(const Region& region) const;
    /// What is shown first: the middle slice, at a size that suits a screen.
    Region firstSection() const;

private:
    Raster<float> readStored(int reduction, int frame, const Cuboid& cuboid) const;

    std::shared_ptr<const ImageSource> mSource;
    ImageLayout mLayout;
    ImageForm mForm;
    std::string mIdentity;
};

/// Slices of up to this many pixels are shown and solved at full size.
constexpr std::size_t largestWholeSlice = 4'200'000;

/// Equally large parts of slices, at full size, by which `formOf` judges the whole.
std::vector<Region> formPatches(const ImageLayout& layout);
ImageForm formOf(const ImageSource& source);

/// The size of a slice's pixels, if the layout has a unit.
std::optional<Calibration> pixelSizeOf(const ImageLayout& layout, int level = 0);

} // namespace daub
