#include "engine/base/error.h"
#include "engine/base/wording.h"
#include "engine/filters/filter.h"
#include "engine/filters/hmax/imprinting.h"

namespace daub {
namespace {

// clang-format off
std::vector<Parameter<FilterSettings>> declareHmax() {
    return {
        declare(&HmaxSettings::layer, {
            .key = "hmax-layer", .title = "Layer",
            .help = "The stage to give. Likeness is the best S2 of any prototype at each place.",
            .advanced = false,
            .choices = {{"c0", "C0: scales"}, {"s1", "S1: Gabor responses"}, {"c1", "C1: pooled"},
                        {"s2", "S2: one prototype"}, {"likeness", "S2: best prototype"},
                        {"c2", "C2: vector"}}}),
        declare(&HmaxSettings::scale, {
            .key = "hmax-scale", .title = "Scale",
            .help = "The scale to give, from 0; for C1 and S2, the band that pools it.",
            .minimum = 0, .maximum = 31, .advanced = false}),
        declare(&HmaxSettings::channel, {
            .key = "hmax-channel", .title = "Channel",
            .help = "The orientation in a picture of S1 or C1, or the prototype of S2, from 0.",
            .minimum = 0, .maximum = 4095, .advanced = false}),
        declare(&HmaxSettings::sigma, {
            .key = "hmax-sigma", .title = "Tolerance",
            .help = "How far a block of C1 may differ from a prototype and still match.",
            .minimum = 0.01, .maximum = 10, .logarithmic = true, .advanced = false}),
        declare(&HmaxSettings::prototypeCount, {
            .key = "hmax-count", .title = "Prototypes", .help = "How many prototypes to imprint.",
            .minimum = 1, .maximum = 4096, .logarithmic = true}),
        declare(&HmaxSettings::prototypeSide, {
            .key = "hmax-side", .title = "Prototype side", .help = "Their side, in cells of C1.",
            .choices = {{"4", "4"}, {"8", "8"}, {"12", "12"}, {"16", "16"}}}),
        declare(&HmaxSettings::seed, {
            .key = "hmax-seed", .title = "Seed", .help = "The same seed imprints the same prototypes.",
            .minimum = 0, .maximum = 1e6}),
        declare(&HmaxSettings::scales, {
            .key = "hmax-scales", .title = "Scales", .help = "How many sizes of the image C0 holds.",
            .minimum = 2, .maximum = 32}),
        declare(&HmaxSettings::pool, {
            .key = "hmax-pool", .title = "Pooling window", .help = "The side of the window of C1.",
            .minimum = 1, .maximum = 32}),
        declare(&HmaxSettings::stride, {
            .key = "hmax-stride", .title = "Pooling stride", .help = "The distance between those windows.",
            .minimum = 1, .maximum = 16}),
        declare(&HmaxSettings::asFeature, {
            .key = "hmax-feature", .title = "Use as feature",
            .help = "Add the layer's channels at this scale to the texture channels; from S2 on, the likeness.",
            .advanced = false}),
    };
}
// clang-format on

std::string oneOf(const std::string& noun, int index, int count) {
    return noun + " " + std::to_string(index) + " of " + std::to_string(count) + ", ";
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

void runHmax(FilterCall& call, FilterResult& result) {
    Backend& backend = call.backend;
    const auto& settings = call.settings.of<HmaxSettings>();
    constexpr std::array names{"C0, ", "S1, ", "C1, ", "S2, ", "Best S2, ", "C2 and best S2, "};
    Hmax hmax(backend, call.grey(), settings);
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
        matchPrototypes(hmax, index, settings, call.monitor, call.products, result);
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

void addHmaxFeatures(Backend& backend, ConstFloatPlanes grey, const FilterSettings& all,
                     FeatureWriter& writer) {
    const auto& settings = all.of<HmaxSettings>();
    Hmax hmax(backend, grey, settings);
    const int scale = settings.scale;
    const int band = scale / Hmax::scalesPerBand;
    if (settings.layer == HmaxLayer::C0) {
        writer.addScaled(hmax.c0(scale), hmax.placement(HmaxLayer::C0, scale), greyGain);
    } else if (settings.layer == HmaxLayer::S1) {
        writer.addLogarithm(hmax.s1(scale).view(), hmax.placement(HmaxLayer::S1, scale), 1);
    } else if (settings.layer == HmaxLayer::C1) {
        writer.addLogarithm(hmax.c1(band), hmax.placement(HmaxLayer::C1, band), 1);
    } else {
        const std::shared_ptr<const FilterBank> prototypes = prototypesFor(hmax, settings);
        // Likeness crowds just below 1, so its distance from there is what varies.
        writer.addLogarithm(hmax.likeness(band, *prototypes).view(),
                            hmax.placement(HmaxLayer::Likeness, band, prototypes->side), -1,
                            1 + model::textureFloor);
    }
}

int countHmaxFeatures(const FilterSettings& all, Size /*image*/) {
    const auto& settings = all.of<HmaxSettings>();
    return settings.layer == HmaxLayer::S1 || settings.layer == HmaxLayer::C1 ? gaborsOf(settings).count()
                                                                              : 1;
}

} // namespace

Filter hmaxFilter() {
    return {.key = "hmax",
            .title = "HMAX",
            .help = "Compute the C2 vector or any other layer of HMAX.",
            .parameters = declareHmax(),
            .copySettings = copyOf<HmaxSettings>,
            .apply = runHmax,
            .addFeatures = addHmaxFeatures,
            .featureCount = countHmaxFeatures,
            .workingPlanes =
                [](const FilterSettings& all) { return 6 + 2 * gaborsOf(all.of<HmaxSettings>()).count(); },
            .dropUnused = [](FilterSettings& all) { all.of<HmaxSettings>().channel = 0; }};
}

} // namespace daub
