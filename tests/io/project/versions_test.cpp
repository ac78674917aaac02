// Files that each format version wrote. Every later Daub must read them, so they are never made anew.
#include "engine/filters/hmax/hmax.h"
#include "engine/filters/low_pass/low_pass.h"
#include "engine/filters/steger/lines.h"
#include "engine/filters/wavelet/wavelet.h"
#include "engine/io/files/text.h"
#include "engine/io/project/journal.h"
#include "engine/io/project/project_file.h"
#include "tests/io/project/support.h"

namespace daub::test {
namespace {

const std::filesystem::path fixtureFolder = DAUB_FIXTURES_DIR;

constexpr Size fixtureSize{4, 2};

/// Spelt out in full, so that a change of a default or of a key does not go unnoticed.
Parameters fixtureParameters() {
    FilterSettings filters{
        LowPassSettings{LowPassTaps::Nine, Axes::Y, true, 2, true, true},
        WaveletSettings{WaveletFamily::Cdf97, 4, WaveletResult::Denoised, 2.5, Shrinkage::Hard, 5, true},
        StegerSettings{2.25, true, 0.02, 0.04, 6, true, StegerMap::Rxy, true},
        HmaxSettings{HmaxLayer::Likeness, 1, 2, 10, 6, 2, 30, PrototypeSide::Eight, 0.5, 42, true,
                     std::make_shared<const FilterBank>(FilterBank{1, 2, {0.1F, -0.0F, 1e-20F, 3}}),
                     std::make_shared<const FilterBank>(FilterBank{2, 1, {1.0F / 3, 2, 3, 4, 5, 6}})}};
    filters.prefilter = Prefilter::Wavelet;
    return {{false, false, 4, ColourSpace::Rgb, TextureDescriptor::Window, 3, 7, 0, 0, filters},
            false,
            {0.03, 0.5, 0, true, true, SpatialKernel::Stroke, DistanceTo::AnyLabel, 64, true},
            {{2, {0.1, {}}}, {6, {0.2, 0.3}}},
            false,
            Encoders::None,
            {20, 1.25},
            {1.5, Relaxation::Chambolle, 2, 0.02, 0.002, 900}};
}

io::Project fixtureProject() {
    return {
        {{2, "grain \"α\"", {0x56, 0xb4, 0xe9, 255}}, {6, "孔", {1, 2, 3, 128}}, {255, "", {0, 0, 0, 255}}},
        6,
        fixtureParameters(),
        {{.path = "/no/such/images/图.tif",
          .hash = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
          .page = 3,
          .strokes = dotsOf({2, 2, 0, 0, 0, 6, 0, 255}, fixtureSize),
          .keepsModel = true},
         {.path = "pasted.pgm",
          .embedded = std::make_shared<const io::Bytes>(io::bytesOf("P2 2 1 255 0 255\n")),
          .done = true},
         {.path = "/no/caf\xE9.png"}},
        1};
}

TEST(Version1, TheProjectIsRead) {
    const io::Bytes file = io::readBytes(fixtureFolder / "version-1.daub");
    EXPECT_EQ(spelledOut(io::decodeProject(file, "/no/such")), spelledOut(fixtureProject()));
    const io::Project moved = io::decodeProject(file, "/not/here");
    EXPECT_EQ(moved.images[0].path, "/not/here/images/图.tif");
    EXPECT_EQ(moved.images[0].secondGuess, "/no/such/images/图.tif");
    EXPECT_EQ(moved.images[2].path, "/not/caf\xE9.png");
}

TEST(Version1, TheJournalIsReplayed) {
    io::Project expected = fixtureProject();
    expected.images[0].strokes = dotsOf({6, 6, 6, 0, 0, 6, 0, 0}, fixtureSize);
    expected.images[0].done = true;
    expected.labels[0].name = "grain";
    expected.background = 2;
    expected.current = 0;
    expected.parameters.energy.lambda = 55;
    expected.parameters.perLabel = {{2, {0.1, {}}}};
    expected.parameters.features.filters.of<HmaxSettings>().gabors = nullptr;
    expected.parameters.features.filters.of<HmaxSettings>().prototypes =
        std::make_shared<const FilterBank>(FilterBank{1, 1, {0.7F}});
    const io::Recovery recovery = io::parseFile(fixtureFolder / "version-1.journal", io::decodeJournal);
    EXPECT_EQ(spelledOut(recovery.project), spelledOut(expected));
    EXPECT_EQ(recovery.savedAs, "/no/such/version-1.daub");
    EXPECT_TRUE(recovery.unsaved);
}

io::Project secondFixtureProject() {
    io::Project project = fixtureProject();
    project.parameters.context = true;
    project.parameters.features.flatten = 2;
    project.parameters.features.evenLight = 0.25;
    return project;
}

TEST(Version2, TheProjectIsRead) {
    const io::Project expected = secondFixtureProject();
    const io::Bytes file = io::readBytes(fixtureFolder / "version-2.daub");
    EXPECT_EQ(spelledOut(io::decodeProject(file, "/no/such")), spelledOut(expected));
}

TEST(Version3, TheProjectIsRead) {
    io::Project expected = secondFixtureProject();
    expected.images[0].done = true;
    expected.images[0].frozen = dotsOf({2, 2, 2, 6, 6, 6, 255, 255}, fixtureSize);
    expected.images[1].withoutResult = true;
    const io::Bytes file = io::readBytes(fixtureFolder / "version-3.daub");
    EXPECT_EQ(spelledOut(io::decodeProject(file, "/no/such")), spelledOut(expected));
}

TEST(Version3, AVolumeIsRead) {
    const io::ProjectImage image =
        io::decodeProject(io::readBytes(fixtureFolder / "version-3-volume.daub"), "/no/such").images.at(0);
    EXPECT_EQ(image.axes, "CZYX");
    EXPECT_EQ(image.spacing, (Spacing{{0.25, 0.5, 3}, "nm"}));
    LabelMap strokes({14, 10}, 3);
    std::fill_n(&strokes(2, 1, 0), 3, 2);
    strokes(13, 9, 2) = 6;
    EXPECT_TRUE(image.strokes.decode().toMap() == strokes);
}

TEST(Version3, ObjectsAreReadAndSavedAgain) {
    const io::Project read =
        io::decodeProject(io::readBytes(fixtureFolder / "version-3-objects.daub"), "/no/such");
    const io::Project project = io::decodeProject(io::encodeProject(read, "/no/such"), "/no/such");
    EXPECT_EQ(project.parameters.objects.split, LabelSet().set(6));
    EXPECT_EQ(project.parameters.objects.filter, (ObjectFilter{2, 90, true}));
    const io::ProjectImage& image = project.images.at(0);
    EXPECT_EQ(image.pixelSize, (Calibration{0.25, 0.5, "µm"}));
    EXPECT_EQ(*image.retouch,
              (Retouch{{{ObjectMark::Kind::Outline, 70'000, 6, {{1, 0, 2}}, {9}}}, {{1, 2, 4}}}));
    EXPECT_EQ(*image.roster, (Roster{{{70'000, {1, 1}}}, 70'001}));
    const Object kept = image.frozen.decodeObjects(fixtureSize)->at(0);
    EXPECT_EQ(kept.id, 70'000);
    EXPECT_EQ(kept.runs, (Runs{{0, 3, 4}, {1, 0, 2}}));
    EXPECT_EQ(*image.imported.decodeObjects(fixtureSize)->at(0).tracing,
              (Tracing{Tracing::Format::Coco, {{{0, 0}, {3, 0}, {3, 1.5}}}, true}));
}

} // namespace
} // namespace daub::test
