#include "engine/filters/hmax/hmax.h"

#include "engine/base/error.h"
#include "engine/base/wording.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace daub {
namespace {

constexpr double scaleFactor = 1.113;
// The most values of S2 that exist at once: what the cache holds, or what keeps a GPU busy.
constexpr std::size_t valuesPerCpuPart = std::size_t{1} << 21;
constexpr std::size_t valuesPerGpuPart = std::size_t{1} << 25;

Size nextScale(Size size) {
    const auto shrunk = [](int length) { return static_cast<int>(std::floor(length / scaleFactor + 0.5)); };
    return {shrunk(size.width), shrunk(size.height)};
}

/// The positions of a window that lie wholly inside; none along an axis that is too short.
Size windowPositions(Size size, int window, int stride = 1) {
    const auto along = [&](int length) { return length < window ? 0 : (length - window) / stride + 1; };
    return {along(size.width), along(size.height)};
}

void requireIndex(const char* what, int index, int count) {
    if (index < 0 || index >= count) {
        throw Error(std::string("there is no ") + what + " " + std::to_string(index) + ": this image has " +
                    what + "s 0 to " + std::to_string(count - 1));
    }
}

std::vector<double> gabor(int side, double angle) {
    constexpr double wavelength = 5.641;
    constexpr double deviation = 4.5128;
    constexpr double aspect = 0.3;
    std::vector<double> values;
    for (int y = -side / 2; y <= side / 2; ++y) {
        for (int x = -side / 2; x <= side / 2; ++x) {
            const double u = x * std::cos(angle) - y * std::sin(angle);
            const double v = aspect * (x * std::sin(angle) + y * std::cos(angle));
            const double envelope = std::exp(-(u * u + v * v) / (2 * deviation * deviation));
            const bool inside = std::hypot(x, y) <= side / 2.0;
            values.push_back(inside ? envelope * std::cos(2 * std::numbers::pi * u / wavelength) : 0);
        }
    }
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / (side * side);
    std::ranges::transform(values, values.begin(), [&](double value) { return value - mean; });
    const double norm = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
    std::ranges::transform(values, values.begin(), [&](double value) { return value / norm; });
    return values;
}

} // namespace

FilterBank standardGabors() {
    constexpr int orientations = 4;
    FilterBank bank{.depth = 1, .side = 11, .values = {}};
    for (int index = 0; index < orientations; ++index) {
        for (const double value : gabor(bank.side, index * std::numbers::pi / orientations)) {
            bank.values.push_back(static_cast<float>(value));
        }
    }
    return bank;
}

FilterBank gaborsOf(const HmaxSettings& settings) {
    return settings.gabors ? *settings.gabors : standardGabors();
}

Hmax::DeviceBank::DeviceBank(Backend& backend, const FilterBank& bank, int depth, const std::string& name)
    : count(bank.count()), side(bank.side) {
    if (count == 0) {
        throw Error("there are no " + name);
    }
    if (count > mostFilters) {
        throw Error("there are " + std::to_string(count) + " " + name + ", over the limit of " +
                    std::to_string(mostFilters));
    }
    if (bank.depth != depth) {
        throw Error("the " + name + " have a depth of " + std::to_string(bank.depth) +
                    ", but their input has " + counted(depth, "channel"));
    }
    constexpr int groupSize = BankView::groupSize;
    const std::size_t length = bank.filterLength();
    std::vector<float> grouped(roundUp(count, groupSize) * length);
    for (int index = 0; index < count; ++index) {
        for (std::size_t tap = 0; tap < length; ++tap) {
            grouped[(index / groupSize * length + tap) * groupSize + index % groupSize] =
                bank.values[index * length + tap];
        }
    }
    values = uploadRow<float>(backend, grouped);
}

Hmax::Hmax(Backend& backend, ConstFloatPlanes grey, HmaxSettings settings)
    : mBackend(backend), mSettings(std::move(settings)),
      mGabors(backend, gaborsOf(mSettings), 1, "Gabor filters") {
    for (Size size = grey.size;
         scaleCount() < mSettings.scales && windowPositions(size, mGabors.side).area() > 0;
         size = nextScale(size)) {
        mScaleSizes.push_back(size);
    }
    while ((bandCount() + 1) * scalesPerBand <= scaleCount() && bandSize(bandCount()).area() > 0) {
        mBands.emplace_back();
    }
    if (mBands.empty()) {
        throw Error("at " + describe(grey.size) +
                    " the image is too small for HMAX: with these settings C1 needs " + leastSize(1));
    }
    mScales.push_back(duplicate(backend, grey));
    mRange = backend.ranges(grey).front();
}

Size Hmax::bandSize(int band) const {
    requireIndex("scale", band * scalesPerBand, scaleCount());
    return windowPositions(windowPositions(mScaleSizes[band * scalesPerBand], mGabors.side), mSettings.pool,
                           mSettings.stride);
}

ConstFloatPlanes Hmax::c0(int scale) {
    requireIndex("scale", scale, scaleCount());
    while (std::ssize(mScales) <= scale) {
        DeviceRaster<float> next(mBackend, mScaleSizes[mScales.size()]);
        const FloatPlanes values = next.view();
        mBackend.run(ResampleJob{mScales.back().view(), {0, 0, scaleFactor, scaleFactor}, values},
                     values.size);
        const ValueRange range = mBackend.ranges(values).front();
        const float gain = (mRange.high - mRange.low + hmaxEpsilon) / (range.high - range.low + hmaxEpsilon);
        mBackend.run(LinearJob{values, range.low, gain, mRange.low, values}, values.size);
        mScales.push_back(std::move(next));
    }
    return mScales[scale].view();
}

