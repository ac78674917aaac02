// Known answers, through the real program.
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/files/text.h"
#include "engine/io/filters/filter_file.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/npy.h"
#include "engine/io/images/tiff/tiff_reader.h"
#include "engine/io/images/tiff/tiff_writer.h"
#include "tests/app/cli/program.h"
#include "tests/support/read_back.h"

#include <QJsonArray>

#include <numeric>
#include <random>

namespace daub::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FilterCommand : public ProgramTest {
protected:
    void SetUp() override {
        LabelMap bar({64, 64});
        for (int y = 0; y < 64; ++y) {
            std::fill_n(&bar(30, y), 5, 255);
        }
        io::writeLabelMap(folder / "bar.png", bar);
        save(discScene(), "photo.png", "strokes.png");
    }

    template <typename T>
    static Raster<T> ramp(Size size, T first) {
        Raster<T> values(size);
        std::iota(values.values().begin(), values.values().end(), first);
        return values;
    }

    static Raster<double> noise(Size size, int count) {
        Raster<double> values(size, count);
        std::ranges::generate(values.values(),
                              [random = std::mt19937(1)]() mutable { return random() / 0x1p32; });
        return values;
    }

    void put(const std::string& name, const io::Bytes& contents) const {
        io::PendingFile(folder / name, contents).commit();
    }

