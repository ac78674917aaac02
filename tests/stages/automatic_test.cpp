// The default preset as a whole.
#include "engine/cpu/cpu_backend.h"
#include "engine/workspace/encoding.h"
#include "tests/support/backend_test.h"
#include "tests/support/published_models.h"
#include "tests/support/scenes.h"

namespace daub::test {
namespace {

using AutomaticTest = BackendTest;

/// Two discs that look the same, and have labels of their own.
Scene twinScene() {
    Scene scene = discScene({240, 140});
    LabelMap looks = scene.truth;
    std::ranges::replace(looks.values(), 200, 7);
    scene.image = sceneOf(std::move(looks)).image;
    return scene;
}

/// Outlines are not judged: the context network can overrule an edge, and does on these discs.
void expectEachTwinToKeepItsLabel(const LabelMap& labels, const Scene& scene) {
    for (int y = 0; y < labels.size().height; ++y) {
        for (int x = 0; x < labels.size().width; ++x) {
            const LabelId truth = scene.truth(x, y);
            const bool isBetween = x == labels.size().width / 2;
            if (isBetween || (truth != 3 && labels(x, y) != 3)) {
                ASSERT_EQ(labels(x, y), truth) << x << ", " << y;
            }
        }
    }
    EXPECT_EQ(labels(60, 100), 7);
    EXPECT_EQ(labels(180, 100), 200);
}

TEST_P(AutomaticTest, LooksDecideWhereThingsRecurFarFromAnyStroke) {
    const Scene scene = grainScene(1);
    EXPECT_TRUE(sameRegions(segment(choice(), scene, builtInParameters()), scene.truth, 2));
}

TEST_P(AutomaticTest, PositionDecidesBetweenThingsThatLookTheSame) {
    const Scene scene = twinScene();
    expectEachTwinToKeepItsLabel(segment(choice(), scene, builtInParameters()), scene);
}

TEST_P(AutomaticTest, TheLastOfManyChannelsMayDecide) {
    Scene scene = grainScene(1);
    Raster<float> channels = convert<float>(randomGrid(scene.truth.size(), 9, 0, 1, 1));
    copyPixels(scene.image->samples().view(), channels.view().slice(8));
    scene.image = std::make_shared<const Image>(std::move(channels), ColourModel::Channels);
    EXPECT_TRUE(sameRegions(segment(choice(), scene, builtInParameters()), scene.truth, 3));
}

TEST_P(AutomaticTest, FiltersFeedTheClassifierAndLeaveContextOn) {
    // Upright stripes beside level ones, which the bank alone cannot tell apart.
    constexpr Size size{160, 160};
    Raster<float> samples(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            samples(x, y) = 0.5F + 0.2F * std::sin(1.3F * static_cast<float>(x < 80 ? x : y));
        }
    }
    Scene scene{
        std::make_shared<const Image>(std::move(samples), ColourModel::Channels), LabelStore(size), {}};
    scene.scribbles.paint({25, 25}, {55, 55}, 9, 1);
    scene.scribbles.paint({105, 25}, {135, 55}, 9, 2);
    Parameters parameters = builtInParameters();
    parameterSpec("wavelet-feature").set(parameters, 1);
    parameterSpec("wavelet-levels").set(parameters, 4);
    parameterSpec("hmax-feature").set(parameters, 1);
    Segmenter segmenter(choice());
    load(segmenter, scene, parameters);
    segmenter.settle();
    EXPECT_EQ(segmenter.whyNoContext(), "");
    const Frame frame = segmenter.frame({.field = Field::Likelihood, .label = 1, .cue = CueName::Classifier});
    if (!frame.field) {
        FAIL() << "the classifier has no say";
    }
    const Raster<Rgba>& likelihood = frame.field->host;
    EXPECT_GT(likelihood(40, 120).red, 200);
    EXPECT_LT(likelihood(120, 120).red, 55);
}

TEST_P(AutomaticTest, PaintBindsInABlankImageOfAnySize) {
    for (const Size size : {Size{2, 1}, Size{1, 37}, Size{45, 1}, Size{33, 17}}) {
        LabelMap strokes(size);
        strokes(0, 0) = 5;
        strokes(size.width - 1, size.height - 1) = 9;
        const Scene scene{std::make_shared<const Image>(Raster<float>(size, 1, 0.5F), ColourModel::Channels),
                          LabelStore(strokes),
                          {}};
        const LabelMap labels = segment(choice(), scene, builtInParameters());
        EXPECT_THAT(labels.values(), testing::Each(testing::AnyOf(5, 9)));
        EXPECT_EQ(labels(0, 0), 5);
        EXPECT_EQ(labels(size.width - 1, size.height - 1), 9);
    }
}

TEST_P(AutomaticTest, EditsLeaveNoTrace) {
    const Scene scene = grainScene(1);
    Segmenter segmenter(choice());
    Scene other = scene;
    other.scribbles.paint({150, 100}, {190, 140}, 7, 6);
    load(segmenter, other, presetParameters("objects"));
    segmenter.settle();
    load(segmenter, other, builtInParameters());
    segmenter.settle();
    other.scribbles.eraseLabel(1);
    load(segmenter, other, builtInParameters());
    for (int step = 0; step < 6; ++step) {
        segmenter.advance();
    }
    load(segmenter, scene, builtInParameters());
    Segmenter fresh(choice());
    load(fresh, scene, builtInParameters());
    EXPECT_EQ(segmenter.labels(), fresh.labels());
    EXPECT_EQ(segmenter.progress().history.back().energy, fresh.progress().history.back().energy);
}

TEST_P(AutomaticTest, TheTolerancesStillAct) {
    const Scene scene = grainScene(1);
    Segmenter segmenter(choice());
    const auto likelihoodWith = [&](const Parameters& parameters) {
        load(segmenter, scene, parameters);
        segmenter.settle();
        return segmenter.probe({150, 110}).value_or(Probe{}).labels.at(1).likelihood;
    };
    const float usual = likelihoodWith(builtInParameters());
    for (double DensitySettings::*tolerance : {&DensitySettings::sigma, &DensitySettings::beta}) {
        Parameters parameters = builtInParameters();
        parameters.density.*tolerance *= 10;
        EXPECT_NE(likelihoodWith(parameters), usual);
    }
}

TEST_P(AutomaticTest, TheEncodersJoinWhenTheyAreReadyAndEachCueCanBeShown) {
    DAUB_NEED_ENCODERS();
    const Scene scene = twinScene();
    Segmenter segmenter(choice());
    const auto cuesShown = [&] {
        expectEachTwinToKeepItsLabel(segmenter.labels(), scene);
        return std::ranges::count_if(std::array{CueName::Density, CueName::Context, CueName::RegionMasks,
                                                CueName::Classifier, CueName::Dinov2, CueName::Sam},
                                     [&](CueName cue) {
                                         return segmenter
                                             .frame({.field = Field::Likelihood, .label = 7, .cue = cue})
                                             .field.has_value();
                                     });
    };
    load(segmenter, scene, presetParameters("auto"));
    EXPECT_FALSE(isEncoded(segmenter.inputs()));
    EXPECT_EQ(cuesShown(), 3);

    const auto embeddings = embeddingsFor(choice(), segmenter.inputs());
    edit(segmenter, &Inputs::embeddings, embeddings);
    EXPECT_TRUE(isEncoded(segmenter.inputs()));
    EXPECT_EQ(cuesShown(), 6);
    EXPECT_EQ(embeddingsFor(choice(), segmenter.inputs()), embeddings);
}

TEST(AutomaticPreview, DoesNotReturnWhenTheEncodersJoin) {
    DAUB_NEED_ENCODERS();
    Scene scene = discScene({625, 391});
    const BackendChoice backends{makeCpuBackend(), nullptr, {}};
    Segmenter segmenter(backends, Segmenter::Previews::On);
    const auto cellOfFirstResult = [&] {
        while (!segmenter.hasResult()) {
            segmenter.advance();
        }
        const int cell = segmenter.frame({}).labels.value().cell;
        segmenter.settle();
        return cell;
    };
    Parameters parameters = presetParameters("auto");
    parameters.encoders = Encoders::Dinov2;
    load(segmenter, scene, parameters);
    EXPECT_EQ(cellOfFirstResult(), 4);
    edit(segmenter, &Inputs::embeddings, embeddingsFor(backends, segmenter.inputs()));
    EXPECT_EQ(cellOfFirstResult(), 1);
    scene.scribbles.paint({20, 370}, {90, 370}, 5, 3);
    edit(segmenter, &Inputs::strokes, scene.scribbles);
    EXPECT_EQ(cellOfFirstResult(), 4);
}

DAUB_TEST_ON_BOTH_BACKENDS(AutomaticTest);

} // namespace
} // namespace daub::test
