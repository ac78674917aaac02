// Numbers as arrays and TIFF files store them.
#pragma once

#include "engine/data/raster.h"

#include <string>
#include <string_view>

namespace daub::io {

enum class SampleKind { Unsigned, Signed, Float };

struct SampleType {
    SampleKind kind = SampleKind::Unsigned;
    int bits = 8;

    bool operator==(const SampleType&) const = default;
};

template <typename T>
constexpr SampleType sampleTypeOf{std::is_floating_point_v<T> ? SampleKind::Float
                                  : std::is_signed_v<T>       ? SampleKind::Signed
                                                              : SampleKind::Unsigned,
                                  8 * sizeof(T)};

/// The stored values that become 0 and 1.
struct SampleScale {
    double zero = 0;
    double one = 1;

    /// Dividing makes the 8-bit and 16-bit forms of one value the same float.
    double of(double stored) const { return (stored - zero) / (one - zero); }
};

/// An integer type's greatest value becomes 1, and floats stay as they are.
SampleScale fullScale(SampleType type);

/// Whether `convertSamples` reads it: integers of 8, 16, 32 or 64 bits, and floats of 16, 32 or 64.
bool isConvertible(SampleType type);

/// As in arrays: 8-bit and 16-bit unsigned integers span [0, 1], and all else stays as it is.
SampleScale arrayScale(SampleType type);
/// From NumPy's name for a type, such as "<u2", with whether its bytes need swapping. Throws Error for one
/// that is not convertible.
std::pair<SampleType, bool> parseDtype(std::string_view name);
void swapBytes(std::span<std::uint8_t> samples, SampleType type);

/// Fills floats or doubles from every `step`th sample, which are in this machine's byte order.
template <typename T>
void convertSamples(const std::uint8_t* first, SampleType type, std::ptrdiff_t step, SampleScale scale,
                    std::span<T> target);

/// Throws Error for the first value that is not finite, with its index in an array of that shape.
template <typename T>
void requireFinite(const Raster<T>& values, std::span<const std::size_t> shape);

/// (height, width) for two dimensions, with the planes before them for three; one is the width.
std::vector<std::size_t> shapeOf(Size size, int planes, int dimensions);

/// "(4, 3)" or "(4,)", as Python writes a shape or an index.
std::string describeTuple(std::span<const std::size_t> numbers);

} // namespace daub::io
