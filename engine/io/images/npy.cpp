#include "engine/io/images/npy.h"

#include "engine/io/files/text.h"
#include "engine/io/images/image_format.h"
#include "engine/io/images/size_limits.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace daub::io {
namespace {

constexpr std::string_view npyMagic = "\x93NUMPY";
constexpr char nativeOrderMark = std::endian::native == std::endian::little ? '<' : '>';
constexpr std::string_view kindLetters = "uif"; ///< In the order of SampleKind.

Error damagedNpy(const std::string& cause) {
    return Error("damaged NumPy array (" + cause + ")");
}

std::string_view withoutLeading(std::string_view text, std::string_view characters) {
    return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// Takes the header, a Python dictionary, off the front of the file.
std::string_view takeNpyHeader(ByteView& file) {
    const auto take = [&](std::size_t count) {
        if (count > file.size()) {
            throw damagedNpy("the file ends within its header");
        }
        return std::exchange(file, file.subspan(count)).first(count);
    };
    const int version = take(npyMagic.size() + 2)[npyMagic.size()];
    if (version < 1 || version > 3) {
        throw Error("version " + std::to_string(version) + " of the .npy format is not supported");
    }
    const std::size_t length = numberIn(take(version == 1 ? 2 : 4));
    return asText(take(length));
}

/// The header from that key's value onwards.
std::string_view npyField(std::string_view header, const std::string& key) {
    const std::size_t start = std::min(header.find('\'' + key + '\''), header.find('"' + key + '"'));
    if (start == std::string_view::npos) {
        throw damagedNpy("its header has no " + key);
    }
    return withoutLeading(header.substr(start + key.size() + 2), ": ");
}

/// Sets the array's type and scale, and returns whether its bytes need swapping.
bool parseNpyType(std::string_view field, NumericArray& array) {
    if (field.starts_with('[')) {
        throw Error("it is an array of records, not of numbers");
    }
    field = withoutLeading(field, "'\"");
    const std::string_view name = field.substr(0, field.find_first_of("'\""));
    const auto [type, swapped] = parseDtype(name);
    array.type = type;
    array.scale = name.ends_with("b1") ? SampleScale() : arrayScale(type);
    return swapped;
}

std::vector<std::size_t> parseNpyShape(std::string_view field) {
    const std::size_t end = field.find(')');
    if (!field.starts_with('(') || end == std::string_view::npos) {
        throw damagedNpy("its shape is not a tuple");
    }
    // Python 2 wrote an L after each number.
    constexpr std::string_view separators = ", L";
    std::vector<std::size_t> shape;
    std::string_view rest = field.substr(1, end - 1);
    while (!(rest = withoutLeading(rest, separators)).empty()) {
        const std::string_view word = rest.substr(0, rest.find_first_of(separators));
        const auto length = parseNumber<std::size_t>(word);
        if (!length) {
            throw damagedNpy("its shape has the length " + excerpt(word));
        }
        shape.push_back(*length);
        rest.remove_prefix(word.size());
    }
    if (std::ranges::count(shape, 0) > 0) {
        throw Error("its shape is " + describeTuple(shape) + ", so it is empty");
    }
    return shape;
}

/// The length of x (0), y (1) or z (2).
std::size_t lengthFromLast(std::span<const std::size_t> shape, std::size_t axis) {
    return axis < shape.size() ? shape[shape.size() - 1 - axis] : 1;
}

/// Empty if a fourth plane is a measurement: alpha is constant, or more often opaque than partly so.
std::optional<float> opaqueValueOf(std::span<const float> plane) {
    const auto [least, most] = std::ranges::minmax(plane);
    const float opaque = most > 255 ? 65535 : most > 1 ? 255 : 1;
    const auto partial = std::ranges::count_if(plane, [&](float v) { return v != 0 && v != opaque; });
    const bool isAlpha =
        least >= 0 && most <= opaque && (least == most || std::ranges::count(plane, opaque) >= partial);
    return isAlpha ? std::optional(opaque) : std::nullopt;
}

} // namespace

template <typename T>
Raster<T> NumericArray::values() const {
    Raster<T> result = uncheckedValues<T>();
    requireFinite(result, shape);
    return result;
}

template <typename T>
Raster<T> NumericArray::uncheckedValues() const {
    const std::size_t width = lengthFromLast(shape, 0);
    const std::size_t height = lengthFromLast(shape, 1);
    const std::size_t depth = lengthFromLast(shape, 2);
    Raster<T> result({static_cast<int>(width), static_cast<int>(height)}, static_cast<int>(depth));
    for (std::size_t z = 0; z < depth; ++z) {
        for (std::size_t y = 0; y < height; ++y) {
            const std::size_t row = (z * height + y) * width;
            const std::size_t first = fortranOrder ? y * depth + z : row;
            convertSamples(&data[first * (type.bits / 8)], type, fortranOrder ? height * depth : 1, scale,
                           result.values().subspan(row, width));
        }
    }
    return result;
}

bool isNpy(ByteView file) {
    return asText(file).starts_with(npyMagic);
}

NpyHeader decodeNpyHeader(ByteView start) {
    if (!isNpy(start)) {
        throw Error("it is not a NumPy array");
    }
    ByteView rest = start;
    const std::string_view header = takeNpyHeader(rest);
    NumericArray array;
    const bool swapped = parseNpyType(npyField(header, "descr"), array);
    array.shape = parseNpyShape(npyField(header, "shape"));
    const std::string_view order = npyField(header, "fortran_order");
    array.fortranOrder = order.starts_with("True");
    if (!array.fortranOrder && !order.starts_with("False")) {
        throw damagedNpy("its fortran_order is neither True nor False");
    }
    return {std::move(array), swapped, start.size() - rest.size()};
}

NumericArray decodeNpy(ByteView file) {
    auto [array, swapped, length] = decodeNpyHeader(file);
    file = file.subspan(length);
    if (array.shape.empty() || array.shape.size() > 3) {
        throw Error("it has " + std::to_string(array.shape.size()) + " dimensions, but must have 1, 2 or 3");
    }

    const std::size_t sampleBytes = array.type.bits / 8;
    std::size_t bytes = sampleBytes;
    for (const std::size_t side : array.shape) {
        if (side > file.size() / bytes) {
            throw damagedNpy("the file ends too early for the shape " + describeTuple(array.shape));
        }
        bytes *= side;
    }
    requireRoomFor(lengthFromLast(array.shape, 0), lengthFromLast(array.shape, 1),
                   lengthFromLast(array.shape, 2));
    array.data.assign(file.data(), file.data() + bytes);
    if (swapped) {
        swapBytes(array.data, array.type);
    }
    return std::move(array);
}

bool isNpyImage(std::span<const std::size_t> shape) {
    return shape.size() < 3 ||
           (shape.size() == 3 && (shape[0] == 1 || shape[2] == 1 || shape[2] == 3 || shape[2] == 4 ||
                                  2 * shape[2] <= std::min(shape[0], shape[1])));
}

StoredImage storedImageFrom(const NumericArray& array) {
    const std::vector<std::size_t>& shape = array.shape;
    const ImageDetails details{.fullScale = array.scale.one};
    const bool usualChannels = shape.back() == 1 || shape.back() == 3 || shape.back() == 4;
    if (shape.size() < 3 || (!usualChannels && shape[0] == 1)) {
        return {.samples = array.uncheckedValues<float>(), .details = details};
    }
    if (!isNpyImage(shape)) {
        throw Error("its shape is " + describeTuple(shape) +
                    ", a volume or channels first, but an image is (height, width) or (height, width, "
                    "channels); save one slice, or move the channels last");
    }
    requireReadableSize(shape[1], shape[0], shape[2]);
    const Raster<float> interleaved = array.uncheckedValues<float>();
    const Size size{interleaved.size().height, interleaved.count()};
    StoredImage stored{.samples = Raster<float>(size, interleaved.size().width), .details = details};
    for (int channel = 0; channel < stored.samples.count(); ++channel) {
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                stored.samples(x, y, channel) = interleaved(channel, x, y);
            }
        }
    }
    takeAnyAlpha(stored);
    return stored;
}

