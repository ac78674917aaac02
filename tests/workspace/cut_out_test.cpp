#include "engine/base/error.h"
#include "engine/workspace/evaluation/cut_out.h"
#include "tests/workspace/drawn_maps.h"

#include <gmock/gmock.h>

namespace daub::test {
namespace {

constexpr Size cutOutSize{100, 50};

TEST(CutOuts, TheObjectIsPaintedLargeEnoughAndLeastOnTheFrame) {
    const Rect onFrame{0, 0, 30, 30};
    const Rect tiny{32, 2, 9, 11};
    const Rect smaller{32, 20, 10, 10};
    const Rect larger{45, 20, 11, 10};
    const Rect neverPainted{60, 5, 30, 30};
    const LabelMap truth =
        drawnMap(cutOutSize, 1, {{onFrame, 2}, {tiny, 3}, {smaller, 4}, {larger, 5}, {neverPainted, 6}});
    const auto objectIfPainted = [&](std::initializer_list<LabelId> ids) {
        LabelMap strokes(cutOutSize);
        for (const LabelId id : ids) {
            strokes(id, 0) = id;
        }
        return cutOutOf(truth, strokes).truth;
    };
    EXPECT_EQ(objectIfPainted({1, 2, 3, 4, 5}), drawnMap(cutOutSize, 1, {{larger, 2}}));
    EXPECT_EQ(objectIfPainted({1, 2, 3, 4}), drawnMap(cutOutSize, 1, {{smaller, 2}}));
    EXPECT_EQ(objectIfPainted({1, 2, 3}), drawnMap(cutOutSize, 1, {{onFrame, 2}}));
    EXPECT_THROW(objectIfPainted({3, 9}), Error);
    EXPECT_THROW(objectIfPainted({5}), Error);
}

TEST(CutOuts, KeepOneStrokeOnTheObjectAndThreeOffIt) {
    const Rect object{40, 10, 20, 30};
    const Rect unscored{90, 40, 5, 5};
    const LabelMap truth = drawnMap(cutOutSize, 7, {{{0, 0, 20, 50}, 8}, {object, 1}, {unscored, unpainted}});
    // The object's two short strokes meet at a corner; those of labels 7 and 8 that touch stay two.
    const LabelMap strokes = drawnMap(cutOutSize, unpainted,
                                      {{{42, 12, 8, 1}, 1},
                                       {{42, 20, 5, 1}, 1},
                                       {{47, 21, 5, 1}, 1},
                                       {{13, 5, 7, 1}, 8},
                                       {{20, 5, 4, 1}, 7},
                                       {{70, 5, 9, 1}, 7},
                                       {{70, 20, 6, 1}, 7},
                                       {{2, 30, 5, 1}, 8}});
    const CutOut cutOut = cutOutOf(truth, strokes);
    EXPECT_EQ(cutOut.truth, drawnMap(cutOutSize, 1, {{object, 2}, {unscored, unpainted}}));
    EXPECT_EQ(cutOut.strokes, drawnMap(cutOutSize, unpainted,
                                       {{{42, 20, 5, 1}, 2},
                                        {{47, 21, 5, 1}, 2},
                                        {{13, 5, 7, 1}, 1},
                                        {{70, 5, 9, 1}, 1},
                                        {{70, 20, 6, 1}, 1}}));
}

} // namespace
} // namespace daub::test
