// Finding a project's images, after all that can happen to folders.
#include "engine/io/files/text.h"
#include "engine/io/images/image_folder.h"
#include "engine/io/images/tiff/tiff_writer.h"
#include "engine/io/project/project_file.h"
#include "engine/io/project/project_images.h"
#include "tests/io/project/support.h"

namespace daub::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class ProjectImages : public testing::Test {
protected:
    /// Writes a picture that the number tells from others, and returns its hash.
    std::string draw(const std::string& name, LabelId number) const {
        const io::Bytes png = *dotsOf({number}).bytes();
        create_directories((folder / name).parent_path());
        folder.write(name, std::string(io::asText(png)));
        return io::contentHash(png);
    }

    void addPainted(const std::string& name, LabelId number) {
        project.images.push_back({.path = folder / name, .hash = draw(name, number), .strokes = dotsOf({1})});
    }

    void move(const std::string& from, const std::string& to) const {
        create_directories((folder / to).parent_path());
        rename(folder / from, folder / to);
    }

    io::Relinking relinkIn(const std::string& name) {
        return io::relink(project, std::vector{folder / name});
    }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const io::ProjectImage& image : project.images) {
            all.push_back(image.path.lexically_relative(folder.path()).string());
        }
        return all;
    }

    ScratchFolder folder;
    io::Project project;
};

