#include "engine/base/error.h"
#include "engine/cpu/cpu_backend.h"
#include "engine/filters/hmax/hmax.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

#include <cmath>
#include <numeric>
#include <random>

namespace daub::test {
namespace {

using SegmenterTest = BackendTest;

TEST_P(SegmenterTest, TheDensitiesFindDiscsAndKeepTheirIds) {
    const Scene scene = discScene({307, 229});
    for (const Preset& preset : presets()) {
        Parameters parameters = preset.parameters;
        parameters.context = false; // the network can overrule an edge, and does on these discs
        EXPECT_TRUE(sameRegions(segment(choice(), scene, parameters), scene.truth)) << preset.key;
    }
}

TEST_P(SegmenterTest, EveryChoiceAndSwitchStillFindsThem) {
    const Scene scene = discScene();
    for (const ParameterSpec& spec : parameterSpecs()) {
        const bool discrete = spec.kind == ParameterKind::Choice || spec.kind == ParameterKind::Switch;
        for (int value = 0; discrete && value <= spec.maximum; ++value) {
            Parameters parameters;
            parameters.energy.lambda = 1000;
            spec.set(parameters, value);
            // A filter mixes the regions as far as it reaches: 8 pixels for three levels of wavelets.
            const int margin = spec.filter || spec.key == "prefilter" ? 8 : 1;
            EXPECT_TRUE(sameRegions(segment(choice(), scene, parameters), scene.truth, margin))
                << spec.key << " " << value;
        }
    }
}

TEST_P(SegmenterTest, MaterialsFindsGrainsFarFromAnyStroke) {
    Scene scene = sceneOf([] {
        LabelMap truth({200, 120}, 1, 1);
        for (int y = 0; y < 120; ++y) {
            for (int x = 0; x < 200; ++x) {
                truth(x, y) = std::hypot(x % 40 - 20, y % 40 - 20) < 11 ? 2 : 1;
            }
        }
        return truth;
    }());
    scene.scribbles.paint({14, 20}, {26, 20}, 5, 2);
    scene.scribbles.paint({2, 2}, {40, 2}, 3, 1);
    EXPECT_TRUE(sameRegions(segment(choice(), scene, presetParameters("materials")), scene.truth));
}

TEST_P(SegmenterTest, HandlesAll255Labels) {
    LabelMap truth({17 * 6, 15 * 6});
    LabelMap strokes(truth.size());
    for (int y = 0; y < truth.size().height; ++y) {
        for (int x = 0; x < truth.size().width; ++x) {
            truth(x, y) = static_cast<LabelId>(1 + y / 6 * 17 + x / 6);
            strokes(x, y) = x % 6 / 2 == 1 && y % 6 / 2 == 1 ? truth(x, y) : unpainted;
        }
    }
    Scene scene = sceneOf(truth, 0.005);
    scene.scribbles = LabelStore(strokes);
    Parameters parameters;
    parameters.density.beta = 0;
    parameters.energy.lambda = 20;
    parameters.solver.maxIterations = 12;
    EXPECT_TRUE(sameRegions(segment(choice(), scene, parameters), truth));
}

TEST_P(SegmenterTest, TinyImagesAndSingleLabelsWork) {
    for (const Size size : {Size{1, 1}, Size{1, 9}, Size{9, 1}, Size{40, 30}}) {
        Scene scene = sceneOf(LabelMap(size, 1, 9));
        scene.scribbles.paint({0, 0}, {0, 0}, 1, 9);
        EXPECT_EQ(segment(choice(), scene), scene.truth);
    }
    LabelMap line({1, 9}, 1, 4);
    std::fill_n(line.values().begin(), 3, 2);
    Scene scene = sceneOf(line, 0);
    scene.scribbles.paint({0, 0}, {0, 0}, 1, 2);
    scene.scribbles.paint({0, 8}, {0, 8}, 1, 4);
    Parameters parameters;
    parameters.density.beta = 0;
    EXPECT_EQ(segment(choice(), scene, parameters), line);
}

TEST_P(SegmenterTest, AnyHistoryOfEditsEndsLikeAFreshSolve) {
    std::mt19937 random(5);
    const auto upTo = [&](std::size_t limit) { return static_cast<double>(random() % limit); };
    Scene scene = discScene({220, 130});
    Parameters parameters;
    Segmenter segmenter(choice());
    load(segmenter, scene);
    const std::vector<std::pair<const char*, std::array<double, 2>>> settings{
        {"sigma", {0.014, 0.1}},    {"alpha", {0, 1.7}},
        {"eta", {0.85, 3}},         {"tau", {1, 4}},
        {"lambda", {100, 430}},     {"distance-to", {0, 1}},
        {"detail", {0.01, 0.25}},   {"samples", {16, 192}},
        {"spatial-kernel", {0, 1}}, {"scale-with-size", {0, 1}},
        {"texture-levels", {1, 2}}};
    for (int edit = 0; edit < 90; ++edit) {
        const auto label = std::array<LabelId, 5>{unpainted, 1, 7, 9, 200}[random() % 5];
        if (const auto kind = random() % 8; kind < 3) {
            scene.scribbles.paint({upTo(220), 20 + upTo(110)}, {upTo(220), 20 + upTo(110)}, 1 + upTo(9),
                                  label);
        } else if (kind == 3) {
            scene.scribbles.eraseLabel(label);
        } else if (kind == 4) {
            parameters.perLabel[7].sigma = 0.01 * (1 + upTo(5));
        } else {
            const auto& [key, values] = settings[random() % settings.size()];
            parameterSpec(key).set(parameters, values[random() % 2]);
        }
        load(segmenter, scene, parameters);
        for (auto steps = random() % 8; steps > 0; --steps) {
            segmenter.advance();
        }
        if (edit % 3 == 0) {
            ASSERT_EQ(segmenter.labels(), segment(choice(), scene, parameters)) << "after edit " << edit;
        }
    }
}

TEST_P(SegmenterTest, NoSettingGivesNanOrBreaksAStroke) {
    std::mt19937 random(9);
    const Scene scene = discScene({48, 36});
    const LabelMap strokes = scene.scribbles.toMap();
    for (int trial = 0; trial < 60; ++trial) {
        Parameters parameters;
        for (const ParameterSpec& spec : parameterSpecs()) {
            const std::array extremes{spec.minimum, spec.maximum, spec.zeroTurnsOff ? 0 : spec.get({})};
            spec.set(parameters, extremes[random() % extremes.size()]);
        }
        parameters.solver.maxIterations = std::min(parameters.solver.maxIterations, 30);
        // HMAX refuses scales and windows that so small an image has no room for.
        auto& hmax = parameters.features.filters.of<HmaxSettings>();
        hmax = {.layer = hmax.layer,
                .prototypeCount = hmax.prototypeCount,
                .sigma = hmax.sigma,
                .asFeature = hmax.asFeature};
        Segmenter segmenter(choice());
        load(segmenter, scene, parameters);
        const LabelMap labels = segmenter.labels();
        for (const EnergySample& sample : segmenter.progress().history) {
            ASSERT_TRUE(std::isfinite(sample.energy) && std::isfinite(sample.gap)) << "trial " << trial;
        }
        ASSERT_TRUE(std::ranges::equal(
            strokes.values(), labels.values(),
            [](LabelId painted, LabelId result) { return painted == unpainted || painted == result; }))
            << "trial " << trial;
    }
}

TEST_P(SegmenterTest, StepsConvergesAndRestarts) {
    Segmenter segmenter(choice());
    load(segmenter, discScene());
    const LabelMap settled = segmenter.labels();
    const Progress first = segmenter.progress();
    ASSERT_EQ(first.phase, Phase::Settled);

    segmenter.extend(7);
    segmenter.settle();
    EXPECT_EQ(segmenter.progress().iterations, first.iterations + 7);

    segmenter.converge();
    segmenter.settle();
    const EnergySample last = segmenter.progress().history.back();
    EXPECT_LE(last.gap, 1e-4 * last.energy);

    segmenter.restart();
    EXPECT_EQ(segmenter.progress().iterations, 0);
    EXPECT_EQ(segmenter.labels(), settled);
    EXPECT_EQ(segmenter.progress().iterations, first.iterations);
}

TEST_P(SegmenterTest, AnEditRedoesOnlyWhatItOutdates) {
    Segmenter segmenter(choice());
    const Scene scene = discScene();
    Parameters parameters;
    const auto phaseAfter = [&](const char* key, double value) {
        segmenter.settle();
        parameterSpec(key).set(parameters, value);
        load(segmenter, scene, parameters);
        return segmenter.progress().phase;
    };
    EXPECT_EQ(phaseAfter("tau", 4), Phase::Features);
    EXPECT_EQ(phaseAfter("tau", 4), Phase::Settled);
    EXPECT_EQ(phaseAfter("tau", 1), Phase::Solving);
    EXPECT_EQ(phaseAfter("sigma", 0.1), Phase::Density);
    EXPECT_EQ(phaseAfter("texture-levels", 1), Phase::Features);
}

TEST_P(SegmenterTest, WaitsForStrokesAndRefusesWrongOnes) {
    using testing::HasSubstr;
    using testing::ThrowsMessage;
    Segmenter segmenter(choice());
    segmenter.setInputs({discScene().image, LabelStore(discScene().image->size())});
    segmenter.settle();
    EXPECT_EQ(segmenter.progress().phase, Phase::Waiting);
    EXPECT_THAT([&] { segmenter.labels(); }, ThrowsMessage<Error>(HasSubstr("nothing is painted")));
    EXPECT_THAT(
        [&] {
            edit(segmenter, &Inputs::strokes, LabelStore(Size{3, 4}));
        },
        ThrowsMessage<Error>(HasSubstr("3 x 4")));
}

TEST_P(SegmenterTest, AgreesWithTheCpu) {
    Scene scene = discScene({900, 700});
    scene.image = sceneOf(scene.truth, 0.1).image;
    // Rounding can tip only a tie, and those lie on the boundaries.
    EXPECT_TRUE(sameRegions(segment(choice(), scene), segment({makeCpuBackend(), nullptr, {}}, scene)));
}

DAUB_TEST_ON_BOTH_BACKENDS(SegmenterTest);

} // namespace
} // namespace daub::test
