#include "engine/cues/resolution.h"

#include "engine/base/scramble.h"
#include "engine/cues/features.h"

#include <algorithm>
#include <map>
#include <valarray>

namespace daub {
namespace {

/// For each label, those with the lowest lots.
std::vector<std::vector<Point>> somePaintedPixels(const LabelStore& strokes) {
    constexpr std::size_t most = 48;
    std::array<std::map<std::uint64_t, Point>, labelIdCount> drawn;
    for (const Rect& area : strokes.changesSince(LabelStore(strokes.size()))) {
        LabelMap part(area.size());
        strokes.read(area, part.view());
        for (int index = 0; index < area.width * area.height; ++index) {
            if (const LabelId id = part.values()[index]; id != unpainted) {
                const Point pixel{area.x + index % area.width, area.y + index / area.width};
                auto& lots = drawn[id];
                if (lots.size() < most) {
                    lots.emplace(scramble(pixel), pixel);
                } else if (scramble(pixel) < lots.rbegin()->first) {
                    lots.erase(std::prev(lots.end()));
                    lots.emplace(scramble(pixel), pixel);
                }
            }
        }
    }
    std::vector<std::vector<Point>> pixels;
    for (const auto& lots : drawn) {
        if (!lots.empty()) {
            std::ranges::transform(lots, std::back_inserter(pixels.emplace_back()),
                                   [](const auto& lot) { return lot.second; });
        }
    }
    return pixels;
}

/// A label's colours, each averaged over a square about a painted pixel.
struct PaintedLook {
    std::valarray<double> mean;
    double variance = 0;
};

std::valarray<double> colourAround(const Image& image, Point pixel, int side) {
    const int steps = std::min(side, 7);
    const auto along = [&](int middle, int step, int length) {
        return clamped(middle + (2 * step + 1 - steps) * side / (2 * steps), 0, length - 1);
    };
    std::valarray<double> colour(image.channels());
    for (int channel = 0; channel < image.channels(); ++channel) {
        for (int step = 0; step < steps * steps; ++step) {
            colour[channel] +=
                image.withoutHotPixels()(along(pixel.x, step % steps, image.size().width),
                                         along(pixel.y, step / steps, image.size().height), channel);
        }
        colour[channel] /= steps * steps * (double{image.range(channel).high} - image.range(channel).low);
    }
    return colour;
}

std::vector<PaintedLook> looksOf(const Image& image, std::span<const std::vector<Point>> byLabel, int side) {
    std::vector<PaintedLook> looks;
    for (const std::vector<Point>& pixels : byLabel) {
        PaintedLook look{std::valarray<double>(image.channels())};
        const auto count = static_cast<double>(pixels.size());
        for (const Point pixel : pixels) {
            const std::valarray<double> colour = colourAround(image, pixel, side);
            look.mean += colour / count;
            look.variance += (colour * colour).sum() / count;
        }
        look.variance -= (look.mean * look.mean).sum();
        looks.push_back(std::move(look));
    }
    return looks;
}

/// Whether labels that differ clearly keep most of that difference when they are blurred.
bool keepsContrast(std::span<const PaintedLook> sharp, std::span<const PaintedLook> blurred) {
    constexpr double leastKept = 0.6;
    for (std::size_t label = 0; label < sharp.size(); ++label) {
        for (std::size_t other = 0; other < label; ++other) {
            const std::valarray<double> difference = sharp[label].mean - sharp[other].mean;
            const double squared = (difference * difference).sum();
            if (squared > sharp[label].variance + sharp[other].variance &&
                (difference * (blurred[label].mean - blurred[other].mean)).sum() < leastKept * squared) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

DetailNeed::DetailNeed(const Image& image, const LabelStore& strokes)
    : mSize(image.size()), mIsPhoto(image.colourModel() == ColourModel::Srgb) {
    // A thing should be about this many working pixels across.
    constexpr int wantedWidth = 8;
    const std::vector<std::vector<Point>> pixels = somePaintedPixels(strokes);
    const std::vector<PaintedLook> sharp = looksOf(image, pixels, 3);
    for (const int cell : {2, 3, 4, 6, 8, 12, 16, 24, 32}) {
        if (!keepsContrast(sharp, looksOf(image, pixels, wantedWidth * cell))) {
            return;
        }
        mCoarsestCell = cell;
    }
    mCoarsestCell = std::numeric_limits<int>::max();
}

std::optional<int> DetailNeed::cell(double detail) const {
    const int usual = workingCell(mSize, detail);
    return mIsPhoto && usual <= mCoarsestCell ? std::nullopt : std::optional(std::min(usual, mCoarsestCell));
}

Parameters withCell(Parameters parameters, Size image, std::optional<int> cell) {
    // Cells are rounded, so the grid may have over twice as many.
    constexpr double mostMegapixels = 2;
    double& detail = parameters.features.detail;
    if (cell && detail > 0) {
        const int allowed = std::max(*cell, workingCell(image, std::max(detail, mostMegapixels)));
        if (allowed != workingCell(image, detail)) {
            detail = static_cast<double>(image.area()) / allowed / allowed / 1e6;
        }
    }
    parameters.features.autoDetail = false;
    return parameters;
}

} // namespace daub
