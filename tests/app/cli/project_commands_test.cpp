// From scribbles to a project, and from that to other images' labels.
#include "tests/app/cli/program.h"
#include "tests/support/read_back.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace daub::test {
namespace {

using testing::HasSubstr;

class ProjectCommands : public ProgramTest {
protected:
    void SetUp() override {
        save(discScene(), "work/images/a.png", "work/strokes/a.png");
        for (int index = 0; index < 4; ++index) {
            save(sceneFor(index), "work/images/" + stemOf(index) + ".png", "spare/" + stemOf(index) + ".png");
        }
        const Outcome made =
            daub("project work/images --scribbles work/strokes -o work/p.daub --preset materials "
                 "--label-name 7=Kern --background 3");
        ASSERT_EQ(made.status, 0) << made.errors;
    }

    /// The discs have changed places.
    static Scene sceneFor(int index) {
        return discScene({100 + 10 * index, 80}, std::array<LabelId, 3>{3, 200, 7});
    }
    static std::string stemOf(int index) { return "画像 " + std::to_string(index); }

    QJsonValue succeed(const std::string& arguments, int status = 0) const {
        const Outcome outcome = daub(arguments);
        EXPECT_EQ(outcome.status, status) << outcome.errors;
        return QJsonDocument::fromJson(QByteArray::fromStdString(outcome.output)).object();
    }

