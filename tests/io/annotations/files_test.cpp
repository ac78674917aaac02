// What holds for every format: names, refusals, resuming and shards.
#include "engine/io/annotations/folder_export.h"
#include "engine/io/files/text.h"
#include "engine/io/images/png.h"
#include "tests/io/annotations/fixture.h"
#include "tests/io/project/support.h"

#include <thread>

namespace daub::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::map<std::string, std::string> contentsOfFolder(const ScratchFolder& folder) {
    std::map<std::string, std::string> contents;
    for (const std::string& name : folder.files()) {
        contents[name] = folder.read(name);
    }
    return contents;
}

const io::Provenance usualProvenance{0, "image", "recipe"};

io::ExportItem numberedItem(int number) {
    io::ExportItem item = itemFor(randomMap(number), "image." + std::to_string(number), number);
    item.provenance = usualProvenance;
    return item;
}

io::FolderJob numberedJob() {
    io::FolderJob job;
    for (int number = 1; number <= 12; ++number) {
        job.images.push_back({"image." + std::to_string(number)});
    }
    return job;
}

std::vector<std::string> formatKeys() {
    std::vector<std::string> keys;
    for (const io::ExportFormat& format : io::exportFormats()) {
        keys.emplace_back(format.key);
    }
    return keys;
}

TEST(ExportFormats, AreFoundByExtension) {
    const std::map<std::string, std::string> keys{
        {"a.PNG", "png"},   {"a.tif", "tiff"},    {"a.tiff", "tiff"},   {"a.npy", "npy"},
        {"a.json", "coco"}, {"a.txt", "yolo"},    {"a.svg", "svg"},     {"a.csv", "csv"},
        {"a.zip", "cvat"},  {"a.jpg", "overlay"}, {"a.jpeg", "overlay"}};
    for (const auto& [name, key] : keys) {
        EXPECT_EQ(io::exportFormatFor(name).key, key);
    }
    EXPECT_EQ(io::exportFormats().front().key, "png");
    EXPECT_THAT([] { io::exportFormatFor("a.gif"); }, refusesWith(".ply or .stl"));
    EXPECT_THAT([] { io::exportFormatFor("a"); }, refusesWith("must end in .png"));
    EXPECT_THAT([] { io::exportFormat("gif"); }, refusesWith("png, palette"));
}

TEST(ExportFile, WritesPngsAlone) {
    const ScratchFolder folder;
    const io::ExportItem item = itemFor(randomMap(1));
    io::exportFile(folder / "grey.png", io::exportFormat("png"), item, {}, {});
    io::exportFile(folder / "palette.png", io::exportFormat("palette"), item, {}, {});
    io::FolderExport many(folder / "many", io::exportFormat("png"), {}, {});
    many.add(item);
    many.finish();
    EXPECT_THAT(folder.files(),
                ElementsAre("grey.png", "many/.daub-parts/png/a.entry", "many/a.png", "palette.png"));
    EXPECT_EQ(io::bytesOf(folder.read("grey.png")), io::encodeLabelPng(item.labels));
}

TEST(ExportFile, MatchesTheKnownRunLengths) {
    const ScratchFolder folder;
    io::exportFile(folder / "a.json", io::exportFormat("coco"), itemFor(drawnMap({"112", "212"})),
                   {.background = 2, .polygons = false}, {});
    EXPECT_THAT(folder.read("a.json"), HasSubstr(R"({"size":[2,3],"counts":"01111"})"));
}

TEST(ExportFile, RefusesWhatItCannotWriteAndChangesNothing) {
    const ScratchFolder folder;
    const auto attempt = [&](const std::string& name, const std::string& key) {
        return [&folder, name, key] {
            io::exportFile(folder / name, io::exportFormat(key), itemFor(randomMap(1)), {}, {});
        };
    };
    EXPECT_THAT(attempt("a.png", "coco"), refusesWith("must end in .json"));
    EXPECT_THAT(attempt("a.png", "voc"), refusesWith("can only fill a folder"));
    EXPECT_THAT(attempt("missing/a.png", "png"), refusesWith("No such file"));
    EXPECT_THAT(folder.files(), IsEmpty());

    folder.write("a.npy", "earlier");
    fs::create_directory(folder / "a.npy.labels.json");
    EXPECT_THAT(attempt("a.npy", "npy"), refusesWith("it is a folder"));
    EXPECT_THAT(folder.files(), ElementsAre("a.npy"));
    EXPECT_EQ(folder.read("a.npy"), "earlier");
}

TEST(ExportFile, OverwritesNeitherItsSourceNorAnInputInItsSidecarsPlace) {
    const ScratchFolder folder;
    folder.write("a.png", "source");
    folder.write("a.npy.labels.json", "input");
    io::InputFiles inputs;
    inputs.add(folder / "a.npy.labels.json");
    io::ExportItem item = itemFor(randomMap(1));
    item.source = folder / "a.png";
    const auto before = contentsOfFolder(folder);
    EXPECT_THAT([&] { io::exportFile(item.source, io::exportFormat("overlay"), item, {}, {}); },
                refusesWith("overwrite"));
    EXPECT_THAT([&] { io::exportFile(folder / "a.npy", io::exportFormat("npy"), item, {}, inputs); },
                refusesWith("overwrite"));
    EXPECT_EQ(contentsOfFolder(folder), before);
}

