#include "engine/io/annotations/scribbles/label_file.h"
#include "tests/gui/folder_fixture.h"

#include <QDirIterator>
#include <QProcess>

namespace daub::gui {

class Export : public FolderFixture {
protected:
    void SetUp() override {
        FolderFixture::SetUp();
        paintBothLabels();
    }

    std::map<QString, io::Bytes> filesIn(const QString& name) {
        const QDir folder(file(name));
        std::map<QString, io::Bytes> files;
        for (QDirIterator entry(folder.path(), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
            const QString path = entry.next();
            files[folder.relativeFilePath(path)] = io::readBytes(toPath(path));
        }
        return files;
    }
};

TEST_F(Export, AllEqualsTheCommandByteForByte) {
    step(Qt::Key_D);
    stroke({230, 180}, {290, 180});
    document().setBackground(1);
    saveProject();
    for (const QString format : {io::exportFormats().front().key.data(), "coco"}) {
        willExportTo(file("window-" + format), format);
        willAnswer(QMessageBox::Ok);
        command(Qt::Key_E, Qt::ShiftModifier);
        EXPECT_TRUE(mLastMessage.contains("reviewed") && mLastMessage.contains("10.png"))
            << qPrintable(mLastMessage);
        ASSERT_EQ(QProcess::execute(DAUB_PROGRAM, {"export", file("photos/work.daub"), "-o",
                                                   file("command-" + format), "--format", format}),
                  0);
        EXPECT_FALSE(filesIn("window-" + format).empty());
        EXPECT_TRUE(filesIn("window-" + format) == filesIn("command-" + format)) << format.toStdString();
    }
}

TEST_F(Export, OneImageUsesTheModelAndUnsavedStrokes) {
    step(Qt::Key_D);
    stroke({230, 180}, {290, 180});
    const LabelMap labels = exportLabels("labels.png");
    EXPECT_EQ(labels(150, 125), 2);
    EXPECT_EQ(labels(260, 180), 2);
    EXPECT_EQ(labels(30, 100), 1);
}

TEST_F(Export, AsksBeforeReplacingAndSumsUpWhatFailed) {
    ASSERT_TRUE(QFile::remove(file("photos/10.png")));
    willExportTo(file("out"));
    willAnswer(QMessageBox::Ok);
    command(Qt::Key_E, Qt::ShiftModifier);
    EXPECT_TRUE(mLastMessage.contains("2 of 3") && mLastMessage.contains("10.png, failed"));
    const auto before = filesIn("out");
    EXPECT_EQ(before.size(), 3) << "two maps and their labels' names";

    stroke({230, 180}, {290, 180});
    willExportTo(file("out"));
    willAnswer(QMessageBox::No);
    willHandle(&QWidget::close);
    command(Qt::Key_E, Qt::ShiftModifier);
    EXPECT_TRUE(filesIn("out") == before);
}

TEST_F(Export, AllSparesTheTruthAndTheStrokesFile) {
    ASSERT_TRUE(QDir().mkpath(file("out")));
    for (const char* name : {"out/1.png", "out/10.png"}) {
        io::writeLabelMap(toPath(file(name)), LabelMap(pictureSize, 1, 1));
    }
    const auto before = filesIn("out");
    willChooseFile(file("out/1.png"));
    command(Qt::Key_T);
    mWindow->dialogs().setStrokesFile(file("out/10.png"));
    willExportTo(file("out"));
    willAnswer(QMessageBox::Yes);
    willAnswer(QMessageBox::Ok);
    command(Qt::Key_E, Qt::ShiftModifier);
    EXPECT_TRUE(mLastMessage.contains("1 of 3"));
    EXPECT_EQ(mLastMessage.count("would overwrite the input"), 2);
    for (const auto& [name, bytes] : before) {
        EXPECT_TRUE(filesIn("out").at(name) == bytes);
    }
}

TEST_F(Export, RemembersItsChoices) {
    willHandle([this](QWidget& dialog) {
        find<QComboBox>("background", &dialog)->setCurrentText("Label 1");
        find<QDoubleSpinBox>("tolerance", &dialog)->setValue(2.5);
    });
    willExportTo(file("regions.json"), "coco");
    command(Qt::Key_E);
    EXPECT_EQ(document().background(), 1);
    willHandle([](QWidget& widget) {
        auto& dialog = dynamic_cast<ExportDialog&>(widget);
        EXPECT_EQ(dialog.format().key, "coco");
        EXPECT_EQ(dialog.options().tolerance, 2.5);
        EXPECT_TRUE(dialog.target().endsWith("1-labels.json"));
        dialog.close();
    });
    command(Qt::Key_E);
}

TEST_F(Export, CancelStopsAnEndlessOne) {
    mWindow->worker().setPaused(true);
    Parameters endless;
    endless.solver = {.coarseLevels = 8, .tolerance = 0, .stillness = 0, .maxIterations = 100000};
    document().setParameters(endless);
    willExportTo(file("out"));
    find<QAction>("exportAll")->trigger();
    auto* progress = find<QWidget>("exportProgress");
    ASSERT_TRUE(eventually([progress] { return progress->isVisible(); }));
    find<QToolButton>({}, progress)->click();
    EXPECT_TRUE(find<QAction>("exportAll")->isEnabled());
    mWindow.reset();
    EXPECT_TRUE(filesIn("out").empty());
}

} // namespace daub::gui
