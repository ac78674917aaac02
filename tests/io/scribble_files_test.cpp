// Scribble files as people make them. write_scribbles.py knows how much of each ink every pixel has.
#include "engine/base/error.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "tests/io/sample_files.h"

#include <gmock/gmock.h>

namespace daub::test {
namespace {

constexpr Size layerSize{240, 160};

io::ScribbleFile scribbleSample(const std::string& name, std::span<const LabelInfo> known = {}) {
    return io::readScribbleFile(samplePath("read") / name, layerSize, known);
}

TEST(ScribbleFiles, GiveEachPixelAnInkThatItHas) {
    for (const auto& path : samplesIn("read")) {
        SCOPED_TRACE(path);
        const QImage expected = readWithQt(samplePath("expected") / path.filename().replace_extension("png"));
        try {
            const LabelMap ids = scribbleSample(path.filename()).ids;
            int missed = 0;
            int foreign = 0;
            for (int y = 0; y < layerSize.height; ++y) {
                for (int x = 0; x < layerSize.width; ++x) {
                    const QRgb right = expected.pixel(x, y);
                    const int id = ids(x, y);
                    missed += qRed(right) != unpainted && id != qRed(right) ? 1 : 0;
                    foreign += id != unpainted && id != qGreen(right) && id != qBlue(right) ? 1 : 0;
                }
            }
            EXPECT_EQ(missed, 0);
            EXPECT_EQ(foreign, 0);
        } catch (const Error& error) {
            ADD_FAILURE() << error.what();
        }
    }
}

TEST(ScribbleFiles, ThatAreAmbiguousAreRefusedWithTheCause) {
    for (const auto& path : samplesIn("refused")) {
        // The message names the file too, so the words must come after that.
        EXPECT_THAT([&] { io::readScribbleFile(path, layerSize); },
                    testing::ThrowsMessage<Error>(
                        testing::ContainsRegex("refused/.*\\.[a-z]+[: ].*" + path.stem().string())));
    }
}

TEST(ScribbleFiles, SayWhichColourIsWhichLabel) {
    const io::ScribbleFile file = scribbleSample("colours.png");
    EXPECT_EQ(file.note, "colours became labels: #ff0000 is 1, #ffff00 is 2, #00ff00 is 3, #0000ff is 4");
    ASSERT_EQ(file.labels.size(), 4);
    EXPECT_EQ(file.labels[1], (LabelInfo{2, "Label 2", {255, 255, 0, 255}}));
    EXPECT_EQ(scribbleSample("palette.png").labels.at(0), (LabelInfo{1, "Label 1", {0, 0, 255, 255}}));
    EXPECT_EQ(scribbleSample("palette.png").note, "");
    EXPECT_EQ(scribbleSample("ids.png").labels, withLabels({}, std::array<LabelId, 4>{1, 2, 7, 255}));
}

TEST(ScribbleFiles, KeepTheIdsOfKnownColours) {
    const std::vector<LabelInfo> known{
        {1, "Sky", {0, 4, 250, 255}}, {2, "Rock", {90, 60, 20, 255}}, {9, "Leaf", {0, 255, 0, 255}}};
    const io::ScribbleFile file = scribbleSample("colours.png", known);
    EXPECT_EQ(file.note, "colours became labels: #ff0000 is 3, #ffff00 is 4, #00ff00 is 9, #0000ff is 1");
    EXPECT_EQ(file.ids(20, 30), 3);
    EXPECT_EQ(file.ids(25, 130), 9);
    EXPECT_EQ(file.labels.front().name, "Sky");
    // Alone, this file's blue would be 3.
    EXPECT_EQ(scribbleSample("soft-soft-palette.png", scribbleSample("colours.png").labels).ids(70, 20), 4);
}

} // namespace
} // namespace daub::test
