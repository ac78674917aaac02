#include "engine/cues/resolution.h"

#include "engine/base/parallel.h"
#include "engine/cues/features.h"

#include <algorithm>
#include <numeric>

namespace daub {
namespace {

constexpr double leastKept = 0.6;

/// The mean colour of a square about each pixel.
std::vector<std::valarray<double>> coloursAround(const Image& image, std::span<const Point> pixels,
                                                 int side) {
    const int steps = std::min(side, 7);
    const Size size = image.size();
    const auto along = [&](int middle, int step, int length) {
        return clamped(middle + (2 * step + 1 - steps) * side / (2 * steps), 0, length - 1);
    };
    std::vector<Point> places;
    places.reserve(pixels.size() * steps * steps);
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

PaintedLook lookOf(const Image& image, std::span<const Point> pixels, int side) {
    PaintedLook look{std::valarray<double>(image.channels())};
    const auto count = static_cast<double>(pixels.size());
    for (const std::valarray<double>& colour : coloursAround(image, pixels, side)) {
        look.mean += colour / count;
        look.variance += (colour * colour).sum() / count;
    }
    look.variance -= (look.mean * look.mean).sum();
    return look;
}

/// The logarithm of the mean step between squares that lie side by side.
double roughnessOf(const Image& image, std::span<const Point> pixels, int side) {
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
    return std::log(sum / static_cast<double>(pixels.size()) + smoothest);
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

bool PaintedLook::differsClearlyFrom(const PaintedLook& other) const {
    return std::pow(mean - other.mean, 2.0).sum() > variance + other.variance;
}

template <typename Value>
std::vector<Value> DetailGauge::ofEachLabel(std::map<int, Value> Paint::*known,
                                            Value (*measure)(const Image&, std::span<const Point>, int),
                                            int side) {
    std::vector<Paint*> unknown;
    for (auto& [id, paint] : mPaint) {
        if (!(paint.*known).contains(side)) {
            unknown.push_back(&paint);
        }
    }
    forEachIndex(static_cast<int>(unknown.size()), [&](int index) {
        (unknown[index]->*known).emplace(side, measure(mImage, unknown[index]->pixels, side));
    });
    std::vector<Value> values;
    values.reserve(mPaint.size());
    for (const auto& [id, paint] : mPaint) {
        values.push_back((paint.*known).at(side));
    }
    return values;
}

DetailNeed DetailGauge::need(const LabelStore& strokes, int coarsestWanted) {
    std::map<LabelId, Paint> earlier = std::exchange(mPaint, {});
    for (auto& [id, pixels] : mLottery.draw(strokes)) {
        mPaint[id] = earlier[id].pixels == pixels ? std::move(earlier[id]) : Paint{std::move(pixels), {}, {}};
    }
    const auto looks = [this](int side) { return ofEachLabel(&Paint::looks, lookOf, side); };
    const auto roughness = [this](int side) { return ofEachLabel(&Paint::roughness, roughnessOf, side); };

    // A thing should be about this many working pixels across.
    constexpr int wantedWidth = 8;
    DetailNeed need{mImage.size(), mImage.colourModel() == ColourModel::Srgb};
    const std::vector<PaintedLook> sharp = looks(3);
    for (const int cell : {2, 3, 4, 6, 8, 12, 16, 24, 32}) {
        // In a photo, fine texture mostly tells what is in focus.
        if (need.coarsestCell >= coarsestWanted || !keepsContrast(sharp, looks(wantedWidth * cell)) ||
            (!need.isPhoto && !keepsTexture(sharp, roughness(1), roughness(cell)))) {
            return need;
        }
        need.coarsestCell = cell;
    }
    need.coarsestCell = std::numeric_limits<int>::max();
    return need;
}

std::optional<int> DetailNeed::cell(double detail) const {
    const int usual = workingCell(size, detail);
    return isPhoto && usual <= coarsestCell ? std::nullopt : std::optional(std::min(usual, coarsestCell));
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