DeviceRaster<float> Hmax::s1(int scale) {
    const ConstFloatPlanes image = c0(scale);
    DeviceRaster<float> responses(mBackend, windowPositions(image.size, mGabors.side), mGabors.count);
    mBackend.matchFilters(image, mGabors.view(), {Match::Correlation}, responses.view());
    return responses;
}

ConstFloatPlanes Hmax::c1(int band) {
    requireIndex("band", band, bandCount());
    if (mBands[band].empty()) {
        const DeviceRaster<float> fine = s1(band * scalesPerBand);
        const DeviceRaster<float> coarse = s1(band * scalesPerBand + 1);
        DeviceRaster<float> pooled(mBackend, bandSize(band), channelCount());
        mBackend.run(PoolJob{fine.view(), coarse.view(), mSettings.pool, mSettings.stride, pooled.view()},
                     pooled.size(), pooled.count());
        mBands[band] = std::move(pooled);
    }
    return mBands[band].view();
}

bool Hmax::fits(int band, int prototypeSide) const {
    return band < bandCount() && windowPositions(bandSize(band), prototypeSide).area() > 0;
}

Size Hmax::s2Size(int band, int prototypeSide) const {
    requireIndex("band", band, bandCount());
    if (!fits(band, prototypeSide)) {
        throw Error("the image is too small for prototypes of side " + std::to_string(prototypeSide) +
                    ": band " + std::to_string(band) + " of C1 is " + describe(bandSize(band)) +
                    (band == 0 ? ", and S2 needs " + leastSize(prototypeSide) : ""));
    }
    return windowPositions(bandSize(band), prototypeSide);
}

std::string Hmax::leastSize(int cells) const {
    int side = mGabors.side + mSettings.pool - 1 + (cells - 1) * mSettings.stride;
    while (nextScale({side, side}).width < mGabors.side) {
        ++side;
    }
    return "an image of at least " + describe(Size{side, side});
}

Match Hmax::distance() const {
    return {Match::Distance, static_cast<float>(0.5 / (mSettings.sigma * mSettings.sigma))};
}

DeviceRaster<float> Hmax::s2(int band, const FilterBank& prototypes) {
    const DeviceBank bank(mBackend, prototypes, channelCount(), "prototypes");
    DeviceRaster<float> matches(mBackend, s2Size(band, bank.side), bank.count);
    mBackend.matchFilters(c1(band), bank.view(), distance(), matches.view());
    return matches;
}

/// Calls `take(matches, area)` for a few rows of S2 at a time.
template <typename Take>
void Hmax::matchInParts(int band, const DeviceBank& prototypes, const Monitor& monitor, Take take) {
    const Size size = s2Size(band, prototypes.side);
    const ConstFloatPlanes pooled = c1(band);
    const std::size_t budget = mBackend.kind() == BackendKind::Cpu ? valuesPerCpuPart : valuesPerGpuPart;
    const auto rows =
        static_cast<int>(std::clamp<std::size_t>(budget / size.width / prototypes.count, 1, size.height));
    DeviceRaster<float> matches;
    for (int top = 0; top < size.height; top += rows) {
        monitor(static_cast<double>(top) / size.height);
        const Rect area = Rect{0, top, size.width, rows}.clippedTo(size);
        matches.reshape(mBackend, area.size(), prototypes.count);
        mBackend.matchFilters(pooled.crop({0, top, pooled.size.width, area.height + prototypes.side - 1}),
                              prototypes.view(), distance(), matches.view());
        take(matches.view(), area);
    }
}

DeviceRaster<float> Hmax::likeness(int band, const FilterBank& prototypes, const Monitor& monitor) {
    const DeviceBank bank(mBackend, prototypes, channelCount(), "prototypes");
    DeviceRaster<float> best(mBackend, s2Size(band, bank.side));
    matchInParts(band, bank, monitor, [&](ConstFloatPlanes matches, Rect area) {
        mBackend.run(GreatestPlaneJob{matches, best.view().crop(area)}, area.size());
    });
    return best;
}

std::vector<float> Hmax::c2(const FilterBank& prototypes, const Monitor& monitor) {
    const DeviceBank bank(mBackend, prototypes, channelCount(), "prototypes");
    std::vector<float> best(bank.count);
    // Each band has this share of the previous one's area.
    const double shrinkage = std::pow(scaleFactor, -2 * scalesPerBand);
    for (int band = 0; band == 0 || fits(band, bank.side); ++band) {
        const Monitor ofBand =
            partOf(monitor, 1 - std::pow(shrinkage, band), 1 - std::pow(shrinkage, band + 1));
        matchInParts(band, bank, ofBand, [&](ConstFloatPlanes matches, Rect /*area*/) {
            std::ranges::transform(mBackend.ranges(matches), best, best.begin(),
                                   [](ValueRange range, float soFar) { return std::max(range.high, soFar); });
        });
    }
    return best;
}

Placement Hmax::placement(HmaxLayer layer, int index, int prototypeSide) const {
    const bool pooled = layer >= HmaxLayer::C1;
    const double zoom = std::pow(scaleFactor, pooled ? index * scalesPerBand : index);
    // Each layer is indexed by its window's corner, and describes the window's middle.
    double span = layer >= HmaxLayer::S1 ? mGabors.side - 1 : 0;
    span += pooled ? mSettings.pool - 1 : 0;
    span += layer >= HmaxLayer::S2 ? (prototypeSide - 1) * mSettings.stride : 0;
    const double step = zoom * (pooled ? mSettings.stride : 1);
    return {zoom * span / 2, zoom * span / 2, step, step};
}

} // namespace daub
