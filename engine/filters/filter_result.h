#pragma once

#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/data/raster.h"
#include "engine/filters/hmax/filter_bank.h"
#include "engine/filters/steger/lines.h"

#include <memory>
#include <optional>
#include <string>

namespace daub {

/// How values become shades of grey, or colours if a Plain result has three planes.
enum class Shading {
    Plain,     ///< 0 is black and 1 white.
    Stretched, ///< From the least value to the greatest, outliers aside.
    Signed,    ///< 0 is mid-grey.
    SubBands   ///< The magnitudes of each wavelet band, stretched on their own.
};

struct FilterResult {
    Size imageSize;
    Raster<float> values; ///< For HMAX's C2, the likeness in the chosen band.
    Placement placement;  ///< A mosaic or pyramid is scaled to fit the image.
    Shading shading = Shading::Plain;
    int shownPlane = 0;
    int waveletLevels = 0;
    std::string caption; ///< Such as "C1, band 0 of 6, channel 2 of 4, 80 x 80".

    std::optional<LineSet> lines;                 ///< From Steger's detector.
    std::vector<float> c2;                        ///< From HMAX's last layer.
    std::shared_ptr<const FilterBank> prototypes; ///< What S2 and later layers used.
    int scaleCount = 0;                           ///< The bounds of HMAX's `scale` and `channel`
    int channelCount = 0;                         ///< for this layer and image.

    /// Places the values as large as the image can show them whole.
    void fitToImage() {
        placement = Placement::ofCells(lesser(static_cast<double>(imageSize.width) / values.size().width,
                                              static_cast<double>(imageSize.height) / values.size().height));
    }
};

/// Steger's detector and HMAX's C2 each have a map and something else, of which a file holds only one.
enum class Products { All, MapOnly, AllButMap };

/// An opaque picture with a pixel for each value. Plain shading runs from black to white over `plain`.
Raster<Rgba> drawFilterResult(const FilterResult& result, ValueRange plain = {});

} // namespace daub
