#include "engine/cues/features.h"

#include "engine/compute/formulas/feature_jobs.h"
#include "engine/cues/preprocessing.h"
#include "engine/filters/filter_features.h"
#include "engine/filters/filter_input.h"

#include <algorithm>
#include <cmath>

namespace daub {
namespace {

constexpr int bandsPerLevel = 3;

/// Judged at the middle of each.
Raster<std::uint8_t> transparentCells(const Image& image, int cell) {
    const Size size = image.size();
    Raster<std::uint8_t> cells(image.details().alpha.empty() ? Size{} : size.coarsened(cell));
    for (int y = 0; y < cells.size().height; ++y) {
        for (int x = 0; x < cells.size().width; ++x) {
            const Point middle{lesser(x * cell + cell / 2, size.width - 1),
                               lesser(y * cell + cell / 2, size.height - 1)};
            cells(x, y) = image.isTransparent(middle) ? 1 : 0;
        }
    }
    return cells;
}

} // namespace

int workingCell(Size image, double detailMegapixels) {
    if (detailMegapixels == 0) {
        return 1;
    }
    const double ratio = std::sqrt(static_cast<double>(image.area()) / (detailMegapixels * 1e6));
    return std::max(1, static_cast<int>(std::lround(ratio)));
}

int textureFeatureCount(const FeatureSettings& settings) {
    return settings.textureLevels * bandsPerLevel * (settings.texture == TextureDescriptor::Window ? 2 : 1);
}

float Edges::sharpness(double eta) const {
    // In a flat image, rounding noise would otherwise count as edges.
    constexpr double leastMeanGradient = 1e-6;
    return static_cast<float>(eta / std::max(meanGradient, leastMeanGradient));
}

FeatureSource::FeatureSource(Backend& backend, const Image& image) : mBackend(backend), mImage(image) {
    if (!backend.readsHostMemory()) {
        mUploaded = duplicate(backend, image.resident() != nullptr ? image.resident()->onDevice()
                                                                   : image.withoutHotPixels().view());
    }
    prefilter({});
}

void FeatureSource::prefilter(const FilterSettings& settings) {
    mPrefiltered = {};
    mSamples = mUploaded.empty() ? mImage.withoutHotPixels().view() : std::as_const(mUploaded).view();
    if (settings.prefilter != Prefilter::None) {
        mPrefiltered = prefiltered(mBackend, mSamples, settings);
        mSamples = mPrefiltered.view();
    }
}

Features FeatureSource::features(const FeatureSettings& settings, int cell) {
    const Size size = mImage.size().coarsened(cell);
    const int colourCount = mImage.channels();
    const int textureCount = textureFeatureCount(settings);
    const int filterCount = filterFeatureCount(settings.filters, mImage.size());
    prefilter(settings.filters);
    DeviceRaster<float> planes(mBackend, size,
                               colourCount + textureCount + (settings.classifier ? 0 : filterCount));
    const FloatPlanes colour = planes.view().slice(0, colourCount);
    computeColour(settings.colourSpace, cell, colour);

    ConstFloatPlanes lightness = colour.slice(0);
    DeviceRaster<float> channelMean;
    if (colourCount > 1 && !usesLab(settings.colourSpace)) {
        channelMean.reshape(mBackend, size);
        mBackend.run(ChannelMeanJob{colour, channelMean.view()}, size);
        lightness = channelMean.view();
    }
    computeTexture(settings, lightness, planes.view().slice(colourCount, textureCount));
    // Only now, since texture is what these remove.
    correctShading(mBackend, colour, settings.evenLight);
    FeatureBank bank = settings.classifier
                           ? FeatureBank(mBackend, colour, usesLab(settings.colourSpace), filterCount)
                           : FeatureBank();
    flatten(mBackend, colour, settings.flatten);

    if (filterCount > 0) {
        const FloatPlanes fed = (settings.classifier ? bank.planes : planes).view();
        const DeviceRaster<float> grey =
            toGrey(mBackend, filterInput(mBackend, mImage, mSamples, Contrast::StretchedIfOdd));
        computeFilterFeatures(mBackend, grey.view(), settings.filters, cell,
                              fed.slice(fed.count - filterCount, filterCount));
    }
    return {std::move(planes),
            colourCount,
            usesLab(settings.colourSpace),
            edgesOf(colour),
            transparentCells(mImage, cell),
            std::move(bank)};
}

Edges FeatureSource::edges(ColourSpace space, int cell) {
    DeviceRaster<float> colour(mBackend, mImage.size().coarsened(cell), mImage.channels());
    computeColour(space, cell, colour.view());
    return edgesOf(colour.view());
}

bool FeatureSource::usesLab(ColourSpace space) const {
    return space == ColourSpace::Lab && mImage.colourModel() == ColourModel::Srgb;
}

void FeatureSource::computeColour(ColourSpace space, int cell, FloatPlanes colour) {
    ConstFloatPlanes source = mSamples;
    if (cell > 1) {
        mBackend.run(BoxAverageJob{mSamples, cell, colour}, colour.size, colour.count);
        source = colour;
    }
    // Integers that fill their type are within the range already, which saves a pass over most photos.
    if (!usesLab(space) || mImage.range(0) != ValueRange{} || mImage.details().fullScale == 1) {
        for (int channel = 0; channel < colour.count; ++channel) {
            const ValueRange range = mImage.range(channel);
            mBackend.run(RescaleJob{source.slice(channel), range.low, range.high, colour.slice(channel)},
                         colour.size);
        }
        source = colour;
    }
    if (usesLab(space)) {
        mBackend.convertToLab(source, colour);
    }
}

void FeatureSource::computeTexture(const FeatureSettings& settings, ConstFloatPlanes lightness,
                                   FloatPlanes texture) {
    const Size size = texture.size;
    const int perLevel = texture.count / settings.textureLevels;
    DeviceRaster<float> transforms[2];
    DeviceRaster<float> rowMoments;
    for (int level = 0; level < settings.textureLevels; ++level) {
        DeviceRaster<float>& transform = transforms[level % 2];
        transform.reshape(mBackend, size, bandsPerLevel + 1);
        mBackend.run(HaarLevelJob{lightness, 1 << level, transform.view()}, size);
        lightness = transform.view().slice(bandsPerLevel);

        const FloatPlanes bands = transform.view().slice(0, bandsPerLevel);
        const FloatPlanes target = texture.slice(level * perLevel, perLevel);
        if (settings.texture == TextureDescriptor::Energy) {
            mBackend.logEnergy(bands, target);
            continue;
        }
        const int radius = settings.textureRadius;
        rowMoments.reshape(mBackend, size, perLevel);
        mBackend.run(RowMomentsJob{bands, radius, rowMoments.view()}, {size.height, 1}, bandsPerLevel);
        mBackend.run(WindowStatisticsJob{rowMoments.view(), radius, model::windowGain, target},
                     {size.width, 1}, bandsPerLevel);
    }
}

Edges FeatureSource::edgesOf(ConstFloatPlanes colour) {
    Edges edges{DeviceRaster<float>(mBackend, colour.size)};
    edges.meanGradient = mBackend.gradientMagnitude(colour, edges.gradient.view());
    return edges;
}

} // namespace daub
