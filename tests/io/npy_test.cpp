// The files are spelt out byte by byte, as NumPy's description of the format gives them.
#include "engine/io/files/text.h"
#include "engine/io/images/npy.h"
#include "tests/io/project/support.h"

namespace daub::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

std::string npyFile(const std::string& type, const std::string& shape, const std::string& data,
                    const std::string& fortran = "False", char version = 1) {
    const std::string header =
        "{'descr': " + type + ", 'fortran_order': " + fortran + ", 'shape': " + shape + ", }\n";
    return "\x93NUMPY"s + version + '\0' + static_cast<char>(header.size()) +
           std::string(version == 1 ? 1 : 3, '\0') + header + data;
}

std::vector<double> numbersIn(const std::string& file) {
    const Raster<double> values = io::decodeNpy(io::bytesOf(file)).values<double>();
    return {values.values().begin(), values.values().end()};
}

void expectNpyRefused(const std::string& file, const std::string& cause) {
    EXPECT_THAT([&] { io::imageFrom(io::decodeNpy(io::bytesOf(file))); }, refusesWith(cause));
}

TEST(Npy, ReadsEveryTypeAndScalesOnlyThoseOfImages) {
    EXPECT_THAT(numbersIn(npyFile("'|b1'", "(2,)", "\0\1"s)), ElementsAre(0, 1));
    EXPECT_THAT(numbersIn(npyFile("'|u1'", "(2,)", "\x33\xFF")), ElementsAre(0.2, 1));
    EXPECT_THAT(numbersIn(npyFile("'<u2'", "(1,)", "\1\0"s)), ElementsAre(1.0 / 65535));
    EXPECT_THAT(numbersIn(npyFile("'>u2'", "(1,)", "\1\0"s)), ElementsAre(256.0 / 65535));
    EXPECT_THAT(numbersIn(npyFile("'|i1'", "(1,)", "\xFE")), ElementsAre(-2));
    EXPECT_THAT(numbersIn(npyFile("'>i2'", "(1,)", "\xFF\0"s)), ElementsAre(-256));
    EXPECT_THAT(numbersIn(npyFile("'<u4'", "(1,)", "\0\0\0\x80"s)), ElementsAre(2147483648.0));
    EXPECT_THAT(numbersIn(npyFile("'<i8'", "(1L,)", std::string(8, '\xFF'))), ElementsAre(-1));
    EXPECT_THAT(numbersIn(npyFile("'>f2'", "(3,)", "\xC1\0\0\1\x7B\xFF"s)),
                ElementsAre(-2.5, 0x1p-24, 65504));
    EXPECT_THAT(numbersIn(npyFile("'<f4'", "(1,)", "\0\0\xC0\x3F"s, "False", 2)), ElementsAre(1.5));
    EXPECT_THAT(numbersIn(npyFile("'>f8'", "(1,)", "\x3F\xF0\0\0\0\0\0\1"s, "False", 3)),
                ElementsAre(1 + 0x1p-52));
}

TEST(Npy, FortranOrderRunsAlongTheFirstAxis) {
    const std::string ramp = "\0\1\2\3\4\5\6\7\10\11\12\13"s;
    EXPECT_THAT(numbersIn(npyFile("'|i1'", "(2, 3)", ramp, "True")), ElementsAre(0, 2, 4, 1, 3, 5));
    EXPECT_THAT(numbersIn(npyFile("'|i1'", "(2, 3, 2)", ramp, "True")),
                ElementsAre(0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11));
}

TEST(Npy, ALastAxisOfFourIsColourWithAlpha) {
    const Image image =
        io::imageFrom(io::decodeNpy(io::bytesOf(npyFile("'|u1'", "(1, 2, 4)", "\xFF\0\0\7\0\x33\xFF\7"s))));
    EXPECT_EQ(image.size(), (Size{2, 1}));
    EXPECT_EQ(image.colourModel(), ColourModel::Srgb);
    EXPECT_THAT(std::vector(image.samples().values().begin(), image.samples().values().end()),
                ElementsAre(1, 0, 0, 0.2F, 0, 1));
}

TEST(Npy, WritesWhatNumPyWrites) {
    std::string expected = "\x93NUMPY\1\0\x76\0{'descr': '<u2', 'fortran_order': False, 'shape': (1, 2), }"s;
    expected.resize(127, ' ');
    EXPECT_EQ(io::asText(io::encodeNpy(Raster<std::uint16_t>({2, 1}, 1, 258), 2)), expected + "\n\2\1\2\1");
    const Raster<double> volume({4, 3}, 2, 0.1);
    const io::NumericArray array = io::decodeNpy(io::encodeNpy(volume, 3));
    EXPECT_THAT(array.shape, ElementsAre(2, 3, 4));
    EXPECT_EQ(array.values<double>(), volume);
}

TEST(Npy, RefusalsNameTheCause) {
    const std::string zeros(64, '\0');
    expectNpyRefused(npyFile("'<c8'", "(1,)", zeros), "its type is \"<c8\"");
    expectNpyRefused(npyFile("'|O'", "(1,)", zeros), "its type is \"|O\"");
    expectNpyRefused(npyFile("'<f16'", "(1,)", zeros), "its type is \"<f16\"");
    expectNpyRefused(npyFile("[('a', '<f4')]", "(1,)", zeros), "records");
    expectNpyRefused(npyFile("'<f4'", "()", zeros), "0 dimensions");
    expectNpyRefused(npyFile("'<f4'", "(1, 1, 1, 1)", zeros), "4 dimensions");
    expectNpyRefused(npyFile("'<f4'", "(3, 0)", zeros), "empty");
    expectNpyRefused(npyFile("'<f4'", "(-1,)", zeros), "the length \"-1\"");
    expectNpyRefused(npyFile("'<f4'", "(4294967296, 4294967296)", zeros), "ends too early");
    expectNpyRefused(npyFile("'<f4'", "(2, 2, 2)", zeros), "(2, 2, 2), a volume");
    expectNpyRefused(npyFile("'<f4'", "(1,)", zeros, "0"), "fortran_order");
    expectNpyRefused(npyFile("'<f4'", "(1,)", zeros, "False", 4), "version 4");
    expectNpyRefused(npyFile("'>f2'", "(2, 3)", zeros.substr(0, 10) + "\x7E\0"s), "(1, 2) is not a number");
    expectNpyRefused(npyFile("'>f8'", "(1,)", "\x7F\xE0" + zeros), "(0,) is infinite or too large");
}

TEST(Npy, EveryTruncationIsAnError) {
    const io::Bytes whole = io::encodeNpy(Raster<float>({3, 2}), 2);
    for (std::size_t length = 0; length < whole.size(); ++length) {
        EXPECT_THROW(io::decodeNpy(std::span(whole).first(length)), Error) << length;
    }
}

} // namespace
} // namespace daub::test
