#include <daub/daub.h>

#include "cuda/cuda_backend.h"
#include "engine/base/error.h"
#include "engine/cpu/cpu_backend.h"
#include "tests/support/scenes.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <thread>

namespace daub::test {
namespace {

using Labels = std::vector<std::uint8_t>;

class Library : public testing::Test {
protected:
    static constexpr int width = 120;
    static constexpr int height = 70;

    Library() {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                for (int channel = 0; channel < 3; ++channel) {
                    const float value = std::clamp(scene.image->samples()(x, y, channel), 0.0F, 1.0F);
                    pixels.push_back(static_cast<std::uint8_t>(std::lround(255 * value)));
                }
            }
        }
    }

    ImageView picture() const { return {pixels.data(), width, height, 3}; }
    StrokeView strokes() const { return {painted.values().data(), width, height}; }

    Segmentation paintedOn(const ImageView& image) const {
        Segmentation segmentation(image, Processor::Cpu);
        segmentation.setStrokes(strokes());
        return segmentation;
    }

    /// What the engine makes of the same pixels, without the library.
    Labels byEngine(const Parameters& parameters = test::builtInParameters(),
                    ColourModel model = ColourModel::Srgb) const {
        Raster<float> samples({width, height}, 3);
        for (int index = 0; index < std::ssize(pixels); ++index) {
            samples(index / 3 % width, index / 3 / width, index % 3) =
                static_cast<float>(pixels[index]) / 255;
        }
        const Scene same{std::make_shared<const Image>(std::move(samples), model), scene.scribbles, {}};
        const LabelMap labels = segment({makeCpuBackend(), nullptr, {}}, same, parameters);
        return {labels.values().begin(), labels.values().end()};
    }

    testing::AssertionResult showsTheDiscs(const Labels& labels) const {
        LabelMap map({width, height});
        std::ranges::copy(labels, map.values().begin());
        return sameRegions(map, scene.truth);
    }

    /// Under heavy noise, any change to the samples or the parameters shows in the labels.
    void addNoise() {
        unsigned state = 1;
        for (std::uint8_t& value : pixels) {
            state = state * 1664525 + 1013904223;
            value = static_cast<std::uint8_t>(value / 8 + (state >> 24) * 3 / 4);
        }
    }

    Scene scene = discScene({width, height});
    LabelMap painted = scene.scribbles.toMap();
    std::vector<std::uint8_t> pixels;
};

void expectException(const std::function<void()>& action, const std::string& text,
                     Exception::Cause cause = Exception::Cause::Input) {
    try {
        action();
        ADD_FAILURE() << "nothing was thrown for: " << text;
    } catch (const Exception& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr(text));
        EXPECT_EQ(error.cause(), cause) << text;
    }
}

TEST_F(Library, FindsTheDiscsInColourAndInGrey) {
    EXPECT_TRUE(showsTheDiscs(paintedOn(picture()).labels()));
    std::vector<float> grey;
    for (const LabelId id : scene.truth.values()) {
        grey.push_back(1000.0F * std::log(static_cast<float>(id)));
    }
    EXPECT_TRUE(showsTheDiscs(paintedOn({grey.data(), width, height, 1, SampleType::Float32}).labels()));
}

TEST_F(Library, EverySampleTypeGivesTheEnginesResult) {
    addNoise();
    const Labels expected = byEngine();
    std::vector<std::uint16_t> deep;
    std::vector<float> shares;
    std::vector<float> numbers;
    for (const std::uint8_t value : pixels) {
        deep.push_back(value * 257);
        shares.push_back(static_cast<float>(value) / 255);
        numbers.push_back(value);
    }
    EXPECT_EQ(paintedOn(picture()).labels(), expected);
    EXPECT_EQ(paintedOn({deep.data(), width, height, 3, SampleType::UInt16}).labels(), expected);
    EXPECT_EQ(paintedOn({shares.data(), width, height, 3, SampleType::Float32}).labels(), expected);
    EXPECT_EQ(paintedOn({numbers.data(), width, height, 3, SampleType::Float32}).labels(), expected);

    ImageView measurements = picture();
    measurements.kind = ChannelKind::Measurements;
    EXPECT_EQ(paintedOn(measurements).labels(), byEngine(test::builtInParameters(), ColourModel::Channels));
    EXPECT_NE(paintedOn(measurements).labels(), expected);
}