TEST_F(ProjectImages, TheHashIsSha256) {
    EXPECT_EQ(io::contentHash(io::bytesOf("abc")),
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_F(ProjectImages, AFolderIsListedAsPeopleCount) {
    for (const char* name :
         {"b10.png", "B2.PNG", "b03.tif", "b.png", "a 1.jpg", "a.jpg", ".a.png", "c.png/d.png"}) {
        draw(name, 1);
    }
    folder.write("notes.txt", "no image");
    for (const std::filesystem::path& path : io::listFolder(folder.path()).images) {
        project.images.push_back({.path = path});
    }
    EXPECT_THAT(names(), ElementsAre("a.jpg", "a 1.jpg", "b.png", "B2.PNG", "b03.tif", "b10.png"));
    EXPECT_THAT([&] { io::listFolder(folder / "gone"); }, refusesWith("gone: No such file"));
}

TEST_F(ProjectImages, AnyNameSurvivesSavingAndMovingTogether) {
    addPainted("旧/图像/细胞 🙂.png", 1);
    addPainted("旧/caf\xE9/\xFF.png", 2);
    create_directory(folder / "旧/项目");
    io::writeProject(folder / "旧/项目/项目.daub", project);
    move("旧", "deeper/新");
    project = io::readProject(folder / "deeper/新/项目/项目.daub");
    EXPECT_THAT(names(), ElementsAre("deeper/新/图像/细胞 🙂.png", "deeper/新/caf\xE9/\xFF.png"));
    for (const io::ProjectImage& image : project.images) {
        EXPECT_EQ(io::loadImage(image).image->size(), (Size{8, 4}));
    }
}

TEST_F(ProjectImages, LinkedFoldersDoNotMisleadRelativePaths) {
    addPainted("old/data/a.png", 1);
    create_directories(folder / "old/work");
    create_directories(folder / "store");
    create_directory_symlink(folder / "old/work", folder / "shortcut");
    create_directory_symlink(folder / "old/data", folder / "pictures");
    create_directory_symlink(folder / "store", folder / "old/work/big");
    addPainted("pictures/b.png", 2);
    addPainted("old/work/big/c.png", 3);
    io::writeProject(folder / "shortcut/p.daub", project);
    project = io::readProject(folder / "shortcut/p.daub");
    EXPECT_THAT(names(), ElementsAre("old/data/a.png", "pictures/b.png", "old/work/big/c.png"));
    move("old", "far/away");
    create_symlink(folder / "far/away/work/p.daub", folder / "link.daub");
    project = io::readProject(folder / "link.daub");
    EXPECT_THAT(names(),
                ElementsAre("far/away/data/a.png", "far/away/data/b.png", "far/away/work/big/c.png"));
}

TEST_F(ProjectImages, AProjectMovedAloneFindsItsImagesAndTakesNoStrangers) {
    addPainted("old/a.png", 1);
    addPainted("old/b.png", 2);
    io::writeProject(folder / "old/p.daub", project);
    move("old/p.daub", "new/p.daub");
    draw("new/b.png", 3);
    project = io::readProject(folder / "new/p.daub");
    EXPECT_THROW(io::loadImage(project.images[1]), Error);
    EXPECT_THAT(relinkIn("new").moved, ElementsAre(1));
    EXPECT_THAT(names(), ElementsAre("old/a.png", "old/b.png"));
}

TEST_F(ProjectImages, AWholeFolderIsRelinkedByContent) {
    addPainted("old/a.png", 1);
    addPainted("old/b.png", 2);
    addPainted("old/c.png", 3);
    addPainted("old/d.png", 4);
    project.images.push_back({.path = folder / "old/e.png"});
    project.images.push_back({.path = folder / "old/f.png", .hash = draw("old/f.png", 6)});
    move("old/a.png", "new/x/a.png");
    move("old/b.png", "new/x/y/renamed.PNG");
    move("old/d.png", "new/.trash/d.png");
    remove_all(folder / "old");
    draw("new/c.png", 9);
    draw("new/x/e.png", 5);
    draw("new/f.png", 7);
    create_directory_symlink(folder / "new", folder / "new/x/loop");
    create_symlink("self.png", folder / "new/self.png");
    create_directory(folder / "new/locked");
    permissions(folder / "new/locked", std::filesystem::perms::none);

    const io::Relinking result = relinkIn("new");
    permissions(folder / "new/locked", std::filesystem::perms::owner_all);
    EXPECT_THAT(result.moved, ElementsAre(0, 1, 4, 5));
    EXPECT_THAT(result.missing, ElementsAre(2, 3));
    EXPECT_THAT(names(), ElementsAre("new/x/a.png", "new/x/y/renamed.PNG", "old/c.png", "old/d.png",
                                     "new/x/e.png", "new/f.png"));
    EXPECT_THAT(project.images[5].hash, IsEmpty());
}

TEST_F(ProjectImages, FilesThatSwappedNamesAreSwappedBack) {
    for (const LabelId number : {1, 2, 3, 4}) {
        addPainted(std::to_string(number) + ".png", number);
    }
    project.images[3] = {.path = folder / "4.png"};
    draw("1.png", 2);
    draw("2.png", 1);
    draw("3.png", 4);
    draw("4.png", 3);
    EXPECT_THAT(relinkIn("").missing, IsEmpty());
    EXPECT_THAT(names(), ElementsAre("2.png", "1.png", "4.png", "3.png"));
    EXPECT_THAT(relinkIn("").moved, IsEmpty());
}

TEST_F(ProjectImages, CopiesStayApartAndPagesStayTogether) {
    addPainted("old/a.png", 1);
    addPainted("old/b.png", 1);
    project.images.push_back(project.images[0]);
    project.images[2].page = 1;
    move("old/a.png", "new/x.png");
    move("old/b.png", "new/y.png");
    relinkIn("new");
    EXPECT_THAT(names(), ElementsAre("new/x.png", "new/y.png", "new/x.png"));
}

TEST_F(ProjectImages, ASearchReadsNamesakesFirstAndCanBeCancelled) {
    addPainted("old/z.png", 200);
    move("old/z.png", "new/sub/z.png");
    for (LabelId number = 1; number < 50; ++number) {
        draw("new/" + std::to_string(number) + ".png", number);
    }
    const std::vector folders{folder / "new"};
    EXPECT_THAT([&] { io::relink(project, folders, [](double) { throw Error("cancelled"); }); },
                refusesWith("cancelled"));
    EXPECT_THAT(names(), ElementsAre("old/z.png"));
    std::vector<double> steps; // One for each folder entered and each hash needed.
    io::relink(project, folders, [&](double share) { steps.push_back(share); });
    EXPECT_THAT(names(), ElementsAre("new/sub/z.png"));
    EXPECT_LT(steps.size(), 10U);
    EXPECT_TRUE(std::ranges::is_sorted(steps));
}

TEST_F(ProjectImages, OnlyAPaintedImageMustBeUnchanged) {
    addPainted("a.png", 1);
    const std::string hash = draw("a.png", 2);
    EXPECT_THROW(io::loadImage(project.images[0]), Error);
    project.images[0].strokes = {};
    EXPECT_EQ(io::loadImage(project.images[0]).hash, hash);
    EXPECT_THAT([&] { io::loadImage({.path = folder / "b.png"}); }, refusesWith("b.png: No such file"));
}

TEST_F(ProjectImages, AnEmbeddedStackGivesItsPage) {
    Raster<float> pages({2, 1}, 3);
    pages(1, 0, 2) = 0.75F;
    const auto file = std::make_shared<const io::Bytes>(io::encodeTiff(pages, {}));
    const io::LoadedImage loaded = io::loadImage({.path = "stack.tif", .embedded = file, .page = 2});
    EXPECT_EQ(loaded.pageCount, 3);
    EXPECT_EQ(loaded.image->samples()(1, 0), 0.75F);
}

TEST_F(ProjectImages, EachHasItsOwnStemForExports) {
    project.images = {
        {.path = "/p/a.png"}, {.path = "/p/a.tif"}, {.path = "/p/a_png.png"},        {.path = "/p/b.png"},
        {.path = "/q/b.png"}, {.path = "/p/c.tif"}, {.path = "/p/c.tif", .page = 1}, {.path = "d.png"},
        {.path = "d.png"},    {.path = "...png"}};
    EXPECT_THAT(io::exportStems(project.images), ElementsAre("a_png_2", "a_tif", "a_png", "b_p", "b_q",
                                                             "c_page0", "c_page1", "d", "d_2", "_.."));
}

} // namespace
} // namespace daub::test