    /// Returns the summary.
    std::string filter(const std::string& arguments) const {
        const Outcome outcome = daub("filter " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        return outcome.errors;
    }

    io::NumericArray array(const std::string& name) const {
        return io::parseFile(folder / name, io::decodeNpy);
    }
    static std::vector<double> listOf(const Raster<double>& values) {
        return {values.values().begin(), values.values().end()};
    }
    std::vector<double> numbers(const std::string& name) const {
        return listOf(array(name).values<double>());
    }
    static auto near(const std::vector<double>& expected, double tolerance = 1e-5) {
        return testing::Pointwise(testing::DoubleNear(tolerance), expected);
    }
};

TEST_F(FilterCommand, LowPassDecimatesARampIntoEachFormat) {
    put("ramp.npy", io::encodeNpy(ramp({8, 1}, 0.0F), 2));
    filter("lowpass ramp.npy --taps 5 --decimate -o out.npy");
    EXPECT_THAT(array("out.npy").shape, ElementsAre(1, 4));
    EXPECT_EQ(array("out.npy").type, io::sampleTypeOf<float>);
    EXPECT_THAT(numbers("out.npy"), near({0.545455, 2, 4, 5.866667}));
    filter("lowpass ramp.npy --decimate -o OUT.TIFF");
    EXPECT_EQ(io::readImage(folder / "OUT.TIFF").samples(), array("out.npy").values<float>());
    filter("lowpass bar.png --taps 3 -o out.png");
    EXPECT_EQ(io::readLabelMap(folder / "out.png")(29, 9), 64);
}

TEST_F(FilterCommand, ColourBecomesGreyAndDimDataCanBeStretched) {
    filter("lowpass photo.png -o out.npy");
    EXPECT_THAT(array("out.npy").shape, ElementsAre(70, 120));
    put("dim.tif", io::encodeTiff(ramp<std::uint16_t>({100, 1}, 0)));
    filter("lowpass dim.tif -o plain.npy");
    filter("lowpass dim.tif --stretch -o stretched.npy");
    EXPECT_NEAR(numbers("plain.npy")[33], 33.0 / 65535, 1e-9);
    EXPECT_NEAR(numbers("stretched.npy")[33], 1.0 / 3, 1e-5);
}

TEST_F(FilterCommand, WaveletsOfASignalAndAnImage) {
    put("signal.npy", io::encodeNpy(ramp({8, 1}, 1.0F), 1));
    filter("wavelet signal.npy --family cdf97 --levels 1 -o out.npy");
    EXPECT_THAT(array("out.npy").shape, ElementsAre(8));
    EXPECT_THAT(numbers("out.npy"),
                near({1.886053, 4.346256, 6.995411, 9.989171, -0.176777, 0, 0.129078, -0.611709}));
    put("square.npy", io::encodeNpy(ramp({2, 2}, 1.0), 2));
    EXPECT_THAT(filter("wavelet square.npy -o out.npy"), HasSubstr("levels 1 (capped from 3"));
    EXPECT_EQ(array("out.npy").type, io::sampleTypeOf<double>);
    EXPECT_THAT(numbers("out.npy"), near({5, -1, -2, 0}, 1e-14));
}

TEST_F(FilterCommand, TheInverseRestoresAPaddedPicture) {
    const LabelMap picture = ramp<LabelId>({13, 9}, 50);
    io::writeLabelMap(folder / "odd.png", picture);
    EXPECT_THAT(filter("wavelet odd.png --double -o bands.tif"), HasSubstr("--size 13x9"));
    filter("wavelet bands.tif --inverse -o whole.npy");
    EXPECT_THAT(array("whole.npy").shape, ElementsAre(16, 16));
    filter("wavelet bands.tif --inverse --size 13x9 -o back.npy");
    EXPECT_NEAR(numbers("back.npy")[1], 0.2, 1e-14);
    filter("wavelet bands.tif --inverse --size 13x9 -o back.png");
    EXPECT_EQ(io::readLabelMap(folder / "back.png"), picture);
}

TEST_F(FilterCommand, VolumesHaveLevelsForEachAxis) {
    const Raster<double> volume = noise({7, 6}, 5);
    const Calibration calibration{0.5, 0.5, "nm"};
    put("stack.tif", io::encodeTiff(volume, calibration));
    put("stack.npy", io::encodeNpy(volume, 3));
    filter("wavelet stack.npy --levels 0,0,1 -o out.npy");
    EXPECT_THAT(array("out.npy").shape, ElementsAre(6, 6, 7));
    EXPECT_NEAR(array("out.npy").values<double>()(2, 4, 3),
                (volume(2, 4, 0) - volume(2, 4, 1)) / std::sqrt(2), 1e-14);
    EXPECT_THAT(filter("wavelet stack.tif --family cdf97 --levels-xyz 2,1,2 -o bands.tif"),
                HasSubstr("8 x 6 x 8, levels 2, 1, 2, padded (the inverse needs --size 7x6x5)"));
    EXPECT_EQ(io::TiffReader(io::readBytes(folder / "bands.tif")).calibration(), calibration);
    filter("wavelet bands.tif --family cdf97 --levels 2,1,2 --inverse --size 7x6x5 -o back.npy");
    EXPECT_THAT(numbers("back.npy"), near(listOf(volume), 1e-12));
    EXPECT_THAT(filter("lowpass stack.tif -o out.npy"), HasSubstr("the first of 5 pages"));
    expectRefusal("filter lowpass stack.npy -o x.npy", "(5, 6, 7), a volume");
    expectRefusal("filter wavelet stack.npy -o x.png", "for a volume");
}

TEST_F(FilterCommand, DenoisingWithoutAThresholdChangesNothing) {
    const Raster<double> image = noise({21, 18}, 1);
    put("noise.npy", io::encodeNpy(image, 2));
    filter("wavelet noise.npy --result denoised --threshold 0 -o out.npy");
    EXPECT_THAT(numbers("out.npy"), near(listOf(image)));
}

TEST_F(FilterCommand, StegerFindsABarInEachFormat) {
    for (const std::string extension : {"json", "csv", "svg", "npy"}) {
        EXPECT_THAT(filter("steger bar.png --sigma 1.5 -o out." + extension),
                    HasSubstr(extension == "npy" ? "64 x 64" : "1 line, 0 junctions"));
    }
    const QJsonValue json = jsonIn("out.json");
    EXPECT_EQ(json["width"], 64);
    const QJsonValue line = json["lines"][0];
    EXPECT_EQ(line["closed"], false);
    EXPECT_NEAR(line["length"].toDouble(), 63, 1e-3);
    EXPECT_EQ(line["points"].toArray().size(), 64);
    EXPECT_NEAR(line["points"][9]["x"].toDouble(), 32, 1e-4);
    EXPECT_NEAR(std::abs(line["points"][9]["normal"][0].toDouble()), 1, 1e-5);
    EXPECT_NEAR(line["points"][9]["strength"].toDouble(), 0.147374, 1e-5);
    EXPECT_NEAR(line["points"][9]["width"].toDouble(), 5.0569, 1e-3);
    const std::string csv = folder.read("out.csv");
    EXPECT_THAT(
        csv, testing::StartsWith("line,point,x,y,normal_x,normal_y,strength,left,right,width,closed\n0,0,"));
    EXPECT_EQ(std::ranges::count(csv, '\n'), 65);
    EXPECT_THAT(folder.read("out.svg"),
                testing::AllOf(HasSubstr("viewBox=\"0 0 64 64\""), HasSubstr(" 32.500,9.500 ")));
    EXPECT_NEAR(array("out.npy").values<double>()(32, 9), 0.147374, 1e-5);
    filter("steger bar.png --dark -o dark.npy");
    EXPECT_EQ(array("dark.npy").values<double>()(32, 9), 0);
}

TEST_F(FilterCommand, HmaxPrototypesScoreOneOnTheirSourceOnly) {
    EXPECT_THAT(filter("hmax photo.png -o own.npy --save-prototypes p.txt --save-gabors g.txt"),
                HasSubstr("1 throughout"));
    EXPECT_THAT(array("own.npy").shape, ElementsAre(250));
    EXPECT_THAT(numbers("own.npy"), near(std::vector(250, 1.0)));
    EXPECT_NEAR(io::parseFile(folder / "g.txt", io::decodeFilterBank).filter(0)[60], 0.178386, 1e-5);

    filter("hmax bar.png --prototypes p.txt --gabors g.txt -o read.npy");
    EXPECT_THAT(numbers("read.npy"), testing::Each(testing::Lt(0.999)));
    filter("hmax bar.png --imprint-from photo.png -o c2.json");
    filter("hmax bar.png --imprint-from photo.png -o c2.csv");
    const double first = numbers("read.npy")[0];
    EXPECT_NEAR(QJsonValue(jsonIn("c2.json"))["c2"][0].toDouble(), first, 1e-5);
    ASSERT_THAT(folder.read("c2.csv"), testing::StartsWith("prototype,c2\n0,"));
    EXPECT_NEAR(QByteArray::fromStdString(folder.read("c2.csv")).split('\n')[1].mid(2).toDouble(), first,
                1e-5);

    filter("hmax bar.png --imprint-from photo.png bar.png -o mixed.npy");
    EXPECT_THAT(numbers("mixed.npy"), testing::AllOf(testing::Contains(testing::Gt(0.9999)),
                                                     testing::Contains(testing::Lt(0.999))));
}

TEST_F(FilterCommand, HmaxGivesAnyLayer) {
    filter("hmax bar.png --layer s1 --scale 1 -o s1.npy");
    EXPECT_THAT(array("s1.npy").shape, ElementsAre(4, 48, 48));
    filter("hmax photo.png --layer likeness --scribbles strokes.png --imprint-label 200 -o like.npy");
    EXPECT_THAT(array("like.npy").shape, ElementsAre(15, 32));
    EXPECT_NEAR(std::ranges::max(numbers("like.npy")), 1, 1e-5);
}

TEST_F(FilterCommand, CappedLevelsAndIdleFlagsArePointedOut) {
    put("stack.npy", io::encodeNpy(noise({16, 16}, 6), 3));
    EXPECT_THAT(filter("wavelet stack.npy -o bands.npy"), HasSubstr("needs --size 16x16x6"));
    EXPECT_THAT(filter("wavelet bands.npy --inverse -o back.npy"), HasSubstr("16 x 16 x 6, levels 3, 3, 2"));
    filter("wavelet bands.npy --inverse --size 16x16x6 -o back.npy");
    EXPECT_THAT(numbers("back.npy"), near(numbers("stack.npy"), 1e-12));
    EXPECT_THAT(daub("segment photo.png --scribbles strokes.png -o out.png --steger-sigma 3").errors,
                HasSubstr("see --steger-feature"));
}

TEST_F(FilterCommand, BadInputsGetOneLineAndNoOutput) {
    put("odd.npy", io::encodeNpy(noise({120, 70}, 1), 2));
    expectRefusal("filter wavelet photo.png --inverse -o y.npy", "a picture cannot hold coefficients");
    expectRefusal("filter hmax photo.png --layer s1 --channel 9 -o x.png", "channels 0 to 3");
    io::writeLabelMap(folder / "tiny.png", LabelMap({12, 12}));
    folder.write("oblong.txt", "1 4 4 5");
    folder.write("shallow.txt", "1 1 1 1 0.5");
    put("nan.tif", io::encodeTiff(Raster<float>({2, 2}, 2, NAN)));
    expectRefusal("filter hmax tiny.png -o x.npy", "too small");
    expectRefusal("filter hmax bar.png --imprint-from photo.png tiny.png -o x.npy", "imprint from tiny.png");
    expectRefusal("filter hmax bar.png --prototypes oblong.txt -o x.npy",
                  "oblong.txt: malformed filter file");
    expectRefusal("filter hmax bar.png --prototypes shallow.txt -o x.npy", "channel");
    expectRefusal("filter hmax photo.png --scribbles strokes.png --imprint-label 9 -o x.npy",
                  "9 is not painted");
    expectRefusal("filter wavelet nan.tif -o x.npy", "(0, 0, 0) is not a number");
    expectRefusal("filter wavelet odd.npy --inverse -o x.npy", "the coefficients are 120 x 70");
    expectRefusal("filter steger gone.png -o x.json", "gone.png: No such file");
}

TEST_F(FilterCommand, BadOptionsGetOneLineAndNoOutput) {
    expectRefusal("filter", "lowpass, wavelet, steger or hmax");
    expectRefusal("filter lowpass gone.png -o x.svg", "must end in .npy, .tif or .png");
    expectRefusal("filter lowpass bar.png --taps 4 -o x.npy", "--taps");
    expectRefusal("filter lowpass bar.png --feature -o x.npy", "--feature");
    expectRefusal("filter lowpass bar.png --backend cuda -o x.npy", "cannot use --backend cuda");
    expectRefusal("filter steger bar.png --sigma 0 -o x.csv", "sigma is 0, but must be");
    expectRefusal("filter wavelet bar.png --levels 1,2,99 -o x.npy", "each from 0 to 16");
    expectRefusal("filter wavelet bar.png --inverse --size 0x4 -o x.npy", "--size takes");
    expectRefusal("filter wavelet bar.png --size 4x4 -o x.npy", "--size requires --inverse");
    expectRefusal("filter wavelet bar.png --inverse --result mean -o x.npy", "do not go with");
    expectRefusal("filter hmax bar.png --imprint-label 1 -o x.npy", "requires --scribbles");
    expectRefusal("filter lowpass bar.png -o ./bar.png", "would overwrite the input");
    expectRefusal("filter hmax bar.png --imprint-from photo.png -o photo.png", "would overwrite the input");
    expectRefusal("filter hmax bar.png --save-gabors x.npy -o x.npy", "cannot both be");
    expectRefusal("filter hmax bar.png --save-gabors gone/g.txt -o x.npy", "cannot write gone/g.txt");
}

TEST_F(FilterCommand, SegmentPaintsStegerLinesAsStrokes) {
    LabelMap ground({64, 64});
    std::fill_n(&ground(2, 30), 20, 1);
    std::fill_n(&ground(42, 30), 20, 1);
    io::writeLabelMap(folder / "ground.png", ground);
    const Outcome outcome =
        daub("segment bar.png --scribbles ground.png -o out.png --steger-strokes 5 --report r.json");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const LabelMap labels = io::readLabelMap(folder / "out.png");
    EXPECT_EQ(labels(32, 10), 5);
    EXPECT_EQ(labels(10, 10), 1);
    const QJsonValue report = jsonIn("r.json");
    EXPECT_EQ(report["parameters"]["steger-strokes"], 5);
    EXPECT_EQ(report["lines"], 1);
    EXPECT_EQ(report["labels"][1]["id"], 5);
}

TEST_F(FilterCommand, SegmentAndBatchUsePrototypesAsAFeature) {
    save(discScene(), "images/a.png", "painted/a.png");
    filter("hmax photo.png --scribbles strokes.png --imprint-label 200 --save-prototypes p.txt -o c2.npy");
    const std::string usual = "segment photo.png --scribbles strokes.png -o out.png ";
    ASSERT_EQ(daub(usual + "--report plain.json").status, 0);
    ASSERT_EQ(daub(usual + "--hmax-prototypes p.txt --report file.json").status, 0);
    ASSERT_EQ(
        daub("batch images --scribbles painted -o out --hmax-imprint-label 200 --report batch.json").status,
        0);
    const QJsonValue fromFile = jsonIn("file.json");
    const QJsonValue batch = jsonIn("batch.json");
    EXPECT_EQ(fromFile["parameters"]["hmax-prototypes"], "p.txt");
    EXPECT_EQ(fromFile["parameters"]["hmax-feature"], true);
    EXPECT_EQ(batch["parameters"]["hmax-imprint-label"], 200);
    EXPECT_EQ(batch["cases"][0]["prototypes"], io::parseFile(folder / "p.txt", io::decodeFilterBank).count());
    EXPECT_NE(fromFile["energy"], jsonIn("plain.json").value("energy"));
    EXPECT_EQ(folder.read("out/a.png"), folder.read("out.png"));
    expectRefusal(usual + "--hmax-prototypes p.txt --report p.txt", "would overwrite the input");
    expectRefusal(usual + "--hmax-imprint-label 9", "label 9 is not painted");
    expectRefusal(usual + "--steger-strokes 0", "a label id from 1 to 255");
}

} // namespace
} // namespace daub::test
