// make_oracles.py stored every few planes and pixels of what `transformers` computes.
#include "engine/cues/encoders/dinov2.h"
#include "engine/cues/encoders/embeddings.h"
#include "engine/cues/encoders/sam_decoder.h"
#include "engine/workspace/installed_encoders.h"
#include "tests/reference/grids.h"
#include "tests/support/backend_test.h"
#include "tests/support/published_models.h"
#include "tests/support/stored_grid.h"

namespace daub::test {
namespace {

Grid drawnPicture(int side) {
    return reference::tabulate({side, side}, 3, [side](int column, int row, int colour) {
        const double x = (column + 0.5) / side;
        const double y = (row + 0.5) / side;
        return std::hypot(x - 0.4, y - 0.55) < 0.2 ? 1.2 - colour
                                                   : 0.5 * std::sin(40 * x + (9 + 25 * colour) * y * y);
    });
}

/// Both compute in floats, whose seven digits lose about three over a dozen blocks.
testing::AssertionResult matchesTransformers(const Raster<float>& planes, const std::string& name,
                                             int planeStep, int pixelStep) {
    const Grid some = reference::tabulate(
        planes.size().coarsened(pixelStep), ceilDiv(planes.count(), planeStep),
        [&](int x, int y, int plane) { return planes(x * pixelStep, y * pixelStep, plane * planeStep); });
    return near(some, storedGrid("tests/cues/encoders/" + name + ".npy"), 1e-3, 1e-3);
}

using EncodersTest = BackendTest;

TEST_P(EncodersTest, Dinov2MatchesTransformers) {
    DAUB_NEED_ENCODERS();
    Layers layers(backend(), *encoderWeights(Encoders::Dinov2).dinov2);
    EXPECT_TRUE(matchesTransformers(
        encodeWithDinov2(layers, toDevice(drawnPicture(dinov2::pictureSide)).view(), unwatched), "dinov2", 11,
        4));
}

TEST_P(EncodersTest, SamMatchesTransformers) {
    DAUB_NEED_ENCODERS();
    Layers layers(backend(), *encoderWeights(Encoders::Sam2).sam);
    const Embedding embedding =
        encodeWithSam(layers, toDevice(drawnPicture(sam::pictureSide)).view(), unwatched);
    for (int level = 0; level < 3; ++level) {
        EXPECT_TRUE(
            matchesTransformers(embedding[level], "sam-" + std::to_string(level), 7, (28 >> level) - 1))
            << level;
    }

    using enum Prompt::Role;
    SamDecoder decoder(backend(), layers.tensors, embedding);
    Prompt prompt{{{{400, 560}, Inside}, {{900, 100}, Outside}}};
    const Masks several = decoder.decode(prompt);
    EXPECT_TRUE(
        matchesTransformers(download(backend(), several.logOdds.view().slice(1, 3)), "sam-points", 1, 9));
    Raster<float> quality({3, 1});
    std::ranges::copy(std::span(several.quality).last(3), quality.values().begin());
    EXPECT_TRUE(matchesTransformers(quality, "sam-quality", 1, 1));

    prompt.marks.insert(prompt.marks.end(), {{{200, 350}, TopLeft}, {{620, 770}, BottomRight}});
    prompt.mask =
        convert<float>(reference::tabulate({sam::maskSide, sam::maskSide}, 1, [](int x, int y, int) {
            return Size{100, 100}.contains({x - 50, y - 90}) ? 5 : -5;
        }));
    EXPECT_TRUE(matchesTransformers(download(backend(), decoder.decode(prompt).logOdds.view().slice(0)),
                                    "sam-region", 1, 9));
}

TEST_P(EncodersTest, TilesAreJoinedWhereTheyWereCut) {
    DAUB_NEED_ENCODERS();
    // Two tiles share 6 tokens, and a picture of that size is not resampled.
    constexpr int patch = dinov2::pictureSide / dinov2::side;
    constexpr int start = dinov2::side - 6;
    const Raster<float> picture =
        convert<float>(randomGrid({patch * (start + dinov2::side), dinov2::pictureSide}, 3, 0, 1, 1));
    Raster<float> right({dinov2::pictureSide, dinov2::pictureSide}, 3);
    copyPixels(picture.view().crop({patch * start, 0, dinov2::pictureSide, dinov2::pictureSide}),
               right.view());
    ImageEncoder encoder(backend(), encoderWeights(Encoders::Dinov2));
    const Grid joined = convert<double>(encoder.encode(picture, {2, 1}).dinov2.at(0));
    const Grid alone = convert<double>(encoder.encode(right, {1, 1}).dinov2.at(0));
    EXPECT_TRUE(near(reference::block(joined, {start + 3, 0, dinov2::side - 3, dinov2::side}),
                     reference::block(alone, {3, 0, dinov2::side - 3, dinov2::side}), 1e-3, 1e-3));
}

DAUB_TEST_ON_BOTH_BACKENDS(EncodersTest);

} // namespace
} // namespace daub::test
