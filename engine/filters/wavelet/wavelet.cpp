#include "engine/filters/wavelet/wavelet.h"

#include "engine/base/error.h"
#include "engine/compute/formulas/separable.h"

#include <array>
#include <bit>
#include <numbers>
#include <utility>

namespace daub {
namespace {

/// Long enough that an impulse in the middle spreads to neither end.
using Signal = std::array<double, 24>;

/// One level by lifting, on even (low) and odd (high) samples that stay interleaved.
Signal lifted(Signal signal, WaveletFamily family, bool inverse) {
    if (family == WaveletFamily::Haar) {
        for (std::size_t i = 0; i < signal.size(); i += 2) {
            const double difference = (signal[i] - signal[i + 1]) / std::numbers::sqrt2;
            signal[i] = (signal[i] + signal[i + 1]) / std::numbers::sqrt2;
            signal[i + 1] = difference;
        }
        return signal;
    }
    constexpr std::array steps{-1.586134342059924, -0.052980118572961, 0.882911075530934, 0.443506852043971};
    constexpr double lowGain = 1.149604398860241;
    const auto scale = [&](double gain) {
        for (std::size_t i = 0; i < signal.size(); ++i) {
            signal[i] *= i % 2 == 0 ? gain : -1 / gain;
        }
    };
    if (inverse) {
        scale(1 / lowGain);
    }
    for (std::size_t done = 0; done < steps.size(); ++done) {
        const std::size_t step = inverse ? steps.size() - 1 - done : done;
        for (std::size_t i = 1 + step % 2; i + 1 < signal.size(); i += 2) {
            signal[i] += (inverse ? -steps[step] : steps[step]) * (signal[i - 1] + signal[i + 1]);
        }
    }
    if (!inverse) {
        scale(lowGain);
    }
    return signal;
}

/// With mirrored borders, lifting equals filtering with its responses to impulses, which needs one pass.
template <typename T>
AxisFilter<T> waveletAxis(WaveletFamily family, SeparableKind direction) {
    constexpr int reach = AxisFilter<T>::mostRadius;
    AxisFilter<T> axis{direction, family == WaveletFamily::Haar ? 1 : reach};
    for (int parity = 0; parity < 2; ++parity) {
        const int output = std::tuple_size_v<Signal> / 2 + parity;
        for (int offset = -reach; offset <= reach; ++offset) {
            Signal impulse{};
            impulse[output + offset] = 1;
            axis.taps[parity][reach + offset] =
                static_cast<T>(lifted(impulse, family, direction == SeparableKind::Synthesise)[output]);
        }
    }
    return axis;
}

/// One level along both axes.
template <typename T>
Separable<T> waveletFilter(WaveletFamily family, SeparableKind direction) {
    const AxisFilter<T> axis = waveletAxis<T>(family, direction);
    return {axis, axis};
}

void applyStep(Backend& backend, ConstFloatPlanes source, const Separable<float>& filter,
               FloatPlanes target) {
    backend.convolve(source, filter, target);
}

void applyStep(Backend& backend, Planes<const double> source, const Separable<double>& filter,
               Planes<double> target) {
    backend.run(PreciseWaveletJob{source, filter, target}, source.size, source.count);
}

/// Filters the top-left corner of each plane in place.
template <typename T>
void filterCorner(Backend& backend, Planes<T> values, Size corner, const Separable<T>& filter) {
    const Planes<T> part = values.crop({0, 0, corner.width, corner.height});
    DeviceRaster<T> before(backend, corner, values.count);
    copy(backend, part, before.view());
    applyStep(backend, before.view(), filter, part);
}

template <typename T>
DeviceRaster<T> resized(Backend& backend, Planes<const T> source, Size size, int count) {
    DeviceRaster<T> result(backend, size, count);
    backend.run(MirrorPadJob<T>{source, result.view()}, size, count);
    return result;
}

Size paddedSize(Size size, int levels) {
    return {roundUp(size.width, 1 << levels), roundUp(size.height, 1 << levels)};
}

Size halvedSize(Size size, int times) {
    return {size.width >> times, size.height >> times};
}

PerAxis cappedPerAxis(PerAxis levels, PerAxis size) {
    return {cappedLevels(levels.x, size.x), cappedLevels(levels.y, size.y), cappedLevels(levels.z, size.z)};
}

PerAxis paddedVolume(PerAxis size, PerAxis levels) {
    return {roundUp(size.x, 1 << levels.x), roundUp(size.y, 1 << levels.y), roundUp(size.z, 1 << levels.z)};
}

/// Runs all levels along one axis after another. The axes commute, so one order serves both directions.
template <typename T>
void filterVolume(Backend& backend, Planes<T> volume, WaveletFamily family, SeparableKind direction,
                  PerAxis levels) {
    const AxisFilter<T> axis = waveletAxis<T>(family, direction);
    const auto alongAxis = [&](Planes<T> values, int count, bool across) {
        for (int done = 0; done < count; ++done) {
            const int level = direction == SeparableKind::Analyse ? done : count - 1 - done;
            const auto [width, height] = values.size;
            filterCorner(backend, values,
                         across ? Size{width >> level, height} : Size{width, height >> level},
                         across ? Separable<T>{axis, {}} : Separable<T>{{}, axis});
        }
    };
    alongAxis(volume, levels.x, true);
    alongAxis(volume, levels.y, false);
    // Seen from above, the planes are rows.
    alongAxis({volume.data,
               {volume.size.width, volume.count},
               volume.size.height,
               volume.planeStride,
               volume.rowStride},
              levels.z, false);
}

/// Takes off what the forward transform padded.
template <typename T>
DeviceRaster<T> cutBack(Backend& backend, DeviceRaster<T> padded, Size size, int count) {
    if (padded.size() == size && padded.count() == count) {
        return padded;
    }
    return duplicate(backend, padded.view().slice(0, count).crop({0, 0, size.width, size.height}));
}

[[noreturn]] void refuseCoefficients(const std::string& found, const std::string& original,
                                     const std::string& levels, const std::string& expected) {
    throw Error("the coefficients are " + found + ", but " + levels + " levels of " + original + " give " +
                expected);
}

} // namespace

int cappedLevels(int wanted, int length) {
    return lesser(wanted, static_cast<int>(std::bit_width(static_cast<unsigned>(length))) - 1);
}

int cappedLevels(int wanted, Size size) {
    return cappedLevels(wanted, lesser(size.width, size.height));
}

template <typename T>
DeviceRaster<T> waveletTransform(Backend& backend, Planes<const T> source, WaveletFamily family, int levels) {
    levels = cappedLevels(levels, source.size);
    const Size size = paddedSize(source.size, levels);
    DeviceRaster<T> padded;
    if (size != source.size || levels == 0) {
        padded = resized(backend, source, size, source.count);
        source = padded.view();
    }
    if (levels == 0) {
        return padded;
    }
    const Separable<T> filter = waveletFilter<T>(family, SeparableKind::Analyse);
    DeviceRaster<T> coefficients(backend, size, source.count);
    applyStep(backend, source, filter, coefficients.view());
    for (int level = 1; level < levels; ++level) {
        filterCorner(backend, coefficients.view(), halvedSize(size, level), filter);
    }
    return coefficients;
}

template <typename T>
DeviceRaster<T> inverseWaveletTransform(Backend& backend, Planes<const T> coefficients, WaveletFamily family,
                                        int levels, Size original) {
    levels = cappedLevels(levels, original);
    const Size size = paddedSize(original, levels);
    if (size != coefficients.size) {
        refuseCoefficients(describe(coefficients.size), describe(original), std::to_string(levels),
                           describe(size));
    }
    const Separable<T> filter = waveletFilter<T>(family, SeparableKind::Synthesise);
    DeviceRaster<T> working;
    if (levels != 1) {
        working = duplicate(backend, coefficients);
        coefficients = working.view();
    }
    if (levels == 0) {
        return working;
    }
    for (int level = levels - 1; level > 0; --level) {
        filterCorner(backend, working.view(), halvedSize(size, level), filter);
    }
    DeviceRaster<T> image(backend, size, coefficients.count);
    applyStep(backend, coefficients, filter, image.view());
    return cutBack(backend, std::move(image), original, coefficients.count);
}

template <typename T>
DeviceRaster<T> volumeTransform(Backend& backend, Planes<const T> source, WaveletFamily family,
                                PerAxis levels) {
    const PerAxis original{source.size.width, source.size.height, source.count};
    levels = cappedPerAxis(levels, original);
    const PerAxis size = paddedVolume(original, levels);
    DeviceRaster<T> volume = resized(backend, source, {size.x, size.y}, size.z);
    filterVolume(backend, volume.view(), family, SeparableKind::Analyse, levels);
    return volume;
}

template <typename T>
DeviceRaster<T> inverseVolumeTransform(Backend& backend, Planes<const T> coefficients, WaveletFamily family,
                                       PerAxis levels, PerAxis original) {
    levels = cappedPerAxis(levels, original);
    const PerAxis size = paddedVolume(original, levels);
    const PerAxis found{coefficients.size.width, coefficients.size.height, coefficients.count};
    if (size != found) {
        const auto text = [](PerAxis numbers, const char* between = " x ") {
            return std::to_string(numbers.x) + between + std::to_string(numbers.y) + between +
                   std::to_string(numbers.z);
        };
        refuseCoefficients(text(found), text(original), text(levels, ", "), text(size));
    }
    DeviceRaster<T> volume = duplicate(backend, coefficients);
    filterVolume(backend, volume.view(), family, SeparableKind::Synthesise, levels);
    return cutBack(backend, std::move(volume), {original.x, original.y}, original.z);
}

template DeviceRaster<float> waveletTransform(Backend&, ConstFloatPlanes, WaveletFamily, int);
template DeviceRaster<double> waveletTransform(Backend&, Planes<const double>, WaveletFamily, int);
template DeviceRaster<float> inverseWaveletTransform(Backend&, ConstFloatPlanes, WaveletFamily, int, Size);
template DeviceRaster<double> inverseWaveletTransform(Backend&, Planes<const double>, WaveletFamily, int,
                                                      Size);
template DeviceRaster<float> volumeTransform(Backend&, ConstFloatPlanes, WaveletFamily, PerAxis);
template DeviceRaster<double> volumeTransform(Backend&, Planes<const double>, WaveletFamily, PerAxis);
template DeviceRaster<float> inverseVolumeTransform(Backend&, ConstFloatPlanes, WaveletFamily, PerAxis,
                                                    PerAxis);
template DeviceRaster<double> inverseVolumeTransform(Backend&, Planes<const double>, WaveletFamily, PerAxis,
                                                     PerAxis);

} // namespace daub
