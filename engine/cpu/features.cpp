// Colour conversion, texture energy and gradients.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/feature_jobs.h"
#include "engine/cpu/kernels.h"
#include "engine/data/colour.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/features.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/vectors-inl.h"
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace daub::cpu::HWY_NAMESPACE {

HWY_INLINE Floats power(Floats base, float exponent) {
    return hn::Exp(floats, hn::Mul(hn::Log(floats, base), splat(exponent)));
}

HWY_INLINE Floats linearLight(Floats encoded) {
    const Floats base = hn::Mul(hn::Add(encoded, splat(lab::gammaOffset)), splat(1 / (1 + lab::gammaOffset)));
    return hn::IfThenElse(hn::Gt(encoded, splat(lab::gammaKnee)), power(base, lab::gammaExponent),
                          hn::Mul(encoded, splat(1 / lab::gammaSlope)));
}

HWY_INLINE Floats labRoot(lab::Mix mix, Floats red, Floats green, Floats blue) {
    const Floats value =
        hn::MulAdd(splat(mix.red), red, hn::MulAdd(splat(mix.green), green, hn::Mul(splat(mix.blue), blue)));
    return hn::IfThenElse(hn::Gt(value, splat(lab::rootKnee)), power(value, 1.0F / 3),
                          hn::MulAdd(value, splat(lab::rootSlope), splat(lab::rootOffset)));
}

void labRow(const FloatPlanes& colour, int y) {
    for (int x = 0; x < colour.size.width; x += lanes) {
        const Floats red = linearLight(load(&colour(x, y, 0)));
        const Floats green = linearLight(load(&colour(x, y, 1)));
        const Floats blue = linearLight(load(&colour(x, y, 2)));
        const Floats rootX = labRoot(lab::mixForX(), red, green, blue);
        const Floats rootY = labRoot(lab::mixForY(), red, green, blue);
        const Floats rootZ = labRoot(lab::mixForZ(), red, green, blue);
        store(hn::MulSub(rootY, splat(lab::lightnessScale), splat(lab::lightnessOffset)), &colour(x, y, 0));
        store(hn::Mul(hn::Sub(rootX, rootY), splat(lab::aScale * model::chromaGain)), &colour(x, y, 1));
        store(hn::Mul(hn::Sub(rootY, rootZ), splat(lab::bScale * model::chromaGain)), &colour(x, y, 2));
    }
}

/// `line` has room for the padded row and the blur's radius on either side.
void logEnergyRow(const ConstFloatPlanes& band, int y, const TextureBlur& blur, float* line, float* target) {
    constexpr int radius = model::textureBlurRadius;
    const Size size = band.size;
    float* centre = line + radius;
    for (int x = 0; x < size.width; x += lanes) {
        Floats sum = hn::Mul(hn::Abs(load(&band(x, y))), splat(blur.taps[0]));
        for (int i = 1; i <= radius; ++i) {
            const Floats above = hn::Abs(load(&band(x, std::max(y - i, 0))));
            const Floats below = hn::Abs(load(&band(x, std::min(y + i, size.height - 1))));
            sum = hn::MulAdd(hn::Add(above, below), splat(blur.taps[i]), sum);
        }
        store(sum, centre + x);
    }
    std::fill_n(line, radius, centre[0]);
    std::fill_n(centre + size.width, radius, centre[size.width - 1]);
    for (int x = 0; x < size.width; x += lanes) {
        Floats sum = hn::MulAdd(load(centre + x), splat(blur.taps[0]), splat(model::textureFloor));
        for (int i = 1; i <= radius; ++i) {
            sum = hn::MulAdd(hn::Add(load(centre + x - i), load(centre + x + i)), splat(blur.taps[i]), sum);
        }
        store(hn::Log(floats, sum), target + x);
    }
}

float gradientRow(const ConstFloatPlanes& colour, int y, float* target) {
    Floats sum = hn::Zero(floats);
    for (int x = 0; x < colour.size.width; x += lanes) {
        Floats squared = hn::Zero(floats);
        for (int channel = 0; channel < colour.count; ++channel) {
            squared = hn::Add(squared, squaredGradient(colour, x, y, channel));
        }
        const Floats length = hn::IfThenElseZero(before(colour.size.width, x), hn::Sqrt(squared));
        store(length, target + x);
        sum = hn::Add(sum, length);
    }
    return total(sum);
}

} // namespace daub::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace daub::cpu {

HWY_EXPORT(labRow);
HWY_EXPORT(logEnergyRow);
HWY_EXPORT(gradientRow);

void CpuBackend::convertToLab(ConstFloatPlanes srgb, FloatPlanes colour) {
    forEachIndex(colour.size.height, [&](int y) {
        // The source's rows may lack padding, so vectors read only the copy.
        for (int channel = 0; channel < 3 && srgb.data != colour.data; ++channel) {
            std::copy_n(srgb.row(y, channel), colour.size.width, colour.row(y, channel));
        }
        HWY_DYNAMIC_DISPATCH(labRow)(colour, y);
    });
}

void CpuBackend::logEnergy(ConstFloatPlanes bands, FloatPlanes target) {
    const TextureBlur blur;
    const int height = bands.size.height;
    forEachRange(height * bands.count, [&](int begin, int end) {
        std::vector<float> line(bands.rowStride + 2 * model::textureBlurRadius);
        for (int row = begin; row < end; ++row) {
            const int y = row % height;
            const int band = row / height;
            HWY_DYNAMIC_DISPATCH(logEnergyRow)(bands.slice(band), y, blur, line.data(), target.row(y, band));
        }
    });
}

double CpuBackend::gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target) {
    // Summing rows in order keeps the mean independent of how threads shared them.
    std::vector<double> rowSums(colour.size.height);
    forEachIndex(colour.size.height,
                 [&](int y) { rowSums[y] = HWY_DYNAMIC_DISPATCH(gradientRow)(colour, y, target.row(y)); });
    return std::accumulate(rowSums.begin(), rowSums.end(), 0.0) / static_cast<double>(colour.size.area());
}

} // namespace daub::cpu
#endif
