#include "engine/cues/preprocessing.h"

#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/preprocessing_jobs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace daub {
namespace {

/// Most of an image is not an edge, so its mean gradient measures its noise and grain.
constexpr double noisePerMeanGradient = 2;

/// Shading is judged from about this many cells each way.
constexpr double shadingCells = 32;
constexpr int shadingRounds = 12;
/// Misfits below this count as squares, which keeps their weights finite.
constexpr double leastSlopeMisfit = 0.002;

/// The change from one cell to the next.
struct Slope {
    std::array<double, ShadingSurface::termCount> ofTerms;
    std::vector<double> unexplained; ///< For each channel.
};

std::vector<Slope> slopesOf(const Raster<float>& cells, int cell, Size image) {
    const auto middle = [cell](int index, int length) {
        return ShadingSurface::coordinate(
            static_cast<float>(index * cell + lesser((index + 1) * cell, length)) / 2, length);
    };
    const auto termAt = [&](int term, Point at) {
        ShadingSurface alone;
        alone.factors[term] = 1;
        return alone.at(middle(at.x, image.width), middle(at.y, image.height));
    };
    std::vector<Slope> slopes;
    const auto add = [&](Point from, Point to) {
        if (!cells.size().contains(to)) {
            return;
        }
        Slope& slope = slopes.emplace_back();
        for (int term = 0; term < ShadingSurface::termCount; ++term) {
            slope.ofTerms[term] = termAt(term, to) - termAt(term, from);
        }
        for (int channel = 0; channel < cells.count(); ++channel) {
            slope.unexplained.push_back(cells(to.x, to.y, channel) - cells(from.x, from.y, channel));
        }
    };
    for (int y = 0; y < cells.size().height; ++y) {
        for (int x = 0; x < cells.size().width; ++x) {
            add({x, y}, {x + 1, y});
            add({x, y}, {x, y + 1});
        }
    }
    return slopes;
}

/// Moves as much of one channel's slopes into one term as weighted least squares allow, and returns that.
double explain(std::span<Slope> slopes, std::span<const double> weights, int term, int channel) {
    double along = 0;
    double norm = 0;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        const double weighted = weights[i] * slopes[i].ofTerms[term];
        along += weighted * slopes[i].unexplained[channel];
        norm += weighted * slopes[i].ofTerms[term];
    }
    // A very narrow image says nothing about the terms that run across it.
    constexpr double leastNorm = 1e-6;
    const double factor = norm > leastNorm ? along / norm : 0;
    for (Slope& slope : slopes) {
        slope.unexplained[channel] -= factor * slope.ofTerms[term];
    }
    return factor;
}

/// Minimises the misfits' lengths rather than their squares, by reweighting, so that edges hardly count.
/// The terms' slopes are nearly orthogonal, so they can be fitted in turn.
std::vector<ShadingSurface> fitShading(std::vector<Slope> slopes, int channels) {
    std::vector<ShadingSurface> shadings(channels);
    std::vector<double> weights(slopes.size());
    for (int round = 0; round < shadingRounds; ++round) {
        std::ranges::transform(slopes, weights.begin(), [](const Slope& slope) {
            const std::vector<double>& misfit = slope.unexplained;
            return 1 / (std::sqrt(std::inner_product(misfit.begin(), misfit.end(), misfit.begin(), 0.0)) +
                        leastSlopeMisfit);
        });
        for (int channel = 0; channel < channels; ++channel) {
            for (int term = 0; term < ShadingSurface::termCount; ++term) {
                shadings[channel].factors[term] +=
                    static_cast<float>(explain(slopes, weights, term, channel));
            }
        }
    }
    return shadings;
}

} // namespace

void flatten(Backend& backend, FloatPlanes colour, int passes) {
    const auto sizeFor = [&](int passesLeft) {
        const int margins = 2 * FlattenJob::reach * passesLeft;
        return Size{colour.size.width + margins, colour.size.height + margins};
    };
    DeviceRaster<float> source;
    DeviceRaster<float> result;
    for (int channel = 0; channel < colour.count && passes > 0; ++channel) {
        result.reshape(backend, colour.size);
        const auto noise = static_cast<float>(
            noisePerMeanGradient * backend.gradientMagnitude(colour.slice(channel), result.view()));
        source.reshape(backend, sizeFor(passes));
        backend.run(ExtendJob{colour.slice(channel), FlattenJob::reach * passes, source.view()},
                    source.size());
        for (int left = passes - 1; left > 0; --left) {
            result.reshape(backend, sizeFor(left));
            backend.run(FlattenJob{source.view(), noise, result.view()}, result.size());
            std::swap(source, result);
        }
        backend.run(FlattenJob{source.view(), noise, colour.slice(channel)}, colour.size);
    }
}

void correctShading(Backend& backend, FloatPlanes colour, double share) {
    if (share == 0) {
        return;
    }
    const auto cell =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(colour.size.area())) / shadingCells));
    DeviceRaster<float> cells(backend, colour.size.coarsened(cell), colour.count);
    backend.run(BoxAverageJob{colour, cell, cells.view()}, cells.size(), cells.count());
    const std::vector<ShadingSurface> shadings =
        fitShading(slopesOf(download(backend, cells.view()), cell, colour.size), colour.count);
    for (int channel = 0; channel < colour.count; ++channel) {
        backend.run(RemoveShadingJob{shadings[channel], static_cast<float>(share), colour.slice(channel)},
                    colour.size);
    }
}

} // namespace daub
