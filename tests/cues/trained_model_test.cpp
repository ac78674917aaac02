#include "engine/base/error.h"
#include "engine/cues/trained_model.h"
#include "engine/filters/hmax/hmax.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

#include <random>

namespace daub::test {
namespace {

/// Stripes of the ids, so that no label lies where the discs had it.
Scene stripeScene(const std::vector<LabelId>& ids, Size size = {96, 120}) {
    LabelMap truth(size);
    for (int y = 0; y < size.height; ++y) {
        std::fill_n(truth.view().row(y), size.width, ids[y * ids.size() / size.height]);
    }
    return sceneOf(std::move(truth));
}

Scene greyScene(Scene scene) {
    std::mt19937 random(3);
    Raster<float> grey(scene.truth.size());
    std::ranges::transform(scene.truth.values(), grey.values().begin(), [&](LabelId id) {
        return (id == 3 ? 0.01F : id == 7 ? 0.03F : 0.05F) + static_cast<float>(random() % 100) * 1e-5F;
    });
    scene.image = std::make_shared<const Image>(std::move(grey), ColourModel::Channels);
    return scene;
}

class TrainedModelTest : public BackendTest {
protected:
    std::shared_ptr<const TrainedModel> learn(const Scene& scene, const TrainedModel* like = nullptr) {
        return std::make_shared<const TrainedModel>(
            trainModel(backend(), *scene.image, scene.scribbles, parameters, like));
    }

    LabelMap apply(const std::shared_ptr<const TrainedModel>& trained, const Scene& scene) {
        Segmenter segmenter(choice());
        load(segmenter, scene, parameters);
        edit(segmenter, &Inputs::trained, trained);
        return segmenter.labels();
    }

