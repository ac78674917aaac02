#include "engine/cues/resolution.h"

#include "engine/base/parallel.h"
#include "engine/base/scramble.h"
#include "engine/cues/features.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <valarray>

namespace daub {
namespace {

constexpr double leastKept = 0.6;

/// For each label, the pixels with the lowest lots so far.
struct LowestLots {
    static constexpr std::size_t most = 48;
    std::array<std::map<std::uint64_t, Point>, labelIdCount> drawn;
    std::array<std::uint64_t, labelIdCount>
        room{}; ///< The complement of the highest lot that is still taken.

    void enter(LabelId id, Point pixel) {
        if (const std::uint64_t lot = scramble(pixel); lot <= ~room[id]) {
            auto& lots = drawn[id];
            lots.emplace(lot, pixel);
            if (lots.size() > most) {
                lots.erase(std::prev(lots.end()));
                room[id] = ~lots.rbegin()->first;
            }
        }
    }
};

std::vector<std::vector<Point>> somePaintedPixels(const LabelStore& strokes) {
    const std::vector<Rect> areas = strokes.changesSince(LabelStore(strokes.size()));
    const int shares = std::min(threadCount(), static_cast<int>(areas.size()));
    std::vector<LowestLots> lowest(shares + 1);
    forEachIndex(shares, [&](int share) {
        for (std::size_t index = share; index < areas.size(); index += shares) {
            const Rect area = areas[index];
            LabelMap part(area.size());
            strokes.read(area, part.view());
            for (int y = 0; y < area.height; ++y) {
                const LabelId* row = part.view().row(y);
                for (int x = 0; x < area.width; ++x) {
                    if (row[x] != unpainted) {
                        lowest[share].enter(row[x], {area.x + x, area.y + y});
                    }
                }
            }
        }
    });
    for (int share = 0; share < shares; ++share) {
        for (int id = 1; id < labelIdCount; ++id) {
            for (const auto& [lot, pixel] : lowest[share].drawn[id]) {
                lowest.back().enter(static_cast<LabelId>(id), pixel);
            }
        }
    }
    std::vector<std::vector<Point>> pixels;
    for (const auto& lots : lowest.back().drawn) {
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

    bool differsClearlyFrom(const PaintedLook& other) const {
        return std::pow(mean - other.mean, 2.0).sum() > variance + other.variance;
    }
};

/// The mean colour of a square about each pixel.
std::vector<std::valarray<double>> coloursAround(const Image& image, std::span<const Point> pixels,
                                                 int side) {
    const int steps = std::min(side, 7);
    const Size size = image.size();
    const auto along = [&](int middle, int step, int length) {
        return clamped(middle + (2 * step + 1 - steps) * side / (2 * steps), 0, length - 1);
    };
    std::vector<Point> places;
    for (const Point pixel : pixels) {
        for (int step = 0; step < steps * steps; ++step) {
            places.push_back(
                {along(pixel.x, step % steps, size.width), along(pixel.y, step / steps, size.height)});
        }
    }
    const Raster<float> values = image.valuesAt(places);
    std::vector colours(pixels.size(), std::valarray<double>(image.channels()));
    for (int channel = 0; channel < image.channels(); ++channel) {
        const float* next = values.view().row(0, channel);
        for (std::valarray<double>& colour : colours) {
            colour[channel] =
                std::accumulate(next, next + steps * steps, 0.0) /
                (steps * steps * (double{image.range(channel).high} - image.range(channel).low));
            next += steps * steps;
        }
    }
    return colours;
}

std::vector<PaintedLook> looksOf(const Image& image, std::span<const std::vector<Point>> byLabel, int side) {
    std::vector<PaintedLook> looks(byLabel.size());
    forEachIndex(static_cast<int>(byLabel.size()), [&](int label) {
        const std::vector<Point>& pixels = byLabel[label];
        PaintedLook look{std::valarray<double>(image.channels())};
        const auto count = static_cast<double>(pixels.size());
        for (const std::valarray<double>& colour : coloursAround(image, pixels, side)) {
            look.mean += colour / count;
            look.variance += (colour * colour).sum() / count;
        }
        look.variance -= (look.mean * look.mean).sum();
        looks[label] = std::move(look);
    });
    return looks;
}

/// For each label, the logarithm of the mean step between squares that lie side by side.
std::vector<double> roughnessOf(const Image& image, std::span<const std::vector<Point>> byLabel, int side) {
    std::vector<double> logarithms;
    for (const std::vector<Point>& pixels : byLabel) {
        const std::array<Point, 5> cross{{{0, 0}, {side, 0}, {-side, 0}, {0, side}, {0, -side}}};
        std::vector<Point> squares;
        for (const Point pixel : pixels) {
            for (const Point next : cross) {
                squares.push_back({pixel.x + next.x, pixel.y + next.y});
            }
        }
        const std::vector<std::valarray<double>> colours = coloursAround(image, squares, side);
        double sum = 0;
        for (std::size_t square = 0; square < colours.size(); ++square) {
            sum += std::abs(colours[square] - colours[square - square % cross.size()]).sum();
        }
        constexpr double smoothest = 1e-3;
        logarithms.push_back(std::log(sum / static_cast<double>(pixels.size()) + smoothest));
    }
    return logarithms;
}

/// Whether labels that differ clearly in texture alone keep most of that difference on a coarser grid.
bool keepsTexture(std::span<const PaintedLook> looks, std::span<const double> fine,
                  std::span<const double> coarse) {
    for (std::size_t label = 0; label < looks.size(); ++label) {
        for (std::size_t other = 0; other < label; ++other) {
            const double difference = fine[label] - fine[other];
            if (!looks[label].differsClearlyFrom(looks[other]) && std::abs(difference) > std::log(1.6) &&
                (coarse[label] - coarse[other]) / difference < leastKept) {
                return false;
            }
        }
    }
    return true;
}

/// Whether labels that differ clearly keep most of that difference when they are blurred.
bool keepsContrast(std::span<const PaintedLook> sharp, std::span<const PaintedLook> blurred) {
    for (std::size_t label = 0; label < sharp.size(); ++label) {
        for (std::size_t other = 0; other < label; ++other) {
            const std::valarray<double> difference = sharp[label].mean - sharp[other].mean;
            const double squared = (difference * difference).sum();
            if (sharp[label].differsClearlyFrom(sharp[other]) &&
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
    const std::vector<double> roughness = mIsPhoto ? std::vector<double>() : roughnessOf(image, pixels, 1);
    for (const int cell : {2, 3, 4, 6, 8, 12, 16, 24, 32}) {
        // In a photo, fine texture mostly tells what is in focus.
        if (!keepsContrast(sharp, looksOf(image, pixels, wantedWidth * cell)) ||
            (!mIsPhoto && !keepsTexture(sharp, roughness, roughnessOf(image, pixels, cell)))) {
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

Parameters withCell(Parameters parameters, const Image& image, std::size_t labels, std::optional<int> cell) {
    double& detail = parameters.features.detail;
    if (cell && detail > 0) {
        // About 4 GB. A result must not depend on the memory that happens to be free.
        constexpr double mostFloats = 1.1e9;
        const std::size_t planes =
            80 + bankLayout(image.channels(), false, 0).size() + 33 * std::max<std::size_t>(labels, 2);
        const auto area = static_cast<double>(image.size().area());
        const int usual = workingCell(image.size(), detail);
        const auto finest =
            static_cast<int>(std::ceil(std::sqrt(area * static_cast<double>(planes) / mostFloats)));
        if (const int allowed = std::max(*cell, std::min(finest, usual)); allowed != usual) {
            detail = area / allowed / allowed / 1e6;
        }
    }
    parameters.features.autoDetail = false;
    return parameters;
}

} // namespace daub
