// Scribble files as people make them. write_scribbles.py knows how much of each ink every pixel has.
#include "engine/error.h"
#include "engine/io/label_file.h"
#include "engine/scribbles.h"
#include "tests/io/sample_files.h"

#include <gmock/gmock.h>

namespace daub::test {
namespace {

constexpr Size layerSize{240, 160};

io::ScribbleFile scribbleSample(const std::string& name, std::span<const LabelInfo> known = {}) {
    return io::readScribbleFile(samplePath("read") / name, layerSize, known);
}

LabelMap expectedIdsOf(const std::filesystem::path& sample) {
    const QImage picture = readWithQt(samplePath("expected") / sample.filename().replace_extension("png"));
    LabelMap ids(layerSize);
    for (int y = 0; y < layerSize.height; ++y) {
        std::copy_n(picture.constScanLine(y), layerSize.width, ids.view().row(y));
    }
    return ids;
}

/// As a share of the painted pixels.
double wrongShare(const LabelMap& ids, const LabelMap& expected) {
    double wrong = 0;
    double painted = 0;
    for (std::size_t pixel = 0; pixel < layerSize.area(); ++pixel) {
        wrong += ids.values()[pixel] != expected.values()[pixel] ? 1 : 0;
        painted += expected.values()[pixel] != unpainted ? 1 : 0;
    }
    return wrong / painted;
}

TEST(ScribbleFiles, GiveTheLabelsThatWerePainted) {
    for (const auto& path : samplesIn("read")) {
        SCOPED_TRACE(path);
        try {
            const LabelMap ids = io::readScribbles(path, layerSize);
            const LabelMap expected = expectedIdsOf(path);
            EXPECT_EQ(Scribbles(ids).labels(), Scribbles(expected).labels());
            const std::string name = path.filename();
            EXPECT_LE(wrongShare(ids, expected), name.starts_with("soft")    ? 0.06
                                                 : name.starts_with("light") ? 0.6
                                                                             : 0);
        } catch (const Error& error) {
            ADD_FAILURE() << error.what();
        }
    }
}

TEST(ScribbleFiles, ThatAreAmbiguousAreRefusedWithTheCause) {
    for (const auto& path : samplesIn("refused")) {
        // The message names the file too, so the words must come after that.
        EXPECT_THAT([&] { io::readScribbles(path, layerSize); },
                    testing::ThrowsMessage<Error>(
                        testing::ContainsRegex("refused/.*\\.[a-z]+[: ].*" + path.stem().string())));
    }
}

TEST(ScribbleFiles, SayWhichColourIsWhichLabel) {
    const io::ScribbleFile file = scribbleSample("colours.png");
    EXPECT_EQ(file.note, "colours became labels: #ff0000 is 1, #ffff00 is 2, #00ff00 is 3, #0000ff is 4");
    ASSERT_EQ(file.colours.size(), 4);
    EXPECT_EQ(file.colours[1], (LabelInfo{2, "Label 2", {255, 255, 0, 255}}));
    EXPECT_EQ(scribbleSample("palette.png").colours.at(0), (LabelInfo{1, "Label 1", {0, 0, 255, 255}}));
    EXPECT_EQ(scribbleSample("palette.png").note, "");
    EXPECT_TRUE(scribbleSample("ids.png").colours.empty());
}

TEST(ScribbleFiles, KeepTheIdsOfKnownColours) {
    const std::vector<LabelInfo> known{
        {1, "Sky", {0, 4, 250, 255}}, {2, "Rock", {90, 60, 20, 255}}, {9, "Leaf", {0, 255, 0, 255}}};
    const io::ScribbleFile file = scribbleSample("colours.png", known);
    EXPECT_EQ(file.note, "colours became labels: #ff0000 is 3, #ffff00 is 4, #00ff00 is 9, #0000ff is 1");
    EXPECT_EQ(file.ids(20, 30), 3);
    EXPECT_EQ(file.ids(25, 130), 9);
    EXPECT_EQ(file.colours.front().name, "Sky");
    // Alone, this file's blue would be 3.
    EXPECT_EQ(scribbleSample("soft-soft-palette.png", scribbleSample("colours.png").colours).ids(70, 20), 4);
}

} // namespace
} // namespace daub::test
