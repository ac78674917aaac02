#include "engine/io/annotations/scribbles/label_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/read_back.h"
#include "tests/workspace/drawn_maps.h"

#include <QImage>
#include <QJsonArray>

namespace daub::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

class EvaluateCommand : public ProgramTest {
protected:
    void saveCase(const std::string& name, const Scene& scene) const {
        save(scene, "set/images/" + name + ".png", "set/scribbles/" + name + ".png");
        create_directories(folder / "set/truth");
        io::writeLabelMap(folder / ("set/truth/" + name + ".png"), scene.truth);
    }

    /// Only the ground is painted, so it fills the image, of which it has three quarters.
    static Scene halfPainted(Size size = {200, 120}) {
        const Rect middle{size.width / 4, size.height / 4, size.width / 2, size.height / 2};
        Scene scene = sceneOf(drawnMap(size, 1, {{middle, 2}}));
        scene.scribbles.paint({5, 5}, {size.width - 5.0, 5}, 5, 1);
        return scene;
    }

    QJsonValue reportOf(const std::string& flags) const {
        const Outcome outcome = daub("evaluate set --report r.json " + flags);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return jsonIn("r.json");
    }

    std::vector<std::string> casesChosenBy(const std::string& flags) const {
        std::vector<std::string> names;
        const QJsonArray cases = reportOf(flags)["cases"].toArray();
        for (const auto& entry : cases) {
            names.push_back(std::filesystem::path(entry[u"image"].toString().toStdString()).stem());
        }
        return names;
    }

    /// Of the size of `halfPainted`, with `top` in the first 10 rows and `bottom` in the last 10.
    static QImage bands(QRgb top, QRgb middle, QRgb bottom) {
        QImage picture(200, 120, QImage::Format_ARGB32);
        for (int y = 0; y < 120; ++y) {
            std::fill_n(reinterpret_cast<QRgb*>(picture.scanLine(y)), 200,
                        y < 10    ? top
                        : y < 110 ? middle
                                  : bottom);
        }
        return picture;
    }

    Outcome evaluatePictures(const QImage& strokes, const QImage& truth) const {
        saveCase("a", halfPainted());
        EXPECT_TRUE(strokes.save(QString::fromStdString(folder / "set/scribbles/a.png")));
        EXPECT_TRUE(truth.save(QString::fromStdString(folder / "set/truth/a.png")));
        return daub("evaluate set");
    }

    static constexpr QRgb clear = 0;
    static constexpr QRgb black = qRgb(0, 0, 0);
    static constexpr QRgb white = qRgb(255, 255, 255);
    static constexpr QRgb red = qRgb(255, 0, 0);
    static constexpr QRgb blue = qRgb(0, 0, 255);

    QImage pictureIn(const std::string& name) const { return QImage(QString::fromStdString(folder / name)); }
};

TEST_F(EvaluateCommand, PrintsAndReportsKnownScores) {
    saveCase("ground", halfPainted());
    Scene whole = discScene();
    whole.scribbles = LabelStore(whole.truth);
    saveCase("whöle", whole);
    const Outcome outcome = daub("evaluate set --report r.json --eta 2");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.output, testing::MatchesRegex("case         Dice     IoU  boundary +ms\n"
                                                      "ground     0.4286  0.3750    0.0000 +[0-9.]+\n"
                                                      "whöle      1.0000  1.0000    1.0000 +[0-9.]+\n"
                                                      "mean of 2  0.7143  0.6875    0.5000 +[0-9.]+\n"));
    const QJsonValue report = jsonIn("r.json");
    EXPECT_DOUBLE_EQ(report["cases"][0]["dice"].toDouble(), 3.0 / 7);
    EXPECT_EQ(report["cases"][0]["truth"], "set/truth/ground.png");
    EXPECT_DOUBLE_EQ(report["overall"]["dice"].toDouble(), 5.0 / 7);
    EXPECT_EQ(report["parameters"]["eta"], 2);
}