void takeAnyAlpha(StoredImage& stored) {
    if (stored.samples.count() == 4) {
        if (const std::optional<float> opaque =
                opaqueValueOf(stored.samples.values().last(stored.size().area()))) {
            takeLastPlaneAsAlpha(stored, *opaque);
        }
    }
}

Image imageFrom(const NumericArray& array) {
    requireFinite(array.uncheckedValues<float>(), array.shape);
    return imageFrom(storedImageFrom(array));
}

template <typename T>
Bytes encodeNpy(const Raster<T>& values, int dimensions, int frames) {
    std::vector<std::size_t> shape = shapeOf(values.size(), values.count() / frames, dimensions);
    shape.insert(shape.begin(), frames > 1 ? 1 : 0, frames);
    const std::string type{sizeof(T) == 1 ? '|' : nativeOrderMark,
                           kindLetters[static_cast<std::size_t>(sampleTypeOf<T>.kind)], '0' + sizeof(T)};
    std::string header =
        "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + describeTuple(shape) + ", }";
    // The values start at a multiple of 64 bytes, and no shape makes the header longer than this.
    constexpr std::size_t headerLength = 128 - npyMagic.size() - 4;
    header.resize(headerLength - 1, ' ');
    Bytes file = bytesOf(std::string(npyMagic) + std::string{1, 0, headerLength, 0} + header + '\n');
    const auto* first = reinterpret_cast<const std::uint8_t*>(values.values().data());
    file.insert(file.end(), first, first + values.values().size_bytes());
    return file;
}

template Raster<float> NumericArray::values() const;
template Raster<double> NumericArray::values() const;
template Raster<float> NumericArray::uncheckedValues() const;
template Bytes encodeNpy(const Raster<float>&, int, int);
template Bytes encodeNpy(const Raster<double>&, int, int);
template Bytes encodeNpy(const Raster<std::uint8_t>&, int, int);
template Bytes encodeNpy(const Raster<std::uint16_t>&, int, int);

ImageFormat npyFormat() {
    return {{}, isNpy, onePage([](ByteView file) { return storedImageFrom(decodeNpy(file)); })};
}

} // namespace daub::io
