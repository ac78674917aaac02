#include "engine/filters/hmax/hmax.h"
#include "engine/io/project/journal.h"

#include "engine/io/files/text.h"
#include "engine/io/project/journal_records.h"
#include "tests/io/project/support.h"

#include <atomic>
#include <thread>

namespace daub::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class JournalTest : public testing::Test {
protected:
    static constexpr Size imageSize{300, 200};

    std::filesystem::path file() const { return folder / folder.files().at(0); }
    io::Recovery recovered() const { return io::parseFile(file(), io::decodeJournal); }
    LabelMap recoveredStrokes() const {
        return recovered().project.images[0].strokes.decode(imageSize).toMap();
    }

    void paint(io::Journal& journal, std::mt19937& random) {
        const LabelStore before = scribbles;
        paintAtRandom(random, scribbles);
        journal.recordStrokes(0, before, scribbles);
    }

    ScratchFolder folder;
    io::Project project{.images = {{.path = "/p/a.png"}, {.path = "/p/b.png"}}};
    LabelStore scribbles{imageSize};
};

TEST_F(JournalTest, AKillLosesNoFinishedStroke) {
    std::mt19937 moments(3);
    for (unsigned seed = 0; seed < 25; ++seed) {
        std::mt19937 random(seed);
        scribbles = LabelStore(imageSize);
        remove_all(folder.path());
        ChildProcess child([&](const auto& send) {
            io::Journal journal(folder.path(), project, {});
            for (int count = 1;; ++count) {
                paint(journal, random);
                send("painted");
                if (count % 10 == 0) {
                    project.images[0].strokes = io::EncodedLabels(scribbles);
                    journal.restart(project, {}, true);
                }
            }
        });
        ASSERT_EQ(child.nextLine(), "painted");
        EXPECT_THAT(io::abandonedJournals(folder.path()), IsEmpty());
        std::this_thread::sleep_for(std::chrono::microseconds(between(moments, 0, 20'000)));
        child.kill();
        do {
            paintAtRandom(random, scribbles);
        } while (child.nextLine() == "painted");
        const LabelMap acknowledged = scribbles.toMap();
        paintAtRandom(random, scribbles);

        const auto abandoned = io::abandonedJournals(folder.path());
        ASSERT_EQ(abandoned.size(), 1U);
        const io::Recovery recovery = io::parseFile(abandoned[0], io::decodeJournal);
        const LabelMap strokes = recovery.project.images[0].strokes.decode(imageSize).toMap();
        EXPECT_TRUE(strokes == acknowledged || strokes == scribbles.toMap()) << seed;
    }
}

TEST_F(JournalTest, RandomWorkComesBackExactly) {
    std::mt19937 random(4);
    io::Journal journal(folder.path(), project, {});
    for (int round = 0; round < 12; ++round) {
        project = randomProject(random, "/no/such");
        journal.restart(project, "/no/\xE9.daub");
        std::vector<LabelStore> canvases(project.images.size());
        for (int step = 0; step < 10; ++step) {
            const std::size_t index = random() % canvases.size();
            const LabelStore before = canvases[index];
            if (before.size().area() == 0 || step == 5) {
                canvases[index] =
                    LabelStore(Size{between(random, 1, 300), between(random, 1, 300)}, 1 + round % 3);
            }
            paintAtRandom(random, canvases[index]);
            journal.recordStrokes(index, before, canvases[index]);

            io::Project next = randomProject(random, "/no/other");
            io::ProjectImage changed = next.images[0];
            changed.embedded = project.images[index].embedded;
            changed.path = changed.embedded ? changed.path.filename() : "/no" / changed.path;
            changed.strokes = io::EncodedLabels(canvases[index]);
            next.images = project.images;
            next.images[index] = changed;
            next.current = index;
            journal.recordSettings(project = next);
            ASSERT_EQ(spelledOut(recovered().project), spelledOut(project));
        }
        EXPECT_EQ(recovered().savedAs, "/no/\xE9.daub");
    }
}

TEST_F(JournalTest, EveryTruncationOrDamageGivesWhatCameBefore) {
    std::mt19937 random(5);
    scribbles = LabelStore(Size{12, 9});
    project.labels = withLabels({}, std::vector<LabelId>{51, 102, 153, 204, 255});
    io::Journal journal(folder.path(), project, {});
    std::map<std::size_t, std::string> stateByLength{{file_size(file()), spelledOut(project)}};
    for (int step = 0; step < 4; ++step) {
        paint(journal, random);
        project.images[0].strokes = io::EncodedLabels(scribbles);
        stateByLength[file_size(file())] = spelledOut(project);
        project.parameters.energy.lambda += 1;
        journal.recordSettings(project);
        stateByLength[file_size(file())] = spelledOut(project);
    }
    const io::Bytes whole = io::readBytes(file());
    for (std::size_t length = 0; length < whole.size(); ++length) {
        const io::ByteView start = io::ByteView(whole).first(length);
        io::Bytes damaged = whole;
        damaged[length] ^= 0x10;
        if (length < stateByLength.begin()->first) {
            EXPECT_THROW(io::decodeJournal(start), Error) << length;
            EXPECT_THROW(io::decodeJournal(damaged), Error) << length;
            continue;
        }
        const std::string& expected = std::prev(stateByLength.upper_bound(length))->second;
        ASSERT_EQ(spelledOut(io::decodeJournal(start).project), expected) << length;
        ASSERT_EQ(spelledOut(io::decodeJournal(damaged).project), expected) << length;
    }
}

TEST_F(JournalTest, AFailedAppendIsMadeUpForByTheNext) {
    ChildProcess child([&](const auto& send) {
        io::Journal journal(folder.path(), project, {});
        const std::uintmax_t length = file_size(file());
        limitFileSize(length + 20);
        try {
            const LabelStore blank = scribbles;
            scribbles.paint({0, 0}, {299, 199}, 9, 1);
            journal.recordStrokes(0, blank, scribbles);
        } catch (const Error& error) {
            send(error.what());
        }
        send(file_size(file()) == length ? "not torn" : "torn");
        limitFileSize(1'000'000);
        const LabelStore before = scribbles;
        scribbles.paint({5, 190}, {5, 190}, 3, 2);
        journal.recordStrokes(0, before, scribbles);
        send(recoveredStrokes() == scribbles.toMap() ? "whole" : "incomplete");
    });
    EXPECT_THAT(child.nextLine(), testing::EndsWith("File too large"));
    EXPECT_EQ(child.nextLine(), "not torn");
    EXPECT_EQ(child.nextLine(), "whole");
}

TEST_F(JournalTest, OnlyChangedSettingsTakeRoom) {
    const FilterBank bank{4, 4, std::vector<float>(6400, 0.5F)};
    project.images.resize(200, project.images[0]);
    project.parameters.features.filters.of<HmaxSettings>().prototypes =
        std::make_shared<const FilterBank>(bank);
    io::Journal journal(folder.path(), project, {});
    const std::uintmax_t length = file_size(file());
    project.parameters.features.filters.of<HmaxSettings>().prototypes =
        std::make_shared<const FilterBank>(bank);
    journal.recordSettings(project);
    journal.recordStrokes(0, scribbles, scribbles);
    EXPECT_EQ(file_size(file()), length);
    project.parameters.energy.lambda = 12.5;
    journal.recordSettings(project);
    EXPECT_LT(file_size(file()), length + 60);
}

TEST_F(JournalTest, LookingAtImagesIsNoUnsavedWork) {
    io::Journal journal(folder.path(), project, "/p/p.daub");
    project.current = 1;
    project.images[1].hash = std::string(64, 'a');
    journal.recordSettings(project);
    EXPECT_FALSE(recovered().unsaved);
    EXPECT_EQ(spelledOut(recovered().project), spelledOut(project));
    project.images[1].done = true;
    journal.recordSettings(project);
    EXPECT_TRUE(recovered().unsaved);
    journal.restart(project, "/p/p.daub");
    EXPECT_FALSE(recovered().unsaved);
    journal.restart(project, "/p/p.daub", true);
    EXPECT_TRUE(recovered().unsaved);
}

TEST_F(JournalTest, LabelsGoneFromTheSettingsButStillPaintedGetStockOnes) {
    project.labels = {{4, "grain", {1, 2, 3, 255}}, {5, "void", {4, 5, 6, 255}}};
    project.background = 5;
    io::Journal journal(folder.path(), project, {});
    const LabelStore blank = scribbles;
    scribbles.paint({9, 9}, {9, 9}, 4, 4);
    journal.recordStrokes(0, blank, scribbles);
    EXPECT_TRUE(recovered().unsaved);
    project.labels.clear();
    journal.recordSettings(project);
    EXPECT_EQ(recovered().project.labels, withLabels({}, std::vector<LabelId>{4}));
    EXPECT_EQ(recovered().project.background, unpainted);
}

TEST_F(JournalTest, OnlyThoseThatNobodyHoldsAreOfferedNewestFirst) {
    EXPECT_THAT(io::abandonedJournals(folder / "missing"), IsEmpty());
    { const io::Journal first(folder.path(), project, {}); }
    const std::filesystem::path older = file();
    last_write_time(older, last_write_time(older) - std::chrono::hours(1));
    { const io::Journal second(folder.path(), project, {}); }
    io::Journal(folder.path(), project, {}).discard();
    EXPECT_EQ(folder.files().size(), 2U);
    const io::Journal live(folder.path(), project, {});
    EXPECT_THAT(io::abandonedJournals(folder.path()), ElementsAre(testing::Ne(older), older));
}

TEST_F(JournalTest, OneThatIsStartingOrRestartingIsNotOffered) {
    std::atomic<bool> finished = false;
    const std::jthread owner([&] {
        for (int round = 0; round < 30; ++round) {
            io::Journal journal(folder.path(), project, {});
            journal.restart(project, {});
            journal.discard();
        }
        finished = true;
    });
    while (!finished) {
        ASSERT_THAT(io::abandonedJournals(folder.path()), IsEmpty());
    }
}

TEST_F(JournalTest, ANewerVersionIsRefusedByName) {
    io::Bytes start = io::journalStart(project, {}, false);
    start[io::journalMagic.size()] = 2;
    EXPECT_THAT([&] { io::decodeJournal(start); }, refusesWith("format version 2, which needs a newer Daub"));
}

} // namespace
} // namespace daub::test
