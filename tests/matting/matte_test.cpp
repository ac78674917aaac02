#include "engine/matting/matte.h"

#include <gtest/gtest.h>

#include <cmath>

namespace daub::test {
namespace {

using matting::Colour;

constexpr Colour fur{0.8F, 0.5F, 0.2F};
constexpr Colour lawn{0.1F, 0.6F, 0.3F};

/// Fur on the left, with a strand of 60% that reaches 30 pixels out.
float trueOpacity(int x, int y) {
    return std::max(std::clamp(static_cast<float>(42 - x) / 4, 0.0F, 1.0F),
                    y / 2 == 15 && x < 70 ? 0.6F : 0.0F);
}

Raster<float> mattedOpacity(const Runs& widened) {
    constexpr Rect all{0, 0, 100, 60};
    Raster<Colour> colours(all.size());
    Raster<std::uint8_t> mask(all.size());
    Raster<float> opacity(all.size());
    forEachPixel(all, [&](int x, int y) {
        colours(x, y) = matting::plusTimes(lawn, trueOpacity(x, y), matting::difference(fur, lawn));
        opacity(x, y) = mask(x, y) = x < 40 ? 1 : 0;
    });
    for (const auto& [pixel, share, colour] : matting::solveMatte(colours, mask, widened)) {
        opacity(pixel.x, pixel.y) = share;
        if (const Colour error = matting::difference(colour, fur); share > 0.2F) {
            EXPECT_LT(std::sqrt(matting::dot(error, error)), 0.2F) << pixel.x << ' ' << pixel.y;
        }
    }
    return opacity;
}

TEST(Matte, RecoversASoftEdgeWithoutTheBackgroundsColour) {
    const Raster<float> opacity = mattedOpacity({});
    for (int x = 0; x < 100; ++x) {
        EXPECT_NEAR(opacity(x, 5), trueOpacity(x, 5), 0.06) << x;
    }
    EXPECT_EQ(opacity(68, 30), 0);
}

TEST(Matte, FindsAStrandWhereTheBandIsWidened) {
    const Raster<float> opacity = mattedOpacity(runsOf({38, 22, 40, 16}));
    EXPECT_NEAR(opacity(66, 30), 0.6, 0.06);
    EXPECT_NEAR(opacity(66, 26), 0, 0.02);
}

TEST(Matte, HasNothingToDoWithoutAnEdge) {
    EXPECT_TRUE(matting::solveMatte(Raster<Colour>({9, 1}), Raster<std::uint8_t>({9, 1}, 1, 1), {}).empty());
}

} // namespace

} // namespace daub::test