    const std::string batch = "batch work/images --model work/p.daub ";
};

TEST_F(ProjectCommands, AReportNamesTheModel) {
    succeed("segment work/images/a.png --model work/p.daub -o a.png --report r.json");
    EXPECT_EQ(jsonIn("r.json")["model"], "work/p.daub");
}

TEST_F(ProjectCommands, AModelSegmentsUnpaintedImagesAsExportDoes) {
    EXPECT_EQ(succeed(batch + "-o batch")["written"], 5);
    EXPECT_EQ(succeed("export work/p.daub -o export")["written"], 5);
    succeed("segment work/images/a.png --scribbles work/strokes/a.png --preset materials -o a.png");
    EXPECT_EQ(folder.read("batch/a.png"), folder.read("a.png"));
    EXPECT_EQ(folder.read("export/a.png"), folder.read("a.png"));
    for (int index = 0; index < 4; ++index) {
        const std::string name = stemOf(index) + ".png";
        EXPECT_TRUE(sameRegions(io::readLabelMap(folder / ("batch/" + name)), sceneFor(index).truth));
        EXPECT_EQ(folder.read("batch/" + name), folder.read("export/" + name));
    }
    succeed("segment \"work/images/画像 2.png\" --model work/p.daub -o one.png");
    EXPECT_EQ(folder.read("one.png"), folder.read("batch/画像 2.png"));
}

TEST_F(ProjectCommands, CopiesOfAPictureKeepTheirOwnStrokes) {
    Scene scene = discScene();
    scene.scribbles.eraseLabel(200);
    save(scene, "work/images/b.png", "work/strokes/b.png");
    succeed("project work/images --scribbles work/strokes -o twins.daub");
    succeed("batch work/images --model twins.daub -o batch");
    EXPECT_GT(std::ranges::count(io::readLabelMap(folder / "batch/a.png").values(), 200), 0);
    EXPECT_EQ(std::ranges::count(io::readLabelMap(folder / "batch/b.png").values(), 200), 0);
}

TEST_F(ProjectCommands, ShardsTogetherGiveWhatOneRunGives) {
    succeed(batch + "-o whole --format coco");
    for (const int first : {0, 1}) {
        const std::string out = "from" + std::to_string(first);
        int written = 0;
        for (int shard = first + 2; shard >= first; --shard) {
            written += succeed(batch + "--format coco -o " + out + " --shard " + std::to_string(shard) +
                               "/3")["written"]
                           .toInt();
        }
        EXPECT_EQ(written, 5);
        EXPECT_EQ(folder.read(out + "/annotations.json"), folder.read("whole/annotations.json"));
    }
    const QJsonValue coco = jsonIn("whole/annotations.json");
    EXPECT_EQ(coco["annotations"].toArray().size(), 5 * 2);
    EXPECT_EQ(coco["categories"][0]["name"], "Kern");
    EXPECT_EQ(succeed(batch + "-o few --shard 7/9")["images"], 0);
}

TEST_F(ProjectCommands, ABadFileIsSummarisedAndResumingDoesOnlyWhatIsLeft) {
    const std::string good = folder.read("work/images/画像 1.png");
    folder.write("work/images/画像 1.png", good.substr(0, good.size() / 2));
    const QJsonValue first = succeed(batch + "-o out", 1);
    EXPECT_EQ(first["written"], 4);
    EXPECT_EQ(first["failed"][0]["image"], "work/images/画像 1.png");
    EXPECT_THAT(first["failed"][0]["error"].toString().toStdString(), HasSubstr("damaged PNG"));

    folder.write("work/images/画像 1.png", good);
    const QJsonValue second = succeed(batch + "-o out --resume");
    EXPECT_EQ(second["written"], 1);
    EXPECT_EQ(second["skipped"], 4);
    EXPECT_TRUE(exists(folder / "out/画像 1.png"));

    create_symlink("gone.png", folder / "work/images/link.png");
    EXPECT_EQ(succeed(batch + "-o out --resume", 1)["failed"][0]["image"], "work/images/link.png");
}

TEST_F(ProjectCommands, MovedImagesAreFoundByTheirContent) {
    succeed("export work/p.daub -o before");
    rename(folder / "work/images", folder / "elsewhere");
    EXPECT_EQ(succeed("export work/p.daub -o lost", 1)["failed"].toArray().size(), 5);
    succeed("export work/p.daub --images elsewhere -o after");
    rename(folder / "elsewhere/a.png", folder / "elsewhere/renamed.png");
    succeed("batch elsewhere --model work/p.daub -o batch");
    EXPECT_EQ(folder.read("after/a.png"), folder.read("before/a.png"));
    EXPECT_EQ(folder.read("batch/renamed.png"), folder.read("before/a.png"));
}

TEST_F(ProjectCommands, RefusalsNameTheCause) {
    folder.write("text.daub", "not a project");
    succeed("project work/images -o blank.daub");
    expectRefusal("project work/images -o work/p.daub", "is already there");
    expectRefusal("project work/images -o p.zip", "must end in .daub");
    expectRefusal("batch work/images --model text.daub -o out", "cannot read text.daub");
    expectRefusal("batch work/images --model blank.daub -o out", "strokes of two labels");
    expectRefusal("export blank.daub -o out", "nothing is painted");
    expectRefusal("batch work/images -o out", "--scribbles is required");
    expectRefusal(batch + "-o out --shard 4/3", "--shard takes I/N");
    expectRefusal(batch + "-o out --format gif", "gif");
    expectRefusal(batch + "-o out --background 9", "no such label");
    expectRefusal(batch + "-o out --label-name 7", "ID=NAME");
    expectRefusal(batch + "-o out --report work/p.daub", "would overwrite the input");
    expectRefusal(batch + "-o out --format yolo --report out/data.yaml", "cannot both be");
    expectRefusal(batch + "-o work --format yolo --with-images", "would overwrite the input");
    expectRefusal("segment work/images/a.png --model work/p.daub -o a.tif --report a.tif.labels.json",
                  "cannot both be");
    expectRefusal("segment work/images/a.png --model work/p.daub -o \"work/images/画像 1.png\"",
                  "would overwrite the input");
    expectRefusal(batch + "-o work/images", "would overwrite the input");
    expectRefusal("segment work/images/a.png --model work/p.daub -o a.png --page 2", "page");

    const std::string original = folder.read("work/images/a.png");
    succeed("export work/p.daub -o work/images", 1);
    EXPECT_EQ(folder.read("work/images/a.png"), original);
}

} // namespace
} // namespace daub::test
