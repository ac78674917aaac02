// A model on images that were taken otherwise than those that it was learnt from.
#include "engine/cues/matching/comparison.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

namespace daub::test {
namespace {

class MatchingTest : public BackendTest {
protected:
    LabelMap apply(const Scene& teacher, const Scene& pupil) {
        const Parameters parameters = builtInParameters();
        Segmenter segmenter(choice());
        segmenter.setInputs({pupil.image, LabelStore(pupil.image->size()), parameters,
                             std::make_shared<const TrainedModel>(
                                 trainModel(backend(), *teacher.image, teacher.scribbles, parameters))});
        LabelMap labels = segmenter.labels();
        mIsDoubtful = segmenter.strangeness() >= doubtfulStrangeness;
        return labels;
    }

    void expectRightAndSure(const Scene& pupil) {
        EXPECT_TRUE(sameRegions(apply(grainScene(1), pupil), pupil.truth, 2));
        EXPECT_FALSE(mIsDoubtful);
    }

    bool mIsDoubtful = false;
};

TEST_P(MatchingTest, GainAndOffsetChangeNoLabel) {
    for (const Position change : {Position{1, 0}, {0.5, 0}, {1.6, 0}, {1, 0.15}, {0.7, -0.2}}) {
        SCOPED_TRACE(testing::Message() << change.x << ' ' << change.y);
        expectRightAndSure(
            grainScene(2, 14, [change](double value, Position) { return change.x * value + change.y; }));
    }
}

TEST_P(MatchingTest, UnevenLightChangesNoLabel) {
    // In both, the matrix is in places brighter than grains are elsewhere.
    expectRightAndSure(
        grainScene(2, 16, [](double value, Position at) { return value * (0.75 + 0.5 * at.x); }));
    expectRightAndSure(grainScene(2, 16, [](double value, Position at) {
        return value * (1.1 - 0.8 * (std::pow(at.x - 0.5, 2) + std::pow(at.y - 0.5, 2)));
    }));
}

TEST_P(MatchingTest, FewerGrainsAreNotTakenForAnotherExposure) {
    expectRightAndSure(grainScene(2, 2));
    expectRightAndSure(grainScene(2, 1));
}

TEST_P(MatchingTest, AnEmptyFieldStaysEmpty) {
    expectRightAndSure(grainScene(2, 0));
}

TEST_P(MatchingTest, AnotherStainChangesNoLabel) {
    const Scene teacher = discScene({160, 100});
    Raster<float> stained = teacher.image->samples();
    for (int channel = 0; channel < 3; ++channel) {
        for (float& value : std::span(stained.view().row(0, channel), stained.size().area())) {
            value *= std::array{0.7F, 0.85F, 1.0F}[channel];
        }
    }
    const Scene pupil{std::make_shared<const Image>(std::move(stained), ColourModel::Srgb), {}, {}};
    EXPECT_TRUE(sameRegions(apply(teacher, pupil), teacher.truth, 2));
}

TEST_P(MatchingTest, AnotherKindOfImageIsDoubtful) {
    apply(grainScene(1), grainScene(2, 0, [](double value, Position at) {
              return value + 0.1 * std::sin(220 * at.x + 60 * at.y);
          }));
    EXPECT_TRUE(mIsDoubtful);
}

DAUB_TEST_ON_BOTH_BACKENDS(MatchingTest);

} // namespace
} // namespace daub::test
