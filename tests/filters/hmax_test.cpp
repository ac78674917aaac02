#include "engine/filters/hmax/hmax.h"
#include "tests/filters/support.h"

namespace daub::test {
namespace {

class HmaxTest : public BackendTest {
protected:
    Hmax hmaxOf(const Grid& grey, const HmaxSettings& settings = {}) {
        return {backend(), toDevice(grey).view(), settings};
    }
    Grid s1Of(const Grid& grey) { return fromDevice(hmaxOf(grey).s1(0).view()); }

    void expectTheReferenceUpToC1(Size size, const HmaxSettings& settings) {
        SCOPED_TRACE(describe(size));
        const Grid grey = randomGrid(size, 1, 0.1, 0.8, 1);
        const reference::Bank filters = settings.gabors ? gridsOf(*settings.gabors) : reference::gabors();
        const std::vector<Grid> scales = reference::c0(grey, settings.scales, filters.front().size().width);
        Hmax hmax = hmaxOf(grey, settings);
        ASSERT_EQ(hmax.scaleCount(), scales.size());
        int bands = 0;
        Grid finer;
        for (int scale = 0; scale < hmax.scaleCount(); ++scale) {
            const Grid s1 = reference::s1(scales[scale], filters);
            EXPECT_TRUE(matches(fromDevice(hmax.c0(scale)), scales[scale])) << "C0 " << scale;
            EXPECT_TRUE(matches(fromDevice(hmax.s1(scale).view()), s1)) << "S1 " << scale;
            if (scale % 2 == 1 && std::min(finer.size().width, finer.size().height) >= settings.pool) {
                EXPECT_TRUE(matches(fromDevice(hmax.c1(bands++)),
                                    reference::c1(finer, s1, settings.pool, settings.stride)))
                    << "C1 " << scale / 2;
            }
            finer = s1;
        }
        EXPECT_EQ(hmax.bandCount(), bands);
    }
};

reference::Bank randomBank(int count, int side, int depth, double low, double high) {
    reference::Bank bank;
    for (int i = 0; i < count; ++i) {
        bank.push_back(randomGrid({side, side}, depth, low, high, 100 + i));
    }
    return bank;
}

TEST(GaborTest, EveryValueMatchesTheReference) {
    EXPECT_THAT(standardGabors().values,
                testing::Pointwise(testing::FloatNear(1e-7F), bankOf(reference::gabors()).values));
}

TEST_P(HmaxTest, LayersOfA256PixelSquareHaveTheirKnownSides) {
    Hmax hmax = hmaxOf(randomGrid({256, 256}, 1, 0, 1, 2));
    constexpr std::array scaleSides{256, 230, 207, 186, 167, 150, 135, 121, 109, 98, 88, 79};
    ASSERT_EQ(hmax.scaleCount(), scaleSides.size());
    for (int scale = 0; const int side : scaleSides) {
        EXPECT_EQ(hmax.c0(scale++).size, (Size{side, side}));
    }
    constexpr std::array bandSides{80, 64, 50, 40, 31, 24};
    ASSERT_EQ(hmax.bandCount(), bandSides.size());
    const FilterBank prototype = bankOf(randomBank(1, 4, 4, 0, 1));
    for (int band = 0; const int side : bandSides) {
        EXPECT_EQ(hmax.bandSize(band), (Size{side, side}));
        EXPECT_EQ(hmax.c1(band).size, (Size{side, side}));
        EXPECT_EQ(hmax.s2(band++, prototype).size(), (Size{side - 3, side - 3}));
    }
}

TEST_P(HmaxTest, S1LiesBetweenZeroAndOne) {
    // A copy of a filter attains the bound.
    Grid grey = randomGrid({50, 40}, 1, 0, 1, 3);
    reference::paste(rescaled(reference::gabors()[1], 5), {20, 15}, grey);
    const Grid s1 = s1Of(grey);
    EXPECT_THAT(s1.values(), testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1 + floatTolerance))));
    EXPECT_NEAR(s1(20, 15, 1), 1, floatTolerance);
}

TEST_P(HmaxTest, S1IsZeroOnConstants) {
    for (const double level : {0.0, 0.01, 0.7, 1.0}) {
        EXPECT_TRUE(matches(s1Of(Grid({30, 21}, 1, level)), Grid({20, 11}, 4)));
    }
}

TEST_P(HmaxTest, S1IgnoresGain) {
    const Grid grey = randomGrid({40, 30}, 1, 0, 1, 4);
    for (const double gain : {0.1, 0.6, 200.0}) {
        EXPECT_TRUE(matches(s1Of(rescaled(grey, gain)), s1Of(grey)));
    }
}

TEST_P(HmaxTest, S1EqualsOpenCvsNormalisedCorrelation) {
    EXPECT_TRUE(matches(s1Of(oracle("image")), oracle("opencv_s1")));
}

TEST_P(HmaxTest, APrototypeOffsetByATenthHasItsKnownScoreAtItsSource) {
    Hmax hmax = hmaxOf(randomGrid({70, 60}, 1, 0, 1, 6));
    const Grid source = block(fromDevice(hmax.c1(1)), {5, 3, 4, 4});
    ASSERT_EQ(source.values().size(), 64);
    const Grid s2 = fromDevice(hmax.s2(1, bankOf({source, rescaled(source, 1, 0.1)})).view());
    EXPECT_NEAR(s2(5, 3, 0), 1, floatTolerance);
    EXPECT_NEAR(s2(5, 3, 1), 0.527292, floatTolerance);
}