TEST_F(EvaluateCommand, HalvesKeepEachPhotosCasesTogether) {
    for (const auto& [name, width] : {std::pair{"a", 40}, {"b", 44}, {"c", 40}, {"d", 48}, {"e", 44}}) {
        saveCase(name, halfPainted({width, 40}));
        if (const std::string twin = width == 40 ? "a" : width == 44 ? "b" : name; twin != name) {
            folder.write(std::string("set/images/") + name + ".png",
                         folder.read("set/images/" + twin + ".png"));
        }
    }
    std::filesystem::rename(folder / "set/scribbles", folder / "set/thin");
    EXPECT_THAT(casesChosenBy("--scribbles thin --half first"), ElementsAre("a", "c", "d"));
    EXPECT_THAT(casesChosenBy("--scribbles thin --half second"), ElementsAre("b", "e"));
    EXPECT_THAT(casesChosenBy("--scribbles thin --every 2"), ElementsAre("a", "c", "e"));
    EXPECT_THAT(casesChosenBy("--scribbles thin --half first --every 2"), ElementsAre("a", "d"));
}

TEST_F(EvaluateCommand, AStrayFileIsNamedButShiftsNoChoice) {
    for (const auto& [name, width] : {std::pair{"b", 40}, {"c", 44}}) {
        saveCase(name, halfPainted({width, 40}));
    }
    folder.write("set/scribbles/a.png", folder.read("set/scribbles/b.png"));
    for (const auto& [flags, name] :
         {std::pair{"--half first", "b"}, {"--half second", "c"}, {"--every 2", "b"}}) {
        const Outcome outcome = daub(std::string("evaluate set ") + flags);
        EXPECT_THAT(outcome.output, ContainsRegex(std::string("ms\n") + name + " [^\n]*\nmean of 1 "))
            << flags;
        EXPECT_THAT(outcome.errors, HasSubstr("for set/scribbles/a.png"));
    }
}

TEST_F(EvaluateCommand, CorrectionsRaiseTheScore) {
    saveCase("a", halfPainted());
    const Outcome outcome = daub("evaluate set --corrections 3 --report r.json");
    EXPECT_THAT(outcome.output, ContainsRegex("\n0 +0.4286\n1 +(0.9|1.0)"));
    const QJsonValue report = jsonIn("r.json");
    EXPECT_EQ(report["cases"][0]["corrections"][0]["label"], 2);
    EXPECT_NEAR(report["cases"][0]["corrections"][0]["x"].toInt(), 100, 1);
    EXPECT_EQ(report["overall"]["corrections"]["dice"].toArray().size(), 4);
    // At worst, the outline of the 100 x 60 middle is off by a pixel.
    EXPECT_GE(report["overall"]["corrections"]["dice"][3].toDouble(), 1 - 2.0 * (100 + 60) / (100 * 60));
}

TEST_F(EvaluateCommand, RandomStrokesDependOnTheCaseAlone) {
    for (const char* name : {"a", "b", "c"}) {
        saveCase(name, halfPainted());
    }
    const auto placeIn = [](const QJsonValue& report, int index) {
        const QJsonValue correction = report["cases"][index]["corrections"][0];
        return std::pair(correction["x"].toInt(), correction["y"].toInt());
    };
    const QJsonValue all = reportOf("--corrections 1 --place random");
    EXPECT_NE(placeIn(all, 0), placeIn(all, 2));
    EXPECT_EQ(placeIn(reportOf("--corrections 1 --place random --every 2"), 1), placeIn(all, 2));
}

TEST_F(EvaluateCommand, SavedCutOutsScoreTheSame) {
    saveCase("a", discScene({200, 80}, std::array<LabelId, 4>{5, 6, 7, 8}));
    const double dice = reportOf("--cut-outs --save-cases out/cut")["overall"]["dice"].toDouble();
    EXPECT_EQ(folder.read("out/cut/images/a.png"), folder.read("set/images/a.png"));
    EXPECT_THAT(LabelStore(io::readLabelMap(folder / "out/cut/truth/a.png")).labels(), ElementsAre(1, 2));
    ASSERT_EQ(daub("evaluate out/cut --report out/r.json").status, 0);
    EXPECT_EQ(QJsonValue(jsonIn("out/r.json"))["overall"]["dice"], dice);
}

