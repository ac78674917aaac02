#include "engine/cpu/cpu_backend.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/images/image_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/read_back.h"

#include "tests/support/scenes.h"
#include <QJsonArray>

namespace daub::test {
namespace {

class SegmentCommand : public ProgramTest {
protected:
    void SetUp() override { save(scene, "photo.png", "strokes.png"); }

    Scene scene = discScene();
    const std::string usual = "segment photo.png --scribbles strokes.png -o out.png ";
};

TEST_F(SegmentCommand, WritesTheSameLabelsEveryTimeAndSaysWhyItUsedTheCpu) {
    const Outcome outcome = daub(usual);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.errors, testing::ContainsRegex("on CPU .* because .*(NVIDIA|CUDA)"));
    EXPECT_TRUE(sameRegions(io::readLabelMap(folder / "out.png"), scene.truth));
    const std::string first = folder.read("out.png");
    ASSERT_EQ(daub(usual).status, 0);
    EXPECT_EQ(folder.read("out.png"), first);
}

TEST_F(SegmentCommand, TheReportSaysWhyContextWasLeftOut) {
    ASSERT_EQ(daub(usual + "--report r.json").status, 0);
    EXPECT_FALSE(jsonIn("r.json").contains("without-context"));
    ASSERT_EQ(daub(usual + "--alpha 0 --report r.json").status, 0);
    EXPECT_EQ(jsonIn("r.json")["without-context"], "position is ignored");
}

TEST_F(SegmentCommand, FlagsOverrideThePresetAndAppearInTheReport) {
    const Outcome outcome =
        daub(usual + "--lambda 55 --preset materials --relaxation lellmann --exact --scale-with-size "
                     "--label-sigma 7=0.05 --label-sigma 3=0.02 --backend cpu --report r.json");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    Parameters parameters = presetParameters("materials");
    parameters.energy.lambda = 55;
    parameters.solver.relaxation = Relaxation::Lellmann;
    parameters.density.exact = true;
    parameters.scaleWithSize = true;
    parameters.perLabel[7].sigma = 0.05;
    parameters.perLabel[3].sigma = 0.02;
    scene.image = std::make_shared<const Image>(io::readImage(folder / "photo.png"));
    const LabelMap labels = io::readLabelMap(folder / "out.png");
    EXPECT_EQ(labels, segment({makeCpuBackend(), nullptr, {}}, scene, parameters));

    const QJsonValue report = jsonIn("r.json");
    EXPECT_EQ(report["parameters"]["lambda"], 55);
    EXPECT_EQ(report["parameters"]["alpha"], 0);
    EXPECT_EQ(report["parameters"]["relaxation"], "lellmann");
    EXPECT_EQ(report["parameters"]["label-sigma"]["7"], 0.05);
    EXPECT_EQ(report["backend"], "cpu");
    EXPECT_EQ(report["labels"][2]["id"], 200);
    EXPECT_EQ(report["labels"][2]["area"].toInt(), std::ranges::count(labels.values(), 200));
}

TEST_F(SegmentCommand, BadFilesGetOneLineAndNoOutput) {
    folder.write("text.png", "not a picture");
    folder.write("cut.png", folder.read("photo.png").substr(0, 2000));
    io::writeLabelMap(folder / "small.png", LabelMap({5, 4}, 1, 1));
    io::writeLabelMap(folder / "blank.png", LabelMap(scene.truth.size()));
    save(scene, "whole.tif", "strokes.png");
    folder.write("cut.tif", folder.read("whole.tif").substr(0, 2000));
    expectRefusal("segment cut.tif --scribbles strokes.png -o out.png", "cut.tif: damaged");
    expectRefusal("segment gone.png --scribbles strokes.png -o out.png", "gone.png: No such file");
    expectRefusal("segment text.png --scribbles strokes.png -o out.png", "text.png: it is not an image");
    expectRefusal("segment cut.png --scribbles strokes.png -o out.png", "cut.png: damaged PNG");
    expectRefusal("segment photo.png --scribbles small.png -o out.png", "5 x 4 but the image is 120 x 70");
    expectRefusal("segment photo.png --scribbles blank.png -o out.png", "nothing is painted in blank.png");
}

TEST_F(SegmentCommand, BadDestinationsGetOneLineAndNoOutput) {
    expectRefusal("segment photo.png --scribbles strokes.png -o ./strokes.png", "would overwrite the input");
    expectRefusal("segment photo.png --scribbles strokes.png -o out.gif", ".png");
    expectRefusal("segment photo.png --scribbles strokes.png -o gone/out.png --report r.json",
                  "cannot write gone/out.png");
    expectRefusal(usual + "--report gone/r.json", "cannot write gone/r.json");
    expectRefusal(usual + "--report out.png", "cannot both be");
}

TEST_F(SegmentCommand, BadOptionsGetOneLineAndNoOutput) {
    expectRefusal(usual + "--tau 0", "tau is 0, but must be");
    expectRefusal(usual + "--sigma -1", "sigma is -1, but must be");
    expectRefusal(usual + "--lambda nan", "lambda is nan");
    expectRefusal(usual + "--eta 0,5", "--eta takes a number");
    expectRefusal(usual + "--preset faces", "faces");
    expectRefusal(usual + "--label-beta 256=1", "an id from 1 to 255");
    expectRefusal(usual + "--backend cuda", "cannot use --backend cuda");
    expectRefusal("--tau 2 " + usual, "--tau must come after");
    expectRefusal("segment photo.png -o out.png", "--scribbles is required");
}

TEST_F(SegmentCommand, HelpListsEveryParameter) {
    const Outcome outcome = daub("segment --help");
    EXPECT_EQ(outcome.status, 0);
    for (const ParameterSpec& spec : parameterSpecs()) {
        EXPECT_THAT(outcome.output, testing::HasSubstr("--" + std::string(spec.key)));
    }
}

} // namespace
} // namespace daub::test
