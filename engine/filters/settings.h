// The settings of the filters, and how the segmentation uses them. docs/filters.md explains each.
#pragma once

#include "engine/filters/filter_bank.h"

#include <memory>
#include <numbers>

namespace daub {

enum class FilterFamily { LowPass, Wavelet, Steger, Hmax };

enum class LowPassTaps { Three, Five, Nine };
enum class Axes { Both, X, Y };

struct LowPassSettings {
    LowPassTaps taps = LowPassTaps::Five;
    Axes axes = Axes::Both;
    bool decimate = false;
    int levels = 1;
    bool pyramid = false;
    bool asFeature = false;

    bool operator==(const LowPassSettings&) const = default;
};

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

/// Also the order of the planes that `stegerMaps` returns.
enum class StegerMap { Strength, Rx, Ry, Rxx, Rxy, Ryy };

struct StegerSettings {
    double sigma = 1.5;
    bool dark = false;
    double low = 0.012;
    double high = 0.031;
    double minLength = 0;
    bool unblur = false;
    StegerMap map = StegerMap::Strength;
    bool asFeature = false;

    bool operator==(const StegerSettings&) const = default;
};

/// Likeness is the greatest S2 of any prototype at each position.
enum class HmaxLayer { C0, S1, C1, S2, Likeness, C2 };
enum class PrototypeSide { Four, Eight, Twelve, Sixteen };

struct HmaxSettings {
    HmaxLayer layer = HmaxLayer::C1;
    int scale = 0; ///< From C1 on, it selects the band that pools this scale.
    int channel = 0;
    int scales = 12;
    int pool = 8;
    int stride = 3;
    int prototypeCount = 250;
    PrototypeSide prototypeSide = PrototypeSide::Four;
    double sigma = std::numbers::sqrt2 / 2;
    int seed = 1;
    bool asFeature = false;
    std::shared_ptr<const FilterBank> gabors = {};     ///< Null for `standardGabors`.
    std::shared_ptr<const FilterBank> prototypes = {}; ///< Null to imprint them from the image at random.

    bool operator==(const HmaxSettings&) const = default;
};

enum class Prefilter { None, LowPass, Wavelet };

struct FilterSettings {
    Prefilter prefilter = Prefilter::None;
    LowPassSettings lowPass = {};
    WaveletSettings wavelet = {};
    StegerSettings steger = {};
    HmaxSettings hmax = {};

    bool operator==(const FilterSettings&) const = default;
};

} // namespace daub
