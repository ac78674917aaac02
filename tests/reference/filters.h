// The filters of docs/filters.md, written as plainly as possible in double precision. They share
// the engine's settings and types, but none of its arithmetic.
#pragma once

#include "engine/filters/filter_settings.h"
#include "engine/filters/low_pass/low_pass.h"
#include "engine/filters/steger/lines.h"
#include "engine/filters/wavelet/wavelet.h"
#include "tests/reference/grids.h"

#include <optional>

namespace daub::reference {

Grid lowPass(Grid image, const LowPassSettings& settings);

/// Both cap the levels and pad the input.
Grid waveletPyramid(const Grid& image, WaveletFamily family, int levels);
Grid waveletVolume(Grid volume, WaveletFamily family, std::array<int, 3> levelsXyz);
/// Neither caps nor crops.
Grid inverseWaveletPyramid(Grid coefficients, WaveletFamily family, int levels);

/// From -R to R.
Signal gaussianKernel(double sigma, int order);
/// Strength, rx, ry, rxx, rxy and ryy.
Grid stegerMaps(const Grid& grey, const StegerSettings& settings);
/// The position, strength and normal, of either sign, if the pixel is a candidate.
std::optional<LinePoint> candidateAt(const Grid& maps, Point pixel, const StegerSettings& settings);
/// The points that each start claims, in order. They are not yet joined, split or dropped.
std::vector<Line> traceLines(const Grid& maps, const StegerSettings& settings);
/// The line with its edge distances and widths measured anew.
Line withWidths(Line line, const Grid& maps, const StegerSettings& settings);

/// Filters or prototypes, each with a plane for each channel.
using Bank = std::vector<Grid>;

Bank gabors();
/// The scales that are at least `leastSide` each way.
std::vector<Grid> c0(const Grid& grey, int scales, int leastSide);
Grid s1(const Grid& scale, const Bank& filters);
Grid c1(const Grid& fine, const Grid& coarse, int pool, int stride);
Grid s2(const Grid& band, const Bank& prototypes, double sigma);

} // namespace daub::reference
