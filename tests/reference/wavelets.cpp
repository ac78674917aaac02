#include "tests/reference/filters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace daub::reference {
namespace {

constexpr std::array liftingWeights{-1.586134342059924, -0.052980118572961, 0.882911075530934,
                                    0.443506852043971};
constexpr double liftingScale = 1.149604398860241;

/// On interleaved samples: even steps change the odd ones, and odd steps the even ones.
void lift(Signal& samples, int step, double sign) {
    const auto length = static_cast<int>(samples.size());
    for (int i = 1 - step % 2; i < length; i += 2) {
        samples[i] +=
            sign * liftingWeights[step] * (samples[mirror(i - 1, length)] + samples[mirror(i + 1, length)]);
    }
}

Signal analysed(Signal samples, WaveletFamily family) {
    const bool haar = family == WaveletFamily::Haar;
    for (int step = 0; step < 4 && !haar; ++step) {
        lift(samples, step, 1);
    }
    const std::size_t half = samples.size() / 2;
    Signal bands(samples.size());
    for (std::size_t i = 0; i < half; ++i) {
        const double s = samples[2 * i];
        const double d = samples[2 * i + 1];
        bands[i] = haar ? (s + d) / std::numbers::sqrt2 : liftingScale * s;
        bands[half + i] = haar ? (s - d) / std::numbers::sqrt2 : -d / liftingScale;
    }
    return bands;
}

Signal synthesised(const Signal& bands, WaveletFamily family) {
    const bool haar = family == WaveletFamily::Haar;
    const std::size_t half = bands.size() / 2;
    Signal samples(bands.size());
    for (std::size_t i = 0; i < half; ++i) {
        const double low = bands[i];
        const double high = bands[half + i];
        samples[2 * i] = haar ? (low + high) / std::numbers::sqrt2 : low / liftingScale;
        samples[2 * i + 1] = haar ? (low - high) / std::numbers::sqrt2 : -high * liftingScale;
    }
    for (int step = 3; step >= 0 && !haar; --step) {
        lift(samples, step, -1);
    }
    return samples;
}

int levelsThatFit(int wanted, int length) {
    return std::min(wanted, static_cast<int>(std::floor(std::log2(length))));
}

Grid cornerOf(const Grid& grid, int level) {
    return block(grid, {0, 0, grid.size().width >> level, grid.size().height >> level});
}

} // namespace

Grid waveletPyramid(const Grid& image, WaveletFamily family, int levels) {
    const Size size = image.size();
    levels = levelsThatFit(levels, std::min(size.width, size.height));
    Grid result = block(image, {0, 0, roundUp(size.width, 1 << levels), roundUp(size.height, 1 << levels)});
    const auto step = [&](const Signal& line) { return analysed(line, family); };
    for (int level = 0; level < levels; ++level) {
        paste(alongAxis(alongAxis(cornerOf(result, level), Axis::X, step), Axis::Y, step), {}, result);
    }
    return result;
}

Grid inverseWaveletPyramid(Grid coefficients, WaveletFamily family, int levels) {
    const auto step = [&](const Signal& line) { return synthesised(line, family); };
    for (int level = levels - 1; level >= 0; --level) {
        paste(alongAxis(alongAxis(cornerOf(coefficients, level), Axis::Y, step), Axis::X, step), {},
              coefficients);
    }
    return coefficients;
}

Grid waveletVolume(Grid volume, WaveletFamily family, std::array<int, 3> levelsXyz) {
    for (const Axis axis : {Axis::X, Axis::Y, Axis::Z}) {
        volume = alongAxis(volume, axis, [&](const Signal& line) {
            const auto length = static_cast<int>(line.size());
            const int levels = levelsThatFit(levelsXyz[static_cast<int>(axis)], length);
            const int padded = roundUp(length, 1 << levels);
            Signal result(padded);
            for (int i = 0; i < padded; ++i) {
                result[i] = line[mirror(i, length)];
            }
            for (int level = 0; level < levels; ++level) {
                const Signal low(result.begin(), result.begin() + (padded >> level));
                std::ranges::copy(analysed(low, family), result.begin());
            }
            return result;
        });
    }
    return volume;
}

} // namespace daub::reference
