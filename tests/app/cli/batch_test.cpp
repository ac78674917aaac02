#include "tests/app/cli/program.h"
#include "tests/support/read_back.h"

namespace daub::test {
namespace {

using testing::HasSubstr;

class BatchCommand : public ProgramTest {
protected:
    void SetUp() override {
        save(discScene(), "images/a.v2.PNG", "strokes/a.v2.png");
        save(discScene({90, 80}), "images/ü b.bmp", "strokes/ü b.png");
        folder.write("images/notes.txt", "not an image");
    }

    const std::string usual = "batch images --scribbles strokes -o out/deep ";
};

TEST_F(BatchCommand, PairsByStemAndMatchesSegment) {
    const Outcome outcome = daub(usual + "--eta 2");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.errors, HasSubstr("[2/2] ü b.bmp"));
    EXPECT_TRUE(sameRegions(io::readLabelMap(folder / "out/deep/a.v2.png"), discScene().truth));
    ASSERT_EQ(daub(R"(segment "images/ü b.bmp" --scribbles "strokes/ü b.png" -o one.png --eta 2)").status, 0);
    EXPECT_EQ(folder.read("out/deep/ü b.png"), folder.read("one.png"));
}

TEST_F(BatchCommand, BadCasesAreNamedAndTheRestGoOn) {
    folder.write("images/a.v2.PNG", "broken");
    folder.write("images/alone.jpg", "");
    save(discScene(), "images/twin.png", "strokes/twin.png");
    save(discScene(), "images/twin.bmp", "strokes/twin.png");
    const Outcome outcome = daub(usual + "--report r.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("there is no strokes/alone.png"));
    EXPECT_THAT(outcome.errors, HasSubstr("have the same stem"));
    EXPECT_THAT(outcome.errors, testing::EndsWith("daub: 3 of 4 images failed\n"));
    EXPECT_TRUE(exists(folder / "out/deep/ü b.png"));
    EXPECT_FALSE(exists(folder / "out/deep/a.v2.png"));
    EXPECT_THAT(QJsonValue(jsonIn("r.json"))["cases"][0]["error"].toString().toStdString(),
                HasSubstr("not an image"));
}

TEST_F(BatchCommand, RefusesBadFolders) {
    create_directory(folder / "empty");
    expectRefusal("batch gone --scribbles strokes -o out", "cannot list gone");
    expectRefusal("batch empty --scribbles strokes -o out", "no images in empty");
    expectRefusal("batch images --scribbles empty -o out", "no scribbles in empty");
    expectRefusal("batch images --scribbles strokes -o strokes/", "would overwrite the input");
    expectRefusal(usual + "--backend cuda", "cannot use --backend cuda");
    EXPECT_FALSE(exists(folder / "out"));
    expectRefusal(usual + "--report out/deep/a.v2.png", "cannot both be");
    expectRefusal(usual + "--report gone/r.json", "cannot write gone/r.json");
}

} // namespace
} // namespace daub::test
