#include "engine/io/project/project_file.h"

#include "engine/io/files/text.h"
#include "engine/io/files/zip_archive.h"
#include "engine/io/images/npy.h"
#include "engine/io/images/png.h"
#include "tests/io/project/support.h"

#include <zlib.h>

namespace daub::test {
namespace {

using testing::ElementsAre;

/// A project file of that JSON, with a file called "x".
io::Project projectOfJson(const std::string& json, const io::Bytes& attached = {}) {
    const io::Bytes text = io::bytesOf(json);
    return io::decodeProject(
        io::encodeZip(std::vector<io::ZipEntry>{{"project.json", text}, {"x", attached}}), "/p");
}

io::Project projectWith(const std::string& members, const io::Bytes& attached = {}) {
    return projectOfJson(R"({"format": "daub-project", "version": 2, )" + members + "}", attached);
}

io::Project projectOfImage(io::ProjectImage image) {
    return {.images = {std::move(image)}};
}

TEST(ProjectFile, RandomProjectsComeBackExactlyAndGiveTheSameBytes) {
    std::mt19937 random(1);
    for (int round = 0; round < 60; ++round) {
        const io::Project project = randomProject(random, round % 2 == 0 ? "/no/such" : "/no/other");
        const io::Bytes file = io::encodeProject(project, "/no/such");
        const io::Project read = io::decodeProject(file, "/no/such");
        ASSERT_EQ(spelledOut(read), spelledOut(project));
        ASSERT_EQ(io::encodeProject(read, "/no/such"), file);
    }
}

TEST(ProjectFile, LabelIdsKeepTheirGaps) {
    const io::Project project = projectOfImage({.path = "/p/a.png", .strokes = dotsOf({6, 2, 4, 3})});
    const io::Project read = io::decodeProject(io::encodeProject(project, "/p"), "/p");
    std::vector<LabelId> ids;
    std::ranges::transform(read.labels, std::back_inserter(ids), &LabelInfo::id);
    EXPECT_THAT(ids, ElementsAre(2, 3, 4, 6));
    const LabelMap map = read.images[0].strokes.decode({8, 4}).toMap();
    EXPECT_THAT(std::vector(map.values().begin(), map.values().begin() + 5), ElementsAre(6, 2, 4, 3, 0));
    EXPECT_THAT(
        [&] {
            read.images[0].strokes.decode({4, 8});
        },
        refusesWith("the strokes are 8 x 4 but the image is 4 x 8"));
}

TEST(ProjectFile, MissingKeysTakeTheirDefaults) {
    io::Project expected = projectOfImage({.path = "/p/a.png"});
    expected.labels = withLabels({}, std::vector<LabelId>{3});
    expected.parameters.energy.eta = 2;
    EXPECT_EQ(spelledOut(projectWith(
                  R"("labels": [{"id": 3}], "parameters": {"eta": 2}, "images": [{"path": "a.png"}])")),
              spelledOut(expected));
    EXPECT_EQ(spelledOut(projectOfJson("\xEF\xBB\xBF{\"format\": \"daub-project\",\r\n\"version\": 2}")),
              spelledOut({}));
}

TEST(ProjectFile, Version1HasNoContext) {
    EXPECT_FALSE(projectOfJson(R"({"format": "daub-project", "version": 1})").parameters.context);
}

TEST(ProjectFile, ANewerVersionIsRefusedBeforeAnythingElse) {
    EXPECT_THAT(
        [] { projectOfJson(R"({"labels": 7, "layers": [], "format": "daub-project", "version": 4})"); },
        refusesWith("format version 4, which needs a newer Daub"));
}

TEST(ProjectFile, LabelsThatSharedANameAreToldApart) {
    const io::Project project = projectOfJson(
        R"({"format": "daub-project", "version": 2, "labels": [{"id": 1, "name": "a"}, {"id": 7, "name": "a"}]})");
    EXPECT_EQ(project.labels[0].name + ", " + project.labels[1].name, "a, a (7)");
}

TEST(ProjectFile, RefusalsNameTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"\n\n,", "project.json: malformed JSON in line 3"},
        {R"("current": 1e999)", "a number is too large"},
        {R"("lables": [])", R"(it has the unknown key "lables")"},
        {R"("labels": {})", "labels is an object, but must be a list"},
        {R"("labels": [{"id": 256}])", "labels[0].id is 256, but must be a whole number from 1 to 255"},
        {R"("labels": [{"id": 2}, {"id": 2}])", "labels[1].id is 2, but must be different"},
        {R"("labels": [{"id": 2, "colour": "red"}])", R"(labels[0].colour is "red", but must be a colour)"},
        {R"("background": 4)", "background is 4, but must be 0 or the id of a label"},
        {R"("parameters": {"lamda": 1})", R"(parameters has the unknown key "lamda")"},
        {R"("parameters": {"samples": 1e30})", "samples is 1e+30, but must be a whole number from 8 to 4096"},
        {R"("parameters": {"exact": 1})", "parameters.exact is 1, but must be true or false"},
        {R"("parameters": {"colour-space": "hsv"})", R"(must be one of "lab", "rgb")"},
        {R"("parameters": {"label-sigma": {"0": 1}})", R"(label-sigma has the unknown key "0")"},
        {R"("parameters": {"label-beta": {"3": 0}})", "beta of label 3 is 0"},
        {R"("images": [{}])", "images[0] has no path"},
        {R"("images": [{"path": "a\u0000b"}])", "but must be a path"},
        {R"("images": [{"path": "a", "absolute-path": "a"}])", "but must be an absolute path"},
        {R"("images": [{"path": "../a", "embedded": "x"}])", "but must be only a name"},
        {R"("images": [{"path": "a", "sha256": "abcd"}])", "but must be 64 hexadecimal digits"},
        {R"("images": [{"path": "a", "page": -1}])", "images[0].page is -1"},
        {R"("images": [{"path": "a"}], "current": 1)",
         "current is 1, but must be a whole number from 0 to 0"},
        {R"("images": [{"path": "a", "strokes": "y"}])", R"("y" is missing from the zip file)"},
        {R"("images": [{"path": "a", "strokes": "x"}])", "painted with 9, which is not the id of a label"},
        {R"("gabors": "x")", R"("x": it is not a NumPy array)"},
        {R"("labels": )" + std::string(100'000, '[') + std::string(100'000, ']'), "labels[0] is a list"},
    };
    for (const auto& entry : cases) {
        EXPECT_THAT([&] { projectWith(entry.first, *dotsOf({9}).bytes()); }, refusesWith(entry.second));
    }
    EXPECT_THAT(
        [] {
            projectWith(R"("gabors": "x")", io::encodeNpy(Raster<float>({2, 3}), 3));
        },
        refusesWith("float32 in the shape"));
    EXPECT_THAT([] { projectOfJson(R"({"version": 1})"); }, refusesWith("not a Daub project"));
    EXPECT_THAT([] { projectOfJson(R"({"format": "daub-project"})"); }, refusesWith("it has no version"));
    EXPECT_THAT([] { io::decodeProject(*dotsOf({1}).bytes(), "/"); }, refusesWith("not a Daub project"));
}

TEST(ProjectFile, DamageIsRefusedOrHarmless) {
    const io::Project project =
        io::madeConsistent(projectOfImage({.path = "/p/a.png", .strokes = dotsOf({1, 2})}));
    const io::Bytes file = io::encodeProject(project, "/p");
    const std::string expected = spelledOut(project);
    for (std::size_t place = 0; place < file.size(); ++place) {
        EXPECT_THROW(io::decodeProject(io::ByteView(file).first(place), "/p"), Error) << place;
        io::Bytes damaged = file;
        damaged[place] ^= 1 << place % 8;
        try {
            ASSERT_EQ(spelledOut(io::decodeProject(damaged, "/p")), expected) << place;
        } catch (const Error&) {
            // Only a change in the zip's dates and the like goes unnoticed.
        }
    }
}

TEST(ProjectFile, ASmallFileCannotAskForMuchMemory) {
    const io::Bytes contents(100);
    io::Bytes zip = io::encodeZip(std::vector<io::ZipEntry>{{"project.json", contents}});
    zip[io::asText(zip).find("PK\1\2") + 27] = 0x7F; // The top byte of the unpacked size.
    EXPECT_THAT([&] { io::decodeProject(zip, "/"); }, refusesWith("too many for so small a file"));

    io::Bytes png = *dotsOf({1}).bytes();
    png[18] = png[22] = 0x30; // About 12000 x 12000.
    const auto checksum = static_cast<std::uint32_t>(crc32(0, &png[12], 17));
    for (int byte = 0; byte < 4; ++byte) {
        png[32 - byte] = static_cast<std::uint8_t>(checksum >> 8 * byte);
    }
    EXPECT_THAT([&] { io::EncodedLabels{png}; }, refusesWith("too short for its size"));
}

TEST(ProjectFile, NeitherAnImageNorAGoodFileIsReplacedByMistake) {
    const ScratchFolder folder;
    folder.write("a.png", "picture");
    folder.write("p.daub", "old");
    create_symlink(folder / "a.png", folder / "link.daub");
    io::Project project = projectOfImage({.path = folder / "a.png"});
    EXPECT_THAT([&] { io::writeProject(folder / "link.daub", project); },
                refusesWith("would overwrite the input"));
    project.images[0].hash = "not one";
    EXPECT_THAT([&] { io::writeProject(folder / "p.daub", project); }, refusesWith("sha256"));
    EXPECT_EQ(folder.read("a.png"), "picture");
    EXPECT_EQ(folder.read("p.daub"), "old");
}

} // namespace
} // namespace daub::test
