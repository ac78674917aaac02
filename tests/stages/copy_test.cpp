#include "tests/support/backend_test.h"

#include <numeric>

namespace daub::test {
namespace {

using CopyTest = BackendTest;

/// A GPU has one way for small copies and another for large ones, and moves whole words where it can.
TEST_P(CopyTest, PartsArriveWholeThoughTheirSourceIsUsedAgainAtOnce) {
    const Size size{1600, 1500};
    LabelMap expected(size, 2);
    DeviceRaster<LabelId> onDevice = upload(backend(), expected);
    LabelMap source(size, 2);
    LabelId first = 0;
    for (const Rect part : {Rect{3, 1, 1531, 1499},
                            {16, 9, 1024, 700},
                            {32, 0, 704, 700},
                            {4, 700, 708, 700},
                            {801, 3, 701, 700},
                            {900, 800, 640, 700},
                            {7, 7, 1, 1},
                            {0, 1499, 1600, 1}}) {
        std::iota(source.values().begin(), source.values().end(), first += 7);
        copy(backend(), source.view().crop(part), onDevice.view().crop(part));
        copyPixels(source.view().crop(part), expected.view().crop(part));
    }
    EXPECT_TRUE(download(backend(), onDevice.view()) == expected);
    for (const Rect part : {Rect{5, 690, 33, 21}, {16, 0, 800, 600}, {1, 1, 1000, 900}}) {
        EXPECT_TRUE(download(backend(), duplicate(backend(), onDevice.view().crop(part)).view()) ==
                    cropped(expected, part));
        EXPECT_TRUE(download(backend(), onDevice.view().crop(part)) == cropped(expected, part));
    }
}

DAUB_TEST_ON_BOTH_BACKENDS(CopyTest);

} // namespace
} // namespace daub::test
