#include "engine/io/annotations/scribbles/scribble_pixels.h"

#include "engine/io/annotations/scribbles/colours.h"
#include "engine/io/files/text.h"

#include <array>
#include <cmath>
#include <functional>

namespace daub::io {
namespace {

/// The numbers in a file, as they were before its reader scaled them.
class StoredNumbers {
public:
    explicit StoredNumbers(const StoredImage& stored) : mStored(stored), mArea(stored.size().area()) {}

    std::uint8_t opacity(std::size_t pixel) const {
        return mStored.details.alpha.empty() ? 255 : mStored.details.alpha.values()[pixel];
    }

    /// 0 where the pixel is transparent. Grey has the same number in each component.
    double at(std::size_t pixel, int component) const {
        const float sample =
            mStored.samples.values()[mStored.samples.count() == 1 ? pixel : component * mArea + pixel];
        const double full = mStored.details.fullScale;
        return sample == 0 || opacity(pixel) == 0 ? 0 : full == 1 ? sample : std::round(sample * full);
    }

    template <typename Test>
    std::optional<std::size_t> firstPixel(Test test) const {
        for (std::size_t pixel = 0; pixel < mArea; ++pixel) {
            for (int component = 0; component < mStored.samples.count(); ++component) {
                if (test(at(pixel, component))) {
                    return pixel;
                }
            }
        }
        return std::nullopt;
    }

    bool isGrey() const {
        for (std::size_t pixel = 0; pixel < mArea && mStored.samples.count() > 1; ++pixel) {
            if (at(pixel, 0) != at(pixel, 1) || at(pixel, 0) != at(pixel, 2)) {
                return false;
            }
        }
        return true;
    }

    std::string complaintAbout(std::size_t pixel) const {
        const std::size_t width = mStored.size().width;
        return "pixel (" + std::to_string(pixel % width) + ", " + std::to_string(pixel / width) +
               ") has the value " + formatNumber(at(pixel, 0)) +
               ", but label ids are whole numbers that end at 255, with 0 for unpainted";
    }

    Raster<Rgba> dividedBy(double divisor) const {
        Raster<Rgba> colours(mStored.size());
        for (std::size_t pixel = 0; pixel < mArea; ++pixel) {
            const auto level = [&](int component) {
                const double number = at(pixel, component);
                return static_cast<std::uint8_t>(number == 0 ? 0 : std::lround(number / divisor));
            };
            colours.values()[pixel] = {level(0), level(1), level(2), opacity(pixel)};
        }
        return colours;
    }

private:
    const StoredImage& mStored;
    std::size_t mArea;
};

/// Masks of black and white survive lossy compression; other ids and colours do not.
ScribblePixels restoredMask(ScribblePixels pixels) {
    constexpr int ringing = 64;
    const std::span<Rgba> colours = pixels.colours.values();
    const auto white =
        std::ranges::count_if(colours, [](Rgba colour) { return colour.red > 255 - ringing / 4; });
    const auto doubtful = std::ranges::count_if(
        colours, [](Rgba colour) { return colour.red > ringing && colour.red < 255 - ringing; });
    if (!pixels.isGrey || 50 * doubtful >= white) {
        throw Error("lossy compression, such as JPEG's, has smeared its labels; export the original as PNG");
    }
    for (Rgba& colour : colours) {
        const std::uint8_t level = colour.red > 127 ? 255 : 0;
        colour = {level, level, level, colour.alpha};
    }
    pixels.note = "its compression is lossy, so it was read as black and white";
    return pixels;
}

ScribblePixels pixelsOfPalette(const StoredImage& stored) {
    constexpr Rgba pascalVoid{224, 224, 192, 255};
    std::vector<Rgba> palette = stored.palette;
    palette.back() = palette.back() == pascalVoid ? Rgba{} : palette.back();
    std::array<bool, labelIdCount> used{};
    ScribblePixels pixels{Raster<Rgba>(stored.size()), true};
    for (std::size_t pixel = 0; pixel < stored.size().area(); ++pixel) {
        Rgba& colour = pixels.colours.values()[pixel] = palette[stored.indices.values()[pixel]];
        colour.alpha = stored.details.alpha.empty() ? colour.alpha : stored.details.alpha.values()[pixel];
        if (colour.alpha > 0) {
            pixels.isGrey = pixels.isGrey && isGreyColour(colour);
            used[colour.red] = true;
        }
    }
    // Greys that look the same were not chosen to be seen: they are ids, which an optimiser put in a palette.
    bool lookAlike = false;
    for (int grey = 0, last = -labelIdCount; grey < labelIdCount; last = used[grey] ? grey : last, ++grey) {
        lookAlike = lookAlike || (used[grey] && grey - last <= sameLabelDistance);
    }
    bool isGreyScale = true;
    for (int index = 0; index < labelIdCount; ++index) {
        isGreyScale = isGreyScale && (!used[index] || palette[index].red == index);
    }
    pixels.isGrey = pixels.isGrey && (lookAlike || isGreyScale);
    pixels.isIndexed = !pixels.isGrey;
    return pixels;
}

} // namespace

ScribblePixels scribblePixelsOf(const StoredImage& stored) {
    if (!stored.palette.empty()) {
        return pixelsOfPalette(stored);
    }
    if (const int count = stored.samples.count(); count != 1 && count != 3) {
        throw Error("it has " + std::to_string(count) + " channels, but scribbles are ids or colours");
    }
    const StoredNumbers numbers(stored);
    ScribblePixels pixels{{}, numbers.isGrey()};
    const auto isId = [](double number) {
        return number >= 0 && number <= 255 && number == std::floor(number);
    };
    const auto stray = stored.details.fullScale == 255 ? std::nullopt : numbers.firstPixel(std::not_fn(isId));
    double divisor = 1;
    if (stray) {
        const double full = stored.details.fullScale;
        const auto outside =
            numbers.firstPixel([&](double number) { return !(number >= 0 && number <= full); });
        if (outside || full > 65535) {
            throw Error(numbers.complaintAbout(outside.value_or(*stray)));
        }
        divisor = full / 255;
        if (pixels.isGrey &&
            numbers.firstPixel([&](double number) { return full == 1 || !isId(number / divisor); })) {
            pixels.strayValue = numbers.complaintAbout(*stray);
        } else if (pixels.isGrey) {
            pixels.note = "its values were divided by " + formatNumber(divisor) + " to give the ids";
        }
    }
    pixels.colours = numbers.dividedBy(divisor);
    return stored.lossy ? restoredMask(std::move(pixels)) : std::move(pixels);
}

} // namespace daub::io
