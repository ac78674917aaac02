#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/cues/classifier/feature_bank.h"
#include "engine/data/image.h"
#include "engine/parameters/parameters.h"

namespace daub {

/// How many of the image's pixels, each way, make one pixel of the grid that the model works on.
int workingCell(Size image, double detailMegapixels);
int textureFeatureCount(const FeatureSettings& settings);

/// The colour gradient on one grid.
struct Edges {
    DeviceRaster<float> gradient;
    double meanGradient = 0;

    /// The factor of the gradient in the edge weight's exponent.
    float sharpness(double eta) const;
};

/// What the model knows about an image before anything is painted, on the working grid.
struct Features {
    DeviceRaster<float> planes; ///< Colour, then texture, which ends with the filters' channels.
    int colourCount = 0;
    bool isLab = false;
    Edges edges;
    Raster<std::uint8_t> transparent; ///< On the host; empty if the image is opaque.
    /// Only for the classifier. The filters' channels then end this, instead of the texture.
    FeatureBank bank = {};
};

/// An image within a back end's reach, and the quantities derived from it alone.
class FeatureSource {
public:
    /// Both must outlive this object.
    FeatureSource(Backend& backend, const Image& image);

    Features features(const FeatureSettings& settings, int cell);
    /// Of the image as the last call of `features` pre-filtered it, but neither flattened nor evened.
    Edges edges(ColourSpace space, int cell);

private:
    void prefilter(const FilterSettings& settings);
    void computeColour(ColourSpace space, int cell, FloatPlanes colour);
    void computeTexture(const FeatureSettings& settings, ConstFloatPlanes lightness, FloatPlanes texture);
    Edges edgesOf(ConstFloatPlanes colour);
    bool usesLab(ColourSpace space) const;

    Backend& mBackend;
    const Image& mImage;
    DeviceRaster<float> mUploaded;
    DeviceRaster<float> mPrefiltered;
    ConstFloatPlanes mSamples;
};

} // namespace daub
