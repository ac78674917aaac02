#include "tests/bench/workload.h"

#include "engine/data/strokes.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/png.h"

#include <algorithm>
#include <cmath>

namespace daub::bench {
namespace {

/// Where a pixel of the scaled picture lies in the original, along one axis.
struct Tap {
    int first;
    int second;
    float share;

    Tap(int pixel, int length, int originalLength) {
        const double position =
            std::clamp((pixel + 0.5) * originalLength / length - 0.5, 0.0, originalLength - 1.0);
        first = static_cast<int>(position);
        second = std::min(first + 1, originalLength - 1);
        share = static_cast<float>(position - first);
    }
    int nearest() const { return share < 0.5F ? first : second; }
};

} // namespace

Photo::Photo(const std::filesystem::path& image, const std::filesystem::path& strokes)
    : mSamples(io::parseFile(image, [](io::ByteView file) { return io::decodeImage(file).samples(); })),
      mStrokes(io::parseFile(strokes, io::decodeLabelPng)) {
    if (mStrokes.size() != mSamples.size()) {
        throw Error("the strokes are " + describe(mStrokes.size()) + " but the image is " +
                    describe(mSamples.size()));
    }
}

LabelMap Photo::strokesWith(int labels) const {
    const std::vector<LabelId> painted = LabelStore(mStrokes).labels();
    const auto paintedCount = static_cast<int>(painted.size());
    LabelMap result(mStrokes.size());
    for (int index = 0; index < paintedCount; ++index) {
        const int parts = std::max(ceilDiv(labels - index, paintedCount), 1);
        const auto area = std::ranges::count(mStrokes.values(), painted[index]);
        std::ptrdiff_t seen = 0;
        for (const Stroke& stroke : findStrokes(mStrokes, painted[index])) {
            for (const Point pixel : stroke) {
                result(pixel.x, pixel.y) =
                    static_cast<LabelId>(1 + (index + seen++ * parts / area * paintedCount) % labels);
            }
        }
    }
    return result;
}

Workload Photo::scaled(Size size, int labels) const {
    const LabelMap original = strokesWith(labels);
    Raster<float> samples(size, mSamples.count());
    LabelMap strokes(size);
    for (int y = 0; y < size.height; ++y) {
        const Tap down(y, size.height, original.size().height);
        for (int x = 0; x < size.width; ++x) {
            const Tap across(x, size.width, original.size().width);
            strokes(x, y) = original(across.nearest(), down.nearest());
            for (int channel = 0; channel < samples.count(); ++channel) {
                const auto along = [&](int row) {
                    return std::lerp(mSamples(across.first, row, channel),
                                     mSamples(across.second, row, channel), across.share);
                };
                samples(x, y, channel) = std::lerp(along(down.first), along(down.second), down.share);
            }
        }
    }
    return {std::make_shared<const Image>(io::imageFrom(io::StoredImage{std::move(samples)})),
            LabelStore(strokes)};
}

Workload micrograph(Size size) {
    const Image nuclei = io::parseFile(DAUB_SAMPLE_FOLDER "/nuclei.png",
                                       [](io::ByteView file) { return io::decodeImage(file); });
    const int side = nuclei.size().width;
    LabelStore own(nuclei.size());
    own.paint({220, 130}, {340, 140}, 5, 1);
    own.paint({205, 262}, {255, 260}, 5, 2);
    const LabelMap ids = own.toMap();
    const auto mirrored = [side](int place) {
        return place / side % 2 == 0 ? place % side : side - 1 - place % side;
    };
    Raster<float> samples(size);
    LabelMap strokes(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            samples(x, y) = nuclei.samples()(mirrored(x), mirrored(y));
            strokes(x, y) = ids(mirrored(x), mirrored(y));
        }
    }
    return {std::make_shared<const Image>(std::move(samples), ColourModel::Channels), LabelStore(strokes)};
}

Workload withDabs(const Workload& workload, int labels) {
    const Size size = workload.image->size();
    const auto across = static_cast<int>(std::ceil(std::sqrt(labels)));
    LabelStore dabs(size);
    for (int index = 0; index < labels; ++index) {
        const auto [row, column] = std::div(index, across);
        const Position middle{(column + 0.5) * size.width / across, (row + 0.5) * size.height / across};
        dabs.paint(middle, middle, 15, static_cast<LabelId>(index + 1));
    }
    return {workload.image, std::move(dabs)};
}

Corrections::Corrections(const LabelStore& scribbles) : mVersions{scribbles, scribbles} {
    const LabelId label = scribbles.labels().front();
    const Stroke stroke = findStrokes(scribbles.toMap(), label).front();
    const Point start = stroke[stroke.size() / 2];
    const double length = scribbles.size().width / 16.0;
    mVersions[1].paint({1.0 * start.x, 1.0 * start.y}, {start.x + length, start.y + length / 2}, length / 3,
                       label);
}

} // namespace daub::bench