TEST_F(Library, ReadsPaddedBottomUpBgraAndStrokes) {
    addNoise();
    constexpr int stride = 4 * width + 7;
    std::vector<std::uint8_t> bgra(stride * height, 255);
    std::vector<std::uint8_t> ids(stride * height, 9);
    constexpr int top = stride * (height - 1);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            std::reverse_copy(&pixels[3 * (y * width + x)], &pixels[3 * (y * width + x)] + 3,
                              &bgra[top - y * stride + 4 * x]);
            ids[top - y * stride + x] = painted(x, y);
        }
    }
    Segmentation segmentation({&bgra[top], width, height, 4, SampleType::UInt8, -stride, ChannelKind::Bgr},
                              Processor::Cpu);
    segmentation.setStrokes({&ids[top], width, height, -stride});
    // Both were copied.
    std::ranges::fill(bgra, 0);
    std::ranges::fill(ids, 0);
    EXPECT_EQ(segmentation.labels(), byEngine());
}

TEST_F(Library, StrokesOnOneSliceSegmentAVolume) {
    constexpr int side = 36;
    Labels truth;
    Labels voxels;
    for (int index = 0; index < side * side * side; ++index) {
        const auto away = [index](int stride) { return index / stride % side - side / 2; };
        truth.push_back(std::hypot(away(1), away(side), away(side * side)) < 11 ? 2 : 1);
        voxels.push_back(static_cast<std::uint8_t>(80 * truth.back() + index * 7 % 11));
    }
    Segmentation segmentation =
        Segmentation::ofVolume({{voxels.data(), side, side, 1}, side}, Processor::Cpu);
    EXPECT_THROW(segmentation.chooseSlice(side), std::exception);
    segmentation.chooseSlice(side / 2);
    segmentation.paint({2, 2}, {33, 2}, 3, 1);
    segmentation.paint({13, 18}, {23, 18}, 3, 2);
    const Labels labels = segmentation.labels();
    ASSERT_EQ(labels.size(), truth.size());
    // The ball has 5,500 voxels.
    EXPECT_LT(
        std::inner_product(labels.begin(), labels.end(), truth.begin(), 0, std::plus(), std::not_equal_to()),
        500);
}

TEST_F(Library, ParametersAndPresetsReachTheEngine) {
    addNoise();
    Segmentation segmentation = paintedOn(picture());
    const Labels usual = segmentation.labels();
    segmentation.set("lambda", 3);
    segmentation.set("context", 0);
    segmentation.set("colour-space", "rgb");
    Parameters parameters = test::builtInParameters();
    parameters.energy.lambda = 3;
    parameters.context = false;
    parameters.features.colourSpace = ColourSpace::Rgb;
    EXPECT_EQ(segmentation.labels(), byEngine(parameters));
    EXPECT_NE(segmentation.labels(), usual);

    segmentation.usePreset("materials");
    EXPECT_EQ(segmentation.labels(), byEngine(presetParameters("materials")));
    segmentation.setImage(picture());
    expectException([&] { segmentation.labels(); }, "nothing is painted");
    segmentation.setStrokes(strokes());
    EXPECT_EQ(segmentation.labels(), byEngine(presetParameters("materials")));
}

TEST_F(Library, EditsGiveWhatAFreshObjectDoes) {
    Segmentation edited = paintedOn(picture());
    const Labels before = edited.labels();
    edited.paint({-50, 66}, {10, 66}, 3, 200);
    Segmentation fresh = paintedOn(picture());
    fresh.paint({-50, 66}, {10, 66}, 3, 200);
    EXPECT_EQ(edited.labels()[66 * width + 5], 200);
    EXPECT_EQ(edited.labels(), fresh.labels());
    edited.setStrokes(strokes());
    EXPECT_EQ(edited.labels(), before);
    edited.paint({0, 0}, {0, 0}, 1e9, 0);
    expectException([&] { edited.labels(); }, "nothing is painted");
}

