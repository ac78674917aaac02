// What is made from the sub-bands of a 2D wavelet pyramid.
#pragma once

#include "engine/filters/wavelet/wavelet.h"

namespace daub {

struct SubBand {
    Rect area;
    int level; ///< Each coefficient stands for 2^level pixels each way.
};

/// The x, y and diagonal details of each level, finest first, and then the approximation.
std::vector<SubBand> subBands(Size coefficients, int levels);

/// The deviation of white noise that explains the median of the finest diagonal details.
float estimateNoise(Backend& backend, ConstFloatPlanes finestDiagonal);

/// Shrinks each plane's details by the threshold times that plane's noise.
DeviceRaster<float> denoise(Backend& backend, ConstFloatPlanes source, const WaveletSettings& settings);

/// Two planes laid out like the coefficients: the mean and the deviation in a window within each band.
DeviceRaster<float> bandStatistics(Backend& backend, ConstFloatPlanes coefficients, int levels, int radius);

} // namespace daub
