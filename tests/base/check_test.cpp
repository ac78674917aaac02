#include "engine/base/check.h"

#include <gtest/gtest.h>

namespace daub::test {
namespace {

TEST(Check, PrintsBothOperandsInDebugBuilds) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const std::uint8_t id = 65;
    EXPECT_DEBUG_DEATH(DAUB_CHECK(id, <, 3), "id < 3 fails with 65 and 3");
    EXPECT_DEATH(failCheck("a.cpp", 7, "id < 3", id, 3), "a.cpp:7: id < 3 fails with 65 and 3");
}

} // namespace
} // namespace daub::test
