// Wavelet transforms, of floats or doubles. Sources are mirrored at their far ends to fit the levels.
#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"

namespace daub {

enum class WaveletFamily { Haar, Cdf97 };
enum class WaveletResult { Coefficients, Denoised, Mean, Deviation };
enum class Shrinkage { Soft, Hard };

struct WaveletSettings {
    WaveletFamily family = WaveletFamily::Haar;
    int levels = 3;
    WaveletResult result = WaveletResult::Coefficients;
    double threshold = 3; ///< In deviations of the image's noise.
    Shrinkage shrinkage = Shrinkage::Soft;
    int radius = 3;
    bool asFeature = false;

    bool operator==(const WaveletSettings&) const = default;
};

/// `wanted`, or as many levels as an axis of this length allows.
int cappedLevels(int wanted, int length);
/// The same for a pyramid, which the shorter side limits.
int cappedLevels(int wanted, Size size);

/// The 2D pyramid of each plane. The levels are capped.
template <typename T>
DeviceRaster<T> waveletTransform(Backend& backend, Planes<const T> source, WaveletFamily family, int levels);
/// Throws Error unless the coefficients have the size that the transform of an `original` image has.
template <typename T>
DeviceRaster<T> inverseWaveletTransform(Backend& backend, Planes<const T> coefficients, WaveletFamily family,
                                        int levels, Size original);

/// A number for each axis of a volume, whose z runs across planes.
struct PerAxis {
    int x = 0;
    int y = 0;
    int z = 0;

    bool operator==(const PerAxis&) const = default;
};

/// The fully separable transform: all levels along x, then y, then z. The levels are capped.
template <typename T>
DeviceRaster<T> volumeTransform(Backend& backend, Planes<const T> source, WaveletFamily family,
                                PerAxis levels);
/// Throws Error unless the coefficients have the size that the transform of an `original` volume has.
template <typename T>
DeviceRaster<T> inverseVolumeTransform(Backend& backend, Planes<const T> coefficients, WaveletFamily family,
                                       PerAxis levels, PerAxis original);

} // namespace daub