TEST_P(HmaxTest, LayersUpToC1MatchTheReference) {
    for (const Size size :
         {Size{18, 18}, Size{19, 75}, Size{74, 42}, Size{138, 43}, Size{139, 26}, Size{267, 20}}) {
        expectTheReferenceUpToC1(size, {});
    }
    expectTheReferenceUpToC1({307, 229}, {.scales = 2});
}

TEST_P(HmaxTest, OtherScalesWindowsAndStridesMatchTheReference) {
    expectTheReferenceUpToC1({61, 47}, {.scales = 5, .pool = 1, .stride = 1});
    expectTheReferenceUpToC1({61, 47}, {.scales = 32, .pool = 3, .stride = 5});
    expectTheReferenceUpToC1({90, 58}, {.scales = 4, .pool = 32, .stride = 16});
}

TEST_P(HmaxTest, CustomGaborsAreUsedAsTheyAre) {
    for (const auto& [count, side] : {std::pair{1, 1}, {3, 2}, {5, 7}, {9, 11}, {2, 16}, {6, 37}}) {
        const auto gabors = std::make_shared<FilterBank>(bankOf(randomBank(count, side, 1, -0.3, 0.4)));
        expectTheReferenceUpToC1({side + 133, side + 17}, {.scales = 2, .gabors = gabors});
    }
}

TEST_P(HmaxTest, S2AndItsMaximaMatchTheReference) {
    for (const auto& [count, side] : {std::pair{1, 4}, {70, 4}, {7, 8}, {5, 12}, {3, 16}, {2, 1}, {6, 5}}) {
        SCOPED_TRACE(std::to_string(count) + " of side " + std::to_string(side));
        // Wide enough that the scores stay well above 0. The last band is too small for the larger sides.
        const HmaxSettings settings{.scales = 6, .pool = 2, .stride = 1, .sigma = 0.15 * side};
        Hmax hmax = hmaxOf(randomGrid({146, 31}, 1, 0, 1, 7), settings);
        const reference::Bank prototypes = randomBank(count, side, 4, 0, 0.2);
        const FilterBank bank = bankOf(prototypes);
        std::vector<float> c2(count);
        for (int band = 0; band < hmax.bandCount() && hmax.bandSize(band).height >= side; ++band) {
            const Grid s2 = reference::s2(fromDevice(hmax.c1(band)), prototypes, settings.sigma);
            EXPECT_TRUE(matches(fromDevice(hmax.s2(band, bank).view()), s2));
            Grid likeness(s2.size());
            for (std::size_t i = 0; const double score : s2.values()) {
                double& here = likeness.values()[i % s2.size().area()];
                float& anywhere = c2[i++ / s2.size().area()];
                here = std::max(here, score);
                anywhere = std::max(anywhere, static_cast<float>(score));
            }
            EXPECT_TRUE(matches(fromDevice(hmax.likeness(band, bank).view()), likeness));
        }
        EXPECT_THAT(c2, testing::Each(testing::Gt(0.1)));
        EXPECT_THAT(hmax.c2(bank), testing::Pointwise(testing::FloatNear(floatTolerance), c2));
    }
}

TEST_P(HmaxTest, AnImageTooSmallForOneBandIsRefused) {
    for (const Size size : {Size{1, 1}, Size{10, 40}, Size{40, 17}}) {
        EXPECT_THAT([&] { hmaxOf(Grid(size)); }, failsNaming("too small", describe(size)));
    }
}

TEST_P(HmaxTest, FiltersThatDoNotFitAreRefused) {
    const Grid grey({40, 40});
    const auto deep = std::make_shared<FilterBank>(bankOf(randomBank(2, 5, 3, 0, 1)));
    EXPECT_THAT([&] { hmaxOf(grey, {.gabors = deep}); }, failsNaming("Gabor", "3"));
    Hmax hmax = hmaxOf(grey);
    EXPECT_THAT([&] { hmax.s2(0, *deep); }, failsNaming("prototypes", "3", "4"));
    EXPECT_THAT([&] { hmax.c2(*deep); }, failsNaming("prototypes", "3", "4"));
    const FilterBank wide = bankOf(randomBank(1, 12, 4, 0, 1));
    EXPECT_THAT([&] { hmax.s2(0, wide); }, failsNaming("too small", "12"));
    EXPECT_THAT([&] { hmax.c2(wide); }, failsNaming("too small", "12"));
}

TEST_P(HmaxTest, MissingScalesAndBandsAreRefused) {
    Hmax hmax = hmaxOf(Grid({40, 40}), {.scales = 5});
    EXPECT_THAT([&] { hmax.c0(5); }, failsNaming("scale 5"));
    EXPECT_THAT([&] { hmax.s1(-1); }, failsNaming("scale -1"));
    EXPECT_THAT([&] { hmax.c1(2); }, failsNaming("band 2"));
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(HmaxTest);

} // namespace
} // namespace daub::test