TEST_F(Library, RefusesSenselessImages) {
    const auto refuses = [&](const ImageView& view, const std::string& text) {
        expectException([&] { const Segmentation segmentation(view, Processor::Cpu); }, text);
    };
    const std::uint8_t* data = pixels.data();
    refuses({nullptr, 4, 4}, "null");
    refuses({data, 0, 4}, "0 x 4");
    refuses({data, 4, -1}, "4 x -1");
    refuses({data, 4, 4, 0}, "0 channels");
    refuses({data, 4, 4, 2}, "Measurements");
    refuses({data, 4, 4, 1, static_cast<SampleType>(7)}, "sample type 7");
    refuses({data, 4, 4, 3, SampleType::UInt16, 23}, "takes 24 bytes");
    refuses({data, 4, 4, 3, SampleType::UInt16, -23}, "takes 24 bytes");
    refuses({data, 2'000'000'000, 2'000'000'000}, "250 megapixels");
}

TEST_F(Library, RefusedCallsChangeNothing) {
    addNoise();
    Segmentation job = paintedOn(picture());
    expectException([&] { job.setImage({}); }, "no pixels");
    expectException([&] { job.setStrokes({pixels.data(), height, width}); }, "70 x 120");
    expectException([&] { job.setStrokes({nullptr, width, height}); }, "null");
    expectException([&] { job.setStrokes({pixels.data(), width, height, 5}); }, "takes 120 bytes");
    expectException([&] { job.paint({NAN, 0}, {9, 9}, 5, 1); }, "finite");
    expectException([&] { job.paint({0, 0}, {9, 9}, 0, 1); }, "positive");
    expectException([&] { job.paint({0, 0}, {9, 9}, 5, 256); }, "256");
    expectException([&] { job.usePreset("cells"); }, "objects, materials");
    expectException([&] { job.set("smoothness", 1); }, "no parameter called smoothness");
    expectException([&] { job.set("lambda", -1); }, "lambda is -1");
    expectException([&] { job.set("lambda", NAN); }, "lambda is");
    expectException([&] { job.set("samples", 20.5); }, "whole number");
    expectException([&] { job.set("lambda", "high"); }, "takes a number");
    expectException([&] { job.set("relaxation", 1); }, "takes a word");
    expectException([&] { job.set("relaxation", "none"); }, "zach, lellmann, chambolle");
    EXPECT_EQ(job.labels(), byEngine());
}

TEST_F(Library, MovesToAnotherThread) {
    Segmentation first = paintedOn(picture());
    Labels elsewhere;
    std::jthread worker([&elsewhere, moved = std::move(first)]() mutable { elsewhere = moved.labels(); });
    // NOLINTNEXTLINE(bugprone-use-after-move)
    expectException([&] { first.labels(); }, "moved from");
    first = paintedOn(picture());
    const Labels here = first.labels();
    worker.join();
    EXPECT_EQ(elsewhere, here);
}

TEST_F(Library, AutoTakesTheGpuOrSaysWhyNot) {
    std::string whyNot;
    try {
        makeCudaBackend();
    } catch (const Error& error) {
        whyNot = error.what();
        expectException([&] { const Segmentation insisting(picture(), Processor::Cuda); }, whyNot,
                        Exception::Cause::Resources);
    }
    Segmentation segmentation(picture());
    segmentation.setStrokes(strokes());
    EXPECT_TRUE(showsTheDiscs(segmentation.labels()));
    EXPECT_EQ(segmentation.processor(), whyNot.empty() ? Processor::Cuda : Processor::Cpu);
    EXPECT_EQ(segmentation.notice(), whyNot);
    EXPECT_EQ(paintedOn(picture()).notice(), "");
}

} // namespace
} // namespace daub::test