    Parameters parameters = presetParameters("materials");
};

TEST_P(TrainedModelTest, SegmentsAnUnpaintedImageWhereverItsLabelsLie) {
    const Scene other = stripeScene({200, 3, 7});
    for (const Preset& preset : presets()) {
        parameters = preset.parameters;
        EXPECT_TRUE(sameRegions(apply(learn(discScene()), other), other.truth)) << preset.key;
    }
}

TEST_P(TrainedModelTest, SeveralImagesEachBringTheirLabels) {
    const auto first = learn(discScene({120, 70}, std::array<LabelId, 2>{3, 7}));
    const auto second = learn(discScene({90, 80}, std::array<LabelId, 2>{3, 9}), first.get());
    const auto both =
        std::make_shared<const TrainedModel>(mergeModels(std::array{first.get(), second.get()}, parameters));
    const Scene other = stripeScene({9, 3, 7});
    EXPECT_TRUE(sameRegions(apply(both, other), other.truth));
}

TEST_P(TrainedModelTest, GreyLevelsKeepTheirMeaningInAnImageThatLacksALabel) {
    const Scene other = greyScene(stripeScene({7, 200}));
    EXPECT_TRUE(sameRegions(apply(learn(greyScene(discScene())), other), other.truth));
}

TEST_P(TrainedModelTest, AnotherSampleTypeMayKeepTheNumbersOrTheShares) {
    const auto savedAs = [](Scene scene, float gain, double fullScale) {
        Raster<float> samples = scene.image->samples();
        std::ranges::for_each(samples.values(), [&](float& value) { value *= gain; });
        scene.image = std::make_shared<const Image>(samples, ColourModel::Channels,
                                                    ImageDetails{.fullScale = fullScale});
        return scene;
    };
    const auto model = learn(savedAs(greyScene(discScene()), 1, 65535));
    const Scene other = greyScene(stripeScene({7, 3, 200}));
    EXPECT_TRUE(sameRegions(apply(model, savedAs(other, 65535, 1)), other.truth)) << "floats of the numbers";
    EXPECT_TRUE(sameRegions(apply(model, savedAs(other, 2, 32767.5)), other.truth)) << "signed";
    EXPECT_TRUE(sameRegions(apply(model, savedAs(other, 1, 1)), other.truth)) << "floats of the shares";
    EXPECT_THAT([&] { apply(model, savedAs(other, 256, 1)); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("on another scale")));
}

TEST_P(TrainedModelTest, StrokesAddToItAndRemovingItLeavesNoTrace) {
    Scene other = stripeScene({9, 3, 7});
    other.scribbles.paint({10, 20}, {80, 20}, 5, 9);
    Segmenter segmenter(choice());
    load(segmenter, other, parameters);
    edit(segmenter, &Inputs::trained, learn(discScene()));
    EXPECT_TRUE(sameRegions(segmenter.labels(), other.truth));
    edit(segmenter, &Inputs::trained, nullptr);
    EXPECT_EQ(segmenter.labels(), LabelMap(other.truth.size(), 1, 9));
}

TEST_P(TrainedModelTest, OtherChannelsAreRefusedAndNothingChanges) {
    const Scene colour = discScene();
    Segmenter segmenter(choice());
    load(segmenter, colour);
    EXPECT_THAT([&] { edit(segmenter, &Inputs::trained, learn(greyScene(colour))); },
                testing::ThrowsMessage<Error>(
                    testing::HasSubstr("3 channels, but the model was learnt from images with 1")));
    EXPECT_EQ(segmenter.labels(), segment(choice(), colour));
}

TEST_P(TrainedModelTest, HmaxUsesTheSamePrototypesOnEveryImage) {
    parameters.features.filters.of<HmaxSettings>() = {
        .layer = HmaxLayer::Likeness, .prototypeCount = 8, .asFeature = true};
    const auto first = learn(discScene());
    ASSERT_NE(first->prototypes, nullptr);
    EXPECT_EQ(learn(discScene({90, 80}), first.get())->prototypes, first->prototypes);
    EXPECT_EQ(parametersFor(*first, parameters).features.filters.of<HmaxSettings>().prototypes,
              first->prototypes);
}

TEST_P(TrainedModelTest, TransparentPixelsTeachNothingWhateverTheyHide) {
    const Scene scene = discScene();
    const auto withHole = [&](float hidden) {
        Raster<float> samples = scene.image->samples();
        ImageDetails details{.alpha = Raster<std::uint8_t>(samples.size(), 1, 255)};
        for (int y = 0; y < 12; ++y) {
            std::fill_n(details.alpha.view().row(y), 60, 0);
            std::fill_n(samples.view().row(y, 1), 60, hidden);
        }
        return Scene{std::make_shared<const Image>(samples, ColourModel::Srgb, details), scene.scribbles,
                     scene.truth};
    };
    EXPECT_EQ(withHole(0.2F).image->samples(), withHole(1).image->samples());
    const Raster<float> samples = learn(withHole(1))->samples.at(3);
    const std::span<const float> lightness = samples.values().first(samples.size().width);
    // No more than the noise of the ground.
    EXPECT_LE(std::ranges::max(lightness) - std::ranges::min(lightness), 2 * 0.02);
}

TEST_P(TrainedModelTest, SoftLabelsSumToOneAndMembershipsLeadWithTheLabel) {
    const Scene scene = discScene({300, 200});
    for (const double detail : {0.0, 0.01}) {
        parameters.features.detail = detail;
        Segmenter segmenter(choice());
        load(segmenter, scene, parameters);
        const LabelMap labels = segmenter.labels();
        for (const SoftKind kind : {SoftKind::Membership, SoftKind::Likelihood}) {
            const SoftLabels soft = segmenter.softLabels(kind);
            ASSERT_THAT(soft.ids, testing::ElementsAre(3, 7, 200));
            LabelMap leaders(labels.size());
            for (int y = 0; y < 200; ++y) {
                for (int x = 0; x < 300; ++x) {
                    const std::array shares{soft.shares(x, y, 0), soft.shares(x, y, 1), soft.shares(x, y, 2)};
                    ASSERT_NEAR(shares[0] + shares[1] + shares[2], 1, 1e-4);
                    leaders(x, y) = soft.ids[std::ranges::max_element(shares) - shares.begin()];
                }
            }
            // Likelihoods are not refined: a cell on the boundary is mixed, and is blended with the next.
            EXPECT_TRUE(sameRegions(
                leaders, labels, kind == SoftKind::Membership ? 0 : 2 * workingCell(labels.size(), detail)));
        }
    }
}

DAUB_TEST_ON_BOTH_BACKENDS(TrainedModelTest);

} // namespace
} // namespace daub::test
