// Drawn pictures with sharp edges, in which a colour alone does not say what a pixel belongs to.
#include "engine/cpu/cpu_backend.h"
#include "engine/cues/trained_model.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

#include <cmath>
#include <random>

namespace daub::test {
namespace {

constexpr Size photoSize{500, 320};
constexpr LabelId ground = 1;
constexpr LabelId thing = 2;

struct Drawn {
    LabelId label;
    std::array<float, 3> colour;
};

template <typename Draw>
Scene drawnScene(Draw draw) {
    std::mt19937 random(3);
    std::uniform_real_distribution<float> jitter(-0.02F, 0.02F);
    Raster<float> samples(photoSize, 3);
    LabelMap truth(photoSize);
    for (int y = 0; y < photoSize.height; ++y) {
        for (int x = 0; x < photoSize.width; ++x) {
            const Drawn drawn = draw(x, y);
            truth(x, y) = drawn.label;
            for (int channel = 0; channel < 3; ++channel) {
                samples(x, y, channel) = drawn.colour[channel] + jitter(random);
            }
        }
    }
    return {std::make_shared<const Image>(std::move(samples), ColourModel::Srgb), LabelStore(photoSize),
            std::move(truth)};
}

constexpr Drawn grass{ground, {0.25F, 0.45F, 0.2F}};

Parameters withoutContext() {
    Parameters parameters;
    parameters.context = false;
    return parameters;
}

using ContextTest = BackendTest;

TEST_P(ContextTest, ADistantRegionLikeNeitherLabelDoesNotGoToTheObject) {
    Scene scene = drawnScene([](int x, int y) {
        const Drawn sky{ground, {0.7F, 0.75F, 0.9F}};
        return std::hypot(x - 250, y - 210) < 55 ? Drawn{thing, {0.75F, 0.45F, 0.5F}} : y < 70 ? sky : grass;
    });
    scene.scribbles.paint({225, 200}, {275, 220}, 7, thing);
    scene.scribbles.paint({40, 110}, {60, 290}, 7, ground);
    scene.scribbles.paint({460, 110}, {440, 290}, 7, ground);
    scene.scribbles.paint({130, 300}, {370, 300}, 7, ground);
    EXPECT_TRUE(sameRegions(segment(choice(), scene), scene.truth));
}

TEST_P(ContextTest, AnObjectIsFollowedAsItsColourDrifts) {
    Scene scene = drawnScene([](int x, int y) {
        const float along = static_cast<float>(x - 60) / 380;
        const bool inside = along > 0 && along < 1 && std::abs(y - 160) < 45;
        return inside ? Drawn{thing, {0.85F - 0.45F * along, 0.3F + 0.25F * along, 0.3F}} : grass;
    });
    scene.scribbles.paint({80, 150}, {140, 170}, 7, thing);
    scene.scribbles.paint({40, 40}, {460, 40}, 7, ground);
    scene.scribbles.paint({40, 280}, {460, 280}, 7, ground);
    EXPECT_TRUE(sameRegions(segment(choice(), scene), scene.truth));
}

TEST_P(ContextTest, ThinLegsSurvive) {
    Scene scene = drawnScene([](int x, int y) {
        const bool body = std::hypot((x - 250) / 2, y - 120) < 45;
        const bool leg = x > 190 && x < 310 && x % 40 < 3 && y > 120 && y < 260;
        return body || leg ? Drawn{thing, {0.33F, 0.4F, 0.2F}} : grass;
    });
    scene.scribbles.paint({200, 120}, {300, 120}, 7, thing);
    scene.scribbles.paint({40, 40}, {60, 290}, 7, ground);
    scene.scribbles.paint({460, 40}, {440, 290}, 7, ground);
    EXPECT_TRUE(sameRegions(segment(choice(), scene), scene.truth));
}

TEST_P(ContextTest, ACorrectionClaimsItsRegionAndSparesItsTwin) {
    Scene scene = drawnScene([](int x, int y) {
        const auto disc = [&](int middle) { return std::hypot(x - middle, y - 160) < 45; };
        const bool any = disc(90) || disc(250) || disc(410);
        return any ? Drawn{disc(250) ? ground : thing, {0.75F, 0.45F, 0.5F}} : grass;
    });
    scene.scribbles.paint({70, 160}, {110, 160}, 7, thing);
    scene.scribbles.paint({390, 160}, {430, 160}, 7, thing);
    scene.scribbles.paint({40, 40}, {460, 40}, 7, ground);
    scene.scribbles.paint({240, 160}, {260, 160}, 5, ground);
    EXPECT_TRUE(sameRegions(segment(choice(), scene), scene.truth));
}

TEST_P(ContextTest, TheOrderOfTheIdsDoesNotMatter) {
    const Scene scene = discScene({150, 70}, std::array<LabelId, 6>{1, 2, 3, 4, 5, 6});
    const auto reversed = [](LabelMap map) {
        std::ranges::transform(map.values(), map.values().begin(),
                               [](LabelId id) { return id == 0 ? 0 : 7 - id; });
        return map;
    };
    const Scene other{scene.image, LabelStore(reversed(scene.scribbles.toMap())), {}};
    EXPECT_EQ(reversed(segment(choice(), other)), segment(choice(), scene));
}

TEST_P(ContextTest, SwitchingItLeavesNoTraceAndIgnoringPositionTurnsItOff) {
    const Scene scene = discScene();
    const auto likelihoods = [&](std::initializer_list<Parameters> history) {
        Segmenter segmenter(choice());
        for (const Parameters& parameters : history) {
            load(segmenter, scene, parameters);
            segmenter.settle();
        }
        return segmenter.softLabels(SoftKind::Likelihood).shares;
    };
    const auto at = [](Parameters parameters, double alpha, double sigma) {
        parameters.density.alpha = alpha;
        parameters.density.sigma = sigma;
        return parameters;
    };
    EXPECT_FALSE(likelihoods({Parameters{}}) == likelihoods({withoutContext()}));
    EXPECT_TRUE(likelihoods({withoutContext(), {}}) == likelihoods({Parameters{}}));
    EXPECT_TRUE(likelihoods({{}, withoutContext()}) == likelihoods({withoutContext()}));
    EXPECT_TRUE(likelihoods({at({}, 3, 0.1), {}}) == likelihoods({Parameters{}}));
    EXPECT_TRUE(likelihoods({{}, at({}, 0, 0.03)}) == likelihoods({at(withoutContext(), 0, 0.03)}));
}

TEST_P(ContextTest, ItIsLeftOutOfImagesThatAreUnlikeItsTraining) {
    Scene scene = discScene({300, 200}, std::array<LabelId, 2>{ground, thing});
    for (const auto& [channels, noise] : {std::pair{8, 0.06F}, {4, 0.25F}}) {
        std::mt19937 random(5);
        std::normal_distribution<float> jitter(0, noise);
        Raster<float> samples(scene.truth.size(), channels);
        for (int channel = 0; channel < channels; ++channel) {
            std::ranges::transform(scene.truth.values(), samples.view().row(0, channel),
                                   [&](LabelId id) { return 0.35F * id + jitter(random); });
        }
        scene.image = std::make_shared<const Image>(std::move(samples), ColourModel::Channels);
        EXPECT_EQ(segment(choice(), scene), segment(choice(), scene, withoutContext())) << channels;
    }
}

TEST_P(ContextTest, TheSegmenterSaysWhyItIsLeftOut) {
    Scene scene = discScene({120, 80});
    Segmenter segmenter(choice());
    EXPECT_EQ(segmenter.whyNoContext(), "");
    const auto why = [&](std::string_view key, double value, Parameters parameters = {}) {
        parameterSpec(key).set(parameters, value);
        load(segmenter, scene, parameters);
        segmenter.settle();
        return segmenter.whyNoContext();
    };
    EXPECT_EQ(why("context", 1), "");
    EXPECT_EQ(why("alpha", 0), "position is ignored");
    EXPECT_EQ(why("sigma", 0), "colour is ignored");
    EXPECT_EQ(why("eta", 0), "edges are ignored");
    EXPECT_EQ(why("eta", 0, withoutContext()), "");
    EXPECT_EQ(why("sigma", 0.001), "the image is too noisy for the colour tolerance");
    EXPECT_EQ(why("texture-levels", 5), "colour, texture and filters make more than 16 features");
    EXPECT_EQ(why("texture-levels", 4), "");

    edit(segmenter, &Inputs::trained,
         std::make_shared<const TrainedModel>(trainModel(backend(), *scene.image, scene.scribbles, {})));
    EXPECT_EQ(segmenter.whyNoContext(), "the labels were learnt from other images");

    scene.image = std::make_shared<const Image>(Raster<float>(scene.truth.size(), 5), ColourModel::Channels);
    EXPECT_EQ(why("context", 1), "the image has more than 4 channels");
}

TEST(ContextPreview, ComesAfterAStrokeButNotAfterANewSmoothness) {
    Scene scene = discScene({625, 391});
    Segmenter segmenter({makeCpuBackend(), nullptr, {}}, Segmenter::Previews::On);
    Parameters parameters;
    const auto cellOfFirstResult = [&] {
        for (load(segmenter, scene, parameters); !segmenter.hasResult();) {
            segmenter.advance();
        }
        const int cell = segmenter.frame({}).labels.value().cell;
        segmenter.settle();
        return cell;
    };
    EXPECT_EQ(cellOfFirstResult(), 4);
    parameters.energy.lambda = 100;
    EXPECT_EQ(cellOfFirstResult(), 1);
    scene.scribbles.paint({20, 370}, {90, 370}, 5, 3);
    EXPECT_EQ(cellOfFirstResult(), 4);
}

DAUB_TEST_ON_BOTH_BACKENDS(ContextTest);

} // namespace
} // namespace daub::test
