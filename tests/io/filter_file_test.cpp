#include "engine/io/files/text.h"
#include "engine/io/filters/filter_file.h"
#include "tests/io/project/support.h"

namespace daub::test {
namespace {

TEST(FilterFile, HasALineForEachHeaderNumberAndRow) {
    const FilterBank bank{2, 2, {1, -0.5F, 0.25F, 0, 5, 6, 7, 8}};
    const std::string text = "1\n2\n2\n2\n1.00000000 -0.50000000\n0.25000000 0.00000000\n"
                             "5.00000000 6.00000000\n7.00000000 8.00000000\n";
    EXPECT_EQ(io::asText(io::encodeFilterBank(bank)), text);
    EXPECT_EQ(io::decodeFilterBank(io::bytesOf(text)), bank);
    EXPECT_EQ(io::decodeFilterBank(io::bytesOf("\xEF\xBB\xBF 1\r\n2 2\t2 +1 -.5 25e-2 0 5 6 7 8")), bank);
}

TEST(FilterFile, RefusalsNameCauseAndPlace) {
    const std::pair<std::string, std::string> cases[] = {
        {" \n", "it ends before the count of filters"},
        {"0", "line 1: the count of filters is \"0\""},
        {"1.5", "must be a whole number"},
        {"99999999999999999999", "must be a whole number"},
        {"1\n-4\n", "line 2: the depth of filter 1 of 1 is \"-4\""},
        {"1\n1\n2\n3\n", "line 4: filter 1 of 1 is 3 x 2, but must be square"},
        {"2 1 1 1 0 1 2 2 0 0 0 0", "filter 2 of 2 is 2 x 2 with depth 1 and the first is 1 x 1"},
        {"2 1 1 1 0 2 1 1 0 0", "must have the same size"},
        {"1 1 2 2\n0 0\nnan 0", "line 3: value 3 of 4 in filter 1 of 1 is \"nan\""},
        {"1 1 1 1 1e39", "must be a finite number"},
        {"1 1 1 1 0,5", "is \"0,5\""},
        {"1 1 2 2 0 0 0", "it ends before value 4 of 4"},
        {"2 1 1 1 0", "it ends before the depth of filter 2 of 2"},
        {"1 1 1 1 0\n7", "line 2: the count of filters is 1, but the surplus value \"7\""},
        {"1000000 1000000 1000000 1000000 0", "it ends before value 2 of"}};
    for (const auto& entry : cases) {
        EXPECT_THAT([&] { io::decodeFilterBank(io::bytesOf(entry.first)); }, refusesWith(entry.second));
    }
}

} // namespace
} // namespace daub::test
