#include "engine/filters/filter_result.h"

#include "engine/error.h"
#include "engine/filters/filter_input.h"
#include "engine/filters/imprinting.h"
#include "engine/filters/low_pass.h"
#include "engine/filters/steger.h"
#include "engine/filters/wavelet_bands.h"
#include "engine/wording.h"

#include <array>

namespace daub {
namespace {

std::string oneOf(const std::string& noun, int index, int count) {
    return noun + " " + std::to_string(index) + " of " + std::to_string(count) + ", ";
}

/// As large as the image can show it whole.
Placement fitted(Size values, Size image) {
    return Placement::ofCells(lesser(static_cast<double>(image.width) / values.width,
                                     static_cast<double>(image.height) / values.height));
}

void runLowPass(Backend& backend, ConstFloatPlanes input, const LowPassSettings& settings,
                FilterResult& result) {
    result.values = download(backend, (settings.pyramid ? lowPassPyramid(backend, input, settings)
                                                        : lowPass(backend, input, settings))
                                          .view());
    result.placement =
        settings.pyramid ? fitted(result.values.size(), input.size) : lowPassPlacement(settings, input.size);
    result.caption = counted(settings.levels, "level") + ", ";
}

void runWavelet(Backend& backend, DeviceRaster<float> input, const WaveletSettings& settings,
                FilterResult& result) {
    const int levels = cappedLevels(settings.levels, input.size());
    result.caption = counted(levels, "level") + (levels < settings.levels ? " (all that fit), " : ", ");
    if (settings.result == WaveletResult::Denoised) {
        result.values = download(backend, denoise(backend, input.view(), settings).view());
        return;
    }
    DeviceRaster<float> mosaic =
        waveletTransform<float>(backend, toGrey(backend, std::move(input)).view(), settings.family, levels);
    if (settings.result != WaveletResult::Coefficients) {
        mosaic = bandStatistics(backend, mosaic.view(), levels, settings.radius);
    }
    result.values =
        download(backend, mosaic.view().slice(settings.result == WaveletResult::Deviation ? 1 : 0));
    result.placement = fitted(mosaic.size(), result.imageSize);
    result.shading = Shading::SubBands;
    result.waveletLevels = levels;
}

void runSteger(Backend& backend, ConstFloatPlanes grey, const StegerSettings& settings,
               const Monitor& monitor, Products products, FilterResult& result) {
    const DeviceRaster<float> maps = stegerMaps(backend, grey, settings);
    if (products != Products::AllButMap) {
        result.values = download(backend, maps.view().slice(static_cast<int>(settings.map)));
    }
    result.shading = settings.map == StegerMap::Strength ? Shading::Stretched : Shading::Signed;
    if (products == Products::MapOnly) {
        return;
    }
    monitor(0.2);
    const LineSet& lines =
        result.lines.emplace(findLines(backend, maps.view(), settings, partOf(monitor, 0.2, 1)));
    result.caption =
        counted(lines.lines.size(), "line") + ", " + counted(lines.junctions.size(), "junction") + ", ";
}

/// S2 and the layers made from it.
void matchPrototypes(Hmax& hmax, int band, const HmaxSettings& settings, const Monitor& monitor,
                     Products products, FilterResult& result) {
    result.prototypes = prototypesFor(hmax, settings);
    const FilterBank& prototypes = *result.prototypes;
    if (settings.layer == HmaxLayer::C2 && products == Products::AllButMap) {
        result.c2 = hmax.c2(prototypes, monitor);
        result.caption = "C2 of " + counted(prototypes.count(), "prototype") + ", ";
        return;
    }
    int bands = 0;
    while (hmax.fits(bands, prototypes.side)) {
        ++bands;
    }
    result.scaleCount = bands * Hmax::scalesPerBand;
    result.placement = hmax.placement(settings.layer, band, prototypes.side);
    result.caption += oneOf("band", band, bands);
    if (settings.layer == HmaxLayer::S2) {
        result.channelCount = prototypes.count();
        if (settings.channel >= prototypes.count()) {
            throw Error("there is no prototype " + std::to_string(settings.channel) + " among " +
                        std::to_string(prototypes.count()) + ", which count from 0");
        }
        const std::span<const float> chosen = prototypes.filter(settings.channel);
        const FilterBank one{prototypes.depth, prototypes.side, {chosen.begin(), chosen.end()}};
        result.values = download(hmax.backend(), hmax.s2(band, one).view());
        result.caption += oneOf("prototype", settings.channel, prototypes.count());
        return;
    }
    const bool withVector = settings.layer == HmaxLayer::C2 && products == Products::All;
    const double share = withVector ? 0.3 : 1;
    result.values =
        download(hmax.backend(), hmax.likeness(band, prototypes, partOf(monitor, 0, share)).view());
    result.caption += counted(prototypes.count(), "prototype") + ", ";
    if (withVector) {
        result.c2 = hmax.c2(prototypes, partOf(monitor, share, 1));
    }
}

void runHmax(Backend& backend, ConstFloatPlanes grey, const HmaxSettings& settings, const Monitor& monitor,
             Products products, FilterResult& result) {
    constexpr std::array names{"C0, ", "S1, ", "C1, ", "S2, ", "Best S2, ", "C2 and best S2, "};
    Hmax hmax(backend, grey, settings);
    const bool pooled = settings.layer >= HmaxLayer::C1;
    if (const int scales = hmax.bandCount() * Hmax::scalesPerBand; pooled && settings.scale >= scales) {
        throw Error("there is no band for scale " + std::to_string(settings.scale) +
                    ": this image has bands for scales 0 to " + std::to_string(scales - 1));
    }
    const int index = pooled ? settings.scale / Hmax::scalesPerBand : settings.scale;
    result.caption = names[static_cast<std::size_t>(settings.layer)];
    result.shading = settings.layer == HmaxLayer::C0 ? Shading::Plain : Shading::Stretched;
    result.channelCount = 1;
    if (settings.layer >= HmaxLayer::S2) {
        matchPrototypes(hmax, index, settings, monitor, products, result);
        return;
    }
    result.values = settings.layer == HmaxLayer::S1
                        ? download(backend, hmax.s1(index).view())
                        : download(backend, pooled ? hmax.c1(index) : hmax.c0(index));
    result.placement = hmax.placement(settings.layer, index);
    result.scaleCount = pooled ? hmax.bandCount() * Hmax::scalesPerBand : hmax.scaleCount();
    result.channelCount = result.values.count();
    result.shownPlane = lesser(settings.channel, result.channelCount - 1);
    result.caption +=
        pooled ? oneOf("band", index, hmax.bandCount()) : oneOf("scale", index, hmax.scaleCount());
    if (result.channelCount > 1) {
        result.caption += oneOf("channel", result.shownPlane, result.channelCount);
    }
}

} // namespace

FilterResult applyFilter(Backend& backend, DeviceRaster<float> input, FilterFamily family,
                         const FilterSettings& settings, const Monitor& monitor, Products products) {
    FilterResult result;
    result.imageSize = input.size();
    monitor(0);
    switch (family) {
    case FilterFamily::LowPass:
        runLowPass(backend, input.view(), settings.lowPass, result);
        break;
    case FilterFamily::Wavelet:
        runWavelet(backend, std::move(input), settings.wavelet, result);
        break;
    case FilterFamily::Steger:
        runSteger(backend, toGrey(backend, std::move(input)).view(), settings.steger, monitor, products,
                  result);
        break;
    case FilterFamily::Hmax:
        runHmax(backend, toGrey(backend, std::move(input)).view(), settings.hmax, monitor, products, result);
        break;
    }
    result.caption += describe(result.values.empty() ? result.imageSize : result.values.size());
    return result;
}

} // namespace daub