TEST_F(EvaluateCommand, TheSheetShowsTheWorstWithCaptionsAndErrors) {
    saveCase("a", discScene());
    saveCase("b", halfPainted({240, 120}));
    saveCase("c", discScene());
    ASSERT_EQ(daub("evaluate set --sheet one.png --worst 1").status, 0);
    ASSERT_EQ(daub("evaluate set --sheet all.png").status, 0);
    const QImage sheet = pictureIn("one.png");
    ASSERT_EQ(sheet.size(), QSize(1960, 2 * 28 + 240 + 8));
    EXPECT_GT(pictureIn("all.png").height(), 3 * 240);
    EXPECT_EQ(pictureIn("all.png").copy(sheet.rect()), sheet);
    EXPECT_EQ(sheet.pixelColor(1472 + 240, 56 + 120), QColor(0x56, 0xb4, 0xe9));
    EXPECT_EQ(sheet.pixelColor(1472 + 20, 56 + 120).saturation(), 0);
    int inked = 0;
    for (int x = 984; x < 1464; ++x) {
        inked += sheet.pixelColor(x, 42).lightness() < 128 ? 1 : 0;
    }
    EXPECT_GT(inked, 0);
}

TEST_F(EvaluateCommand, ATruthInColoursTakesTheIdsOfTheScribbles) {
    saveCase("a", halfPainted());
    QImage picture(200, 120, QImage::Format_ARGB32);
    const auto saveWithBlueTop = [&](QColor rest, int rows, const std::string& name) {
        picture.fill(rest);
        std::fill_n(reinterpret_cast<QRgb*>(picture.bits()), 200 * rows, qRgb(0, 0, 255));
        ASSERT_TRUE(picture.save(QString::fromStdString(folder / name)));
    };
    saveWithBlueTop(Qt::transparent, 10, "set/scribbles/a.png");
    saveWithBlueTop(Qt::red, 70, "set/truth/a.png");
    EXPECT_DOUBLE_EQ(reportOf("")["overall"]["iou"].toDouble(), 70.0 / 120 / 2);
}

TEST_F(EvaluateCommand, TheTruthsGroundIsScoredOnlyIfALabelIsPaintedOnIt) {
    const Outcome noted = evaluatePictures(bands(red, clear, blue), bands(red, white, blue));
    EXPECT_THAT(noted.output, HasSubstr("1.0000"));
    EXPECT_THAT(noted.errors, ContainsRegex("in the truth, .*white is unpainted"));
    for (const QRgb ground : {white, black}) {
        const Outcome scored = evaluatePictures(bands(red, clear, ground), bands(red, ground, ground));
        EXPECT_THAT(scored.errors, HasSubstr("0 is label 2"));
        EXPECT_THAT(scored.output, testing::Not(HasSubstr("1.0000")));
    }
}

TEST_F(EvaluateCommand, APaletteScoresAsItsColoursDoInAnyOrder) {
    const auto diceOf = [&](const QImage& truth) {
        EXPECT_EQ(evaluatePictures(bands(red, clear, blue), truth).status, 0);
        return reportOf("")["overall"]["dice"].toDouble();
    };
    const QImage truth = bands(red, red, blue);
    const double expected = diceOf(truth);
    for (const QList<QRgb>& palette : {QList{black, red, blue}, {black, blue, red}, {red, white, blue}}) {
        EXPECT_EQ(diceOf(truth.convertToFormat(QImage::Format_Indexed8, palette)), expected);
    }
    io::writeLabelMap(folder / "set/truth/a.png", drawnMap({200, 120}, 3));
    const Outcome unscored = daub("evaluate set");
    EXPECT_EQ(unscored.status, 1);
    EXPECT_EQ(unscored.output, "");
    EXPECT_THAT(unscored.errors, HasSubstr("cannot score against set/truth/a.png"));
}

