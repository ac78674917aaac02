#include "engine/filters/hmax/imprinting.h"

#include "engine/base/error.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace daub {
namespace {

int sideOf(PrototypeSide side) {
    return 4 * (static_cast<int>(side) + 1);
}

/// The standard fixes the generator's numbers, but not those of its distributions.
std::size_t drawBelow(std::mt19937_64& random, std::size_t count) {
    return random() % count;
}

void appendBlock(const Raster<float>& band, Point corner, FilterBank& bank) {
    for (int channel = 0; channel < band.count(); ++channel) {
        for (int y = 0; y < bank.side; ++y) {
            const float* row = &band(corner.x, corner.y + y, channel);
            bank.values.insert(bank.values.end(), row, row + bank.side);
        }
    }
}

/// The positions of S2 that are nearest to some pixel of the label, in raster order.
std::vector<Point> placesUnder(const LabelMap& strokes, LabelId label, Placement onS2, Size positions) {
    Raster<std::uint8_t> covered(positions);
    const auto nearest = [](double position, int length) {
        return std::clamp(static_cast<int>(std::lround(position)), 0, length - 1);
    };
    for (int y = 0; y < strokes.size().height; ++y) {
        for (int x = 0; x < strokes.size().width; ++x) {
            if (strokes(x, y) == label) {
                covered(nearest(onS2.originX + onS2.stepX * x, positions.width),
                        nearest(onS2.originY + onS2.stepY * y, positions.height)) = 1;
            }
        }
    }
    std::vector<Point> places;
    for (int y = 0; y < positions.height; ++y) {
        for (int x = 0; x < positions.width; ++x) {
            if (covered(x, y) != 0) {
                places.push_back({x, y});
            }
        }
    }
    return places;
}

} // namespace

FilterBank imprintAtRandom(std::span<Hmax* const> images, const HmaxSettings& settings) {
    if (images.empty()) {
        throw Error("there is no image to imprint prototypes from");
    }
    FilterBank bank{images.front()->channelCount(), sideOf(settings.prototypeSide), {}};
    std::vector<Raster<float>> bands;
    std::vector<Size> positions;
    for (Hmax* image : images) {
        int band = image->bandCount() / 2;
        while (band > 0 && !image->fits(band, bank.side)) {
            --band;
        }
        positions.push_back(image->s2Size(band, bank.side));
        bands.push_back(download(image->backend(), image->c1(band)));
    }
    std::mt19937_64 random(settings.seed);
    for (int index = 0; index < settings.prototypeCount; ++index) {
        const std::size_t image = drawBelow(random, images.size());
        const auto x = static_cast<int>(drawBelow(random, positions[image].width));
        const auto y = static_cast<int>(drawBelow(random, positions[image].height));
        appendBlock(bands[image], {x, y}, bank);
    }
    return bank;
}

FilterBank imprintFromStrokes(Hmax& image, const LabelStore& strokes, LabelId label,
                              const HmaxSettings& settings) {
    FilterBank bank{image.channelCount(), sideOf(settings.prototypeSide), {}};
    const int band = settings.scale / Hmax::scalesPerBand;
    std::vector<Point> places =
        placesUnder(strokes.toMap(), label, image.placement(HmaxLayer::S2, band, bank.side).inverse(),
                    image.s2Size(band, bank.side));
    if (places.empty()) {
        throw Error("label " + std::to_string(label) + " is not painted, so there is nothing to imprint");
    }
    const Raster<float> pooled = download(image.backend(), image.c1(band));
    std::mt19937_64 random(settings.seed);
    for (int index = 0; index < settings.prototypeCount && !places.empty(); ++index) {
        std::swap(places[drawBelow(random, places.size())], places.back());
        appendBlock(pooled, places.back(), bank);
        places.pop_back();
    }
    return bank;
}

std::shared_ptr<const FilterBank> prototypesFor(Hmax& image, const HmaxSettings& settings) {
    if (settings.prototypes) {
        return settings.prototypes;
    }
    return std::make_shared<const FilterBank>(imprintAtRandom(std::array{&image}, settings));
}

} // namespace daub