TEST(ExportFolder, NamesADamagedPartAndDoesNotCountItAsDone) {
    const ScratchFolder folder;
    io::FolderExport output(folder.path(), io::exportFormat("coco"), {}, {});
    io::ExportItem item = itemFor(drawnMap({"12"}));
    item.provenance = usualProvenance;
    output.add(item);
    ASSERT_TRUE(output.resume("a", usualProvenance));
    const std::string name = ".daub-parts/coco/a.entry";
    const std::string whole = folder.read(name);
    for (std::size_t length = 0; length < whole.size(); ++length) {
        folder.write(name, whole.substr(0, length));
        ASSERT_FALSE(output.resume("a", usualProvenance)) << length;
        ASSERT_THAT([&] { output.finish(); }, refusesWith("a.entry"));
    }
}

TEST(ExportFolder, DoesNotCountAnImageWhoseClassesMeantSomethingElse) {
    const ScratchFolder folder;
    const auto with = [&](const io::ExportOptions& options) {
        return io::FolderExport(folder.path(), io::exportFormat("yolo"), options, {}, numberedJob());
    };
    with({.background = 1}).add(numberedItem(1));
    EXPECT_TRUE(with({.background = 1}).resume("image.1", usualProvenance));
    EXPECT_FALSE(with({.background = 2}).resume("image.1", usualProvenance));
    EXPECT_FALSE(with({.labels = {{3, "new"}}, .background = 1}).resume("image.1", usualProvenance));
}

TEST(ExportFolder, GoesOnAfterAnImageThatItRefuses) {
    const ScratchFolder folder;
    io::FolderExport output(folder.path(), io::exportFormat("voc"), {}, {});
    EXPECT_THAT([&] { output.add(itemFor(randomMap(1), "../a")); }, refusesWith("cannot name a file"));
    EXPECT_THAT([&] { output.add(itemFor(randomMap(1), "a\nb")); }, refusesWith("line break"));
    output.add(itemFor(randomMap(1), "b"));
    output.finish();
    EXPECT_EQ(folder.read("ImageSets/Segmentation/train.txt"), "b\n");
}

class EveryExport : public testing::TestWithParam<std::string> {
protected:
    static io::FolderExport exportTo(const ScratchFolder& folder, const io::InputFiles& inputs = {}) {
        return {folder.path(), io::exportFormat(GetParam()), {.withImages = true}, inputs, numberedJob()};
    }
};

TEST_P(EveryExport, GivesTheSameBytesFromShardsAsFromOneRun) {
    constexpr int shards = 4;
    constexpr int images = 8;
    const auto fill = [](const ScratchFolder& folder, int first, int step) {
        io::FolderExport output = exportTo(folder);
        for (int number = first; number >= 1 && number <= images; number += step) {
            output.add(numberedItem(number));
        }
        output.finish();
    };
    const ScratchFolder whole;
    fill(whole, 1, 1);
    const ScratchFolder shared;
    {
        std::vector<std::jthread> running(shards);
        for (int shard = 0; shard < shards; ++shard) {
            running[shard] = std::jthread([&, shard] { fill(shared, images - shard, -shards); });
        }
    }
    EXPECT_TRUE(fs::exists(exportTo(shared).fileFor("image.1")));
    EXPECT_TRUE(contentsOfFolder(shared) == contentsOfFolder(whole));
}

TEST_P(EveryExport, HasAnImageOnlyWithAllItsFiles) {
    const ScratchFolder folder;
    EXPECT_FALSE(exportTo(folder).resume("image.1", usualProvenance));
    exportTo(folder).add(numberedItem(1));
    EXPECT_FALSE(exportTo(folder).resume("image.2", usualProvenance));
    for (const auto& [name, contents] : contentsOfFolder(folder)) {
        if (name.ends_with("/lock")) {
            continue;
        }
        fs::remove(folder / name);
        EXPECT_FALSE(exportTo(folder).resume("image.1", usualProvenance)) << name;
        folder.write(name, contents.substr(1));
        EXPECT_FALSE(exportTo(folder).resume("image.1", usualProvenance)) << name;
        folder.write(name, contents);
    }
    EXPECT_TRUE(exportTo(folder).resume("image.1", usualProvenance));
}

TEST_P(EveryExport, OverwritesNoInputWhereverItLies) {
    const ScratchFolder folder;
    const auto fill = [&](const io::InputFiles& inputs) {
        io::FolderExport output = exportTo(folder, inputs);
        output.add(numberedItem(1));
        output.finish();
    };
    fill({});
    const auto before = contentsOfFolder(folder);
    for (const auto& [name, contents] : before) {
        if (!name.starts_with('.')) {
            io::InputFiles inputs;
            inputs.add(folder / name);
            EXPECT_THAT([&] { fill(inputs); }, refusesWith("overwrite")) << name;
            EXPECT_TRUE(contentsOfFolder(folder) == before) << name;
        }
    }
}

TEST_P(EveryExport, IgnoresTheLocale) {
    struct Continental : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\1"; }
    };
    const auto written = [] {
        const ScratchFolder folder;
        io::FolderExport output = exportTo(folder);
        output.add(numberedItem(12));
        output.finish();
        return contentsOfFolder(folder);
    };
    const std::locale usual = std::locale::global(std::locale(std::locale(), new Continental));
    const auto abroad = written();
    std::locale::global(usual);
    EXPECT_TRUE(abroad == written());
}

INSTANTIATE_TEST_SUITE_P(Formats, EveryExport, testing::ValuesIn(formatKeys()), [](const auto& key) {
    std::string name = key.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

} // namespace
} // namespace daub::test