TEST_F(EvaluateCommand, BadCasesAreNamedAndTheRestGoOn) {
    for (const char* name : {"blank", "broken", "good", "imageless", "small", "truthless", "unpainted"}) {
        saveCase(name, halfPainted());
    }
    io::writeLabelMap(folder / "set/truth/blank.png", LabelMap({200, 120}));
    folder.write("set/truth/broken.png", "broken");
    io::writeLabelMap(folder / "set/scribbles/good.png", drawnMap({200, 120}, 3, {{{0, 0, 20, 20}, 1}}));
    io::writeLabelMap(folder / "set/truth/good.png", drawnMap({200, 120}, 3));
    io::writeLabelMap(folder / "set/truth/small.png", drawnMap({5, 5}, 1));
    for (const char* file : {"images/imageless.png", "truth/truthless.png", "scribbles/unpainted.png"}) {
        remove(folder / "set" / file);
    }
    const Outcome outcome = daub("evaluate set --report r.json --sheet s.png");
    EXPECT_EQ(outcome.status, 1);
    for (const char* cause :
         {"no label in set/truth/blank.png", "cannot read set/truth/broken.png",
          "painted but not in the truth: 1", "no image in set/images for set/truth/imageless.png",
          "set/truth/small.png is 5 x 5", "there is no set/truth/truthless.png",
          "there is no set/scribbles/unpainted.png", "daub: 6 of 7 images failed\n"}) {
        EXPECT_THAT(outcome.errors, HasSubstr(cause));
    }
    EXPECT_THAT(outcome.output, HasSubstr("mean of 1 "));
    EXPECT_EQ(jsonIn("r.json")["cases"].toArray().size(), 7);
    EXPECT_TRUE(exists(folder / "s.png"));

    const Outcome none = daub("evaluate set --every 7 --report r.json");
    EXPECT_EQ(none.status, 1);
    EXPECT_EQ(none.output, "");
    EXPECT_EQ(jsonIn("r.json")["overall"], QJsonObject({{"cases", 0}}));
}

TEST_F(EvaluateCommand, RefusesBadRequests) {
    saveCase("a", discScene());
    expectRefusal("evaluate gone", "cannot list gone/images");
    expectRefusal("evaluate set --scribbles thin", "cannot list set/thin");
    expectRefusal("evaluate set --half second", "only one photo");
    expectRefusal("evaluate set --every 0", "--every");
    expectRefusal("evaluate set --corrections -1", "--corrections");
    expectRefusal("evaluate set --place random", "requires --corrections");
    expectRefusal("evaluate set --sheet s.jpg", "--sheet writes a .png");
    expectRefusal("evaluate set --sheet set/truth/a.png", "would overwrite the input");
    expectRefusal("evaluate set --report set/images/a.png", "would overwrite the input");
    expectRefusal("evaluate set --report s.png --sheet s.png", "cannot both be");
    expectRefusal("evaluate set --report gone/r.json", "cannot write gone/r.json");
    expectRefusal("evaluate set --cut-outs --save-cases set", "would overwrite the input");
    ASSERT_EQ(daub("evaluate set --save-cases out").status, 0);
    expectRefusal("evaluate set --save-cases out", "out/images already has files");
    expectRefusal("evaluate set --save-cases new --sheet new/truth/a.png", "among the saved cases");
}

TEST_F(EvaluateCommand, RefusesToSaveCasesUnderAnEmptyName) {
    saveCase("a", discScene());
    expectRefusal("evaluate set --save-cases ''", "name is empty");
}

TEST_F(EvaluateCommand, WritesNothingInTheDatasetsSubfolders) {
    saveCase("a", discScene());
    std::filesystem::copy(folder / "set/scribbles", folder / "set/thin");
    create_directory_symlink(folder / "set/thin", folder / "link");
    for (const char* flag : {"--sheet set/thin/a.png", "--sheet set/images/new.png", "--report link/a.png"}) {
        expectRefusal(std::string("evaluate set ") + flag, "in a subfolder of the dataset");
    }
    EXPECT_EQ(daub("evaluate set --report set/r.json --sheet set/thin/../s.png").status, 0);
}

} // namespace
} // namespace daub::test
