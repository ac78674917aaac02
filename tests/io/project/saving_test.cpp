// Saves that the disk or a kill cuts short.
#include "engine/io/files/text.h"
#include "engine/io/project/project_file.h"
#include "tests/io/project/support.h"

#include <sched.h>
#include <sys/mount.h>

#include <fstream>
#include <thread>

namespace daub::test {
namespace {

io::Project projectOfSize(std::size_t bytes) {
    return {.images = {{.path = "a.png", .embedded = std::make_shared<const io::Bytes>(bytes, 'x')}}};
}

/// Only this process sees it, so that nothing is left mounted.
bool mountTinyDisk(const std::filesystem::path& folder) {
    const std::string user = "0 " + std::to_string(getuid()) + " 1";
    const std::string group = "0 " + std::to_string(getgid()) + " 1";
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) {
        return false;
    }
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user;
    std::ofstream("/proc/self/gid_map") << group;
    return mount("tmpfs", folder.c_str(), "tmpfs", 0, "size=64k") == 0;
}

/// Sends the error of a save that is too large, and then what the folder holds.
void saveTooMuch(const ScratchFolder& folder, const ChildProcess::Send& send) {
    io::writeProject(folder / "p.daub", projectOfSize(10));
    try {
        io::writeProject(folder / "p.daub", projectOfSize(200'000));
    } catch (const Error& error) {
        send(error.what());
    }
    send(std::to_string(folder.files().size()) + " file, embedding " +
         std::to_string(io::readProject(folder / "p.daub").images[0].embedded->size()));
}

TEST(Saving, BeyondTheFileSizeLimitLeavesTheOldProject) {
    const ScratchFolder folder;
    ChildProcess child([&](const auto& send) {
        limitFileSize(64'000);
        saveTooMuch(folder, send);
    });
    EXPECT_THAT(child.nextLine(), testing::EndsWith("p.daub: File too large"));
    EXPECT_EQ(child.nextLine(), "1 file, embedding 10");
}

TEST(Saving, OnAFullDiskLeavesTheOldProjectAndSaysSo) {
    const ScratchFolder folder;
    ChildProcess child([&](const auto& send) {
        if (mountTinyDisk(folder.path())) {
            send("mounted");
            saveTooMuch(folder, send);
        }
    });
    if (child.nextLine() != "mounted") {
        GTEST_SKIP() << "a tmpfs cannot be mounted here";
    }
    EXPECT_THAT(child.nextLine(), testing::EndsWith("p.daub: the disk is full"));
    EXPECT_EQ(child.nextLine(), "1 file, embedding 10");
}

TEST(Saving, AKillLeavesTheOldProjectOrTheNew) {
    constexpr std::size_t firstSize = 300'000;
    std::mt19937 random(2);
    for (int round = 0; round < 25; ++round) {
        const ScratchFolder folder;
        ChildProcess child([&](const auto& send) {
            for (std::size_t size = firstSize;; ++size) {
                io::writeProject(folder / "p.daub", projectOfSize(size));
                send("saved");
            }
        });
        ASSERT_EQ(child.nextLine(), "saved");
        std::this_thread::sleep_for(std::chrono::microseconds(between(random, 0, 15'000)));
        child.kill();
        std::size_t saved = firstSize;
        while (child.nextLine() == "saved") {
            ++saved;
        }
        EXPECT_THAT(io::readProject(folder / "p.daub").images[0].embedded->size(),
                    testing::AnyOf(saved, saved + 1));
    }
}

} // namespace
} // namespace daub::test
