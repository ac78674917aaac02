#include "engine/io/files/file.h"

#include "tests/io/project/support.h"

namespace daub::test {
namespace {

const io::Bytes newContents{'n', 'e', 'w'};

TEST(PendingFile, ReplacesTheOldFileOnlyOnCommit) {
    const ScratchFolder folder;
    folder.write("a", "old");
    { const io::PendingFile abandoned(folder / "a", newContents); }
    EXPECT_EQ(folder.read("a"), "old");
    io::PendingFile(folder / "a", newContents).commit();
    EXPECT_EQ(folder.read("a"), "new");
    EXPECT_THAT(folder.files(), testing::ElementsAre("a"));
}

TEST(PendingFile, DeletesOnlyWhatAnOldSaveLeftBehind) {
    const ScratchFolder folder;
    const auto writeAged = [&](const std::string& name, int hours) {
        folder.write(name, "half");
        last_write_time(folder / name, last_write_time(folder / name) - std::chrono::hours(hours));
    };
    writeAged(".daub-1.part", 25);
    writeAged(".daub-2.part", 23);
    for (const char* other : {".daub-mine.part", ".daub-3.part.png", ".daub-.part", "4.part"}) {
        writeAged(other, 1000);
    }
    io::PendingFile(folder / "a", newContents).commit();
    EXPECT_THAT(folder.files(), testing::UnorderedElementsAre("a", ".daub-2.part", ".daub-mine.part",
                                                              ".daub-3.part.png", ".daub-.part", "4.part"));
}

TEST(PendingFile, WritesThroughALink) {
    const ScratchFolder folder;
    folder.write("target", "old");
    create_symlink(folder / "target", folder / "link");
    io::PendingFile(folder / "link", newContents).commit();
    EXPECT_TRUE(is_symlink(folder / "link"));
    EXPECT_EQ(folder.read("target"), "new");
}

TEST(PendingFile, RunningOutOfRoomKeepsTheOldFileAndSaysSo) {
    const ScratchFolder folder;
    folder.write("a", "old");
    ChildProcess child([&](const auto& /*send*/) {
        limitFileSize(100);
        io::PendingFile(folder / "a", io::Bytes(1000)).commit();
    });
    EXPECT_THAT(child.nextLine(), testing::EndsWith("/a: File too large"));
    EXPECT_EQ(folder.read("a"), "old");
    EXPECT_THAT(folder.files(), testing::ElementsAre("a"));
}

} // namespace
} // namespace daub::test
