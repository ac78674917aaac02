#include "engine/io/images/samples.h"

#include "engine/io/files/text.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace daub::io {
namespace {

/// IEEE 754 binary16.
struct HalfFloat {
    std::uint16_t bits;

    explicit operator double() const {
        const int exponent = bits >> 10 & 31;
        const int fraction = bits & 1023;
        const double magnitude = exponent == 0   ? std::ldexp(fraction, -24)
                                 : exponent < 31 ? std::ldexp(fraction + 1024, exponent - 25)
                                 : fraction == 0 ? std::numeric_limits<double>::infinity()
                                                 : std::numeric_limits<double>::quiet_NaN();
        return bits >> 15 != 0 ? -magnitude : magnitude;
    }
};

template <typename Stored, typename T>
void convertFrom(const std::uint8_t* first, std::ptrdiff_t step, SampleScale scale, std::span<T> target) {
    for (std::ptrdiff_t i = 0; i < std::ssize(target); ++i) {
        Stored stored;
        std::memcpy(&stored, first + i * step * std::ptrdiff_t{sizeof(Stored)}, sizeof(Stored));
        target[i] = static_cast<T>(scale.of(static_cast<double>(stored)));
    }
}

template <typename Unsigned, typename Float, typename T>
auto converterOf(SampleKind kind) {
    return kind == SampleKind::Unsigned ? convertFrom<Unsigned, T>
           : kind == SampleKind::Signed ? convertFrom<std::make_signed_t<Unsigned>, T>
                                        : convertFrom<Float, T>;
}

} // namespace

SampleScale fullScale(SampleType type) {
    const int magnitudeBits = type.bits - (type.kind == SampleKind::Signed ? 1 : 0);
    return {0, type.kind == SampleKind::Float ? 1 : std::max(std::ldexp(1.0, magnitudeBits) - 1, 1.0)};
}

SampleScale arrayScale(SampleType type) {
    return type.kind == SampleKind::Unsigned && type.bits <= 16 ? fullScale(type) : SampleScale();
}

std::pair<SampleType, bool> parseDtype(std::string_view name) {
    const std::string_view code = name.substr(std::min(name.find_first_not_of("<>|="), name.size()));
    const std::size_t kind =
        code.size() == 2 ? std::string_view("uif").find(code[0]) : std::string_view::npos;
    const SampleType type = kind == std::string_view::npos
                                ? SampleType()
                                : SampleType{static_cast<SampleKind>(kind), 8 * (code[1] - '0')};
    if (code != "b1" && (kind == std::string_view::npos || !isConvertible(type))) {
        throw Error("its type is " + excerpt(name) +
                    ", but must be bool, an integer, float16, float32 or float64");
    }
    return {type, name[0] == (std::endian::native == std::endian::little ? '>' : '<')};
}

void swapBytes(std::span<std::uint8_t> samples, SampleType type) {
    const std::size_t bytes = type.bits / 8;
    for (std::size_t start = 0; bytes > 1 && start < samples.size(); start += bytes) {
        std::ranges::reverse(samples.subspan(start, bytes));
    }
}

bool isConvertible(SampleType type) {
    return type.bits == 16 || type.bits == 32 || type.bits == 64 ||
           (type.bits == 8 && type.kind != SampleKind::Float);
}

template <typename T>
void convertSamples(const std::uint8_t* first, SampleType type, std::ptrdiff_t step, SampleScale scale,
                    std::span<T> target) {
    (type.bits == 8    ? converterOf<std::uint8_t, std::uint8_t, T>(type.kind)
     : type.bits == 16 ? converterOf<std::uint16_t, HalfFloat, T>(type.kind)
     : type.bits == 32 ? converterOf<std::uint32_t, float, T>(type.kind)
                       : converterOf<std::uint64_t, double, T>(type.kind))(first, step, scale, target);
}

template <typename T>
void requireFinite(const Raster<T>& values, std::span<const std::size_t> shape) {
    const std::span<const T> all = values.values();
    const auto found = std::ranges::find_if(all, [](T value) { return !std::isfinite(value); });
    if (found == all.end()) {
        return;
    }
    std::vector<std::size_t> index(shape.size());
    std::size_t rest = found - all.begin();
    for (std::size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
        index[axis] = rest % shape[axis];
    }
    throw Error("the value at index " + describeTuple(index) + " is " +
                (std::isnan(*found) ? "not a number (NaN)" : "infinite or too large") +
                ", but all must be finite");
}

std::vector<std::size_t> shapeOf(Size size, int planes, int dimensions) {
    const int lengths[] = {planes, size.height, size.width};
    return {std::end(lengths) - dimensions, std::end(lengths)};
}

std::string describeTuple(std::span<const std::size_t> numbers) {
    return '(' + joined(numbers, ", ", [](std::size_t number) { return std::to_string(number); }) +
           (numbers.size() == 1 ? ",)" : ")");
}

template void convertSamples(const std::uint8_t*, SampleType, std::ptrdiff_t, SampleScale, std::span<float>);
template void convertSamples(const std::uint8_t*, SampleType, std::ptrdiff_t, SampleScale, std::span<double>);
template void requireFinite(const Raster<float>&, std::span<const std::size_t>);
template void requireFinite(const Raster<double>&, std::span<const std::size_t>);

} // namespace daub::io
