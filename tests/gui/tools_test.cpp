#include "engine/io/annotations/scribbles/label_file.h"
#include "tests/gui/window_fixture.h"

#include <QComboBox>
#include <QRadioButton>
#include <QStatusBar>

namespace daub::gui {

class Tools : public WindowFixture {
protected:
    void SetUp() override { openPicture(); }

    void clickAt(Position position) {
        press(position);
        release(position);
    }
    void clickAll(std::initializer_list<Position> positions) {
        for (const Position position : positions) {
            clickAt(position);
        }
    }
    LabelId strokeAt(Position position) { return document().scribbles().at(pixelAt(position)); }
    double paintedWith(LabelId label) {
        return static_cast<double>(std::ranges::count(strokeMap().values(), label));
    }
    QString status() { return mWindow->statusBar()->currentMessage(); }

    void expectOneUndoGives(const LabelMap& before) {
        EXPECT_FALSE(strokeMap() == before);
        key(Qt::Key_Z, Qt::ControlModifier);
        EXPECT_TRUE(strokeMap() == before);
    }

    void importMask(const QString& name, const std::function<void(QWidget&)>& choose) {
        willChooseFile(file(name));
        willHandle([&](QWidget& dialog) {
            choose(dialog);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        command(Qt::Key_M);
    }
};

TEST_F(Tools, FillTakesTheInsideOfAnOutlineOrRelabelsAStroke) {
    find<QSpinBox>("brushSize")->setValue(2);
    stroke({50, 20}, {90, 60});
    stroke({90, 60}, {10, 60});
    stroke({10, 60}, {50, 20});
    stroke({200, 20}, {250, 70});
    const LabelMap before = strokeMap();
    key(Qt::Key_G);
    key(Qt::Key_2);
    clickAt({50, 45});
    EXPECT_NEAR(paintedWith(2), 1600 - 193, 60); // the triangle, less half of its outline
    expectOneUndoGives(before);

    clickAt({225.5, 45.5});
    EXPECT_EQ(strokeAt({249.5, 69.5}), 2);
    EXPECT_EQ(strokeAt({70.5, 40.5}), 1);
    expectOneUndoGives(before);
}

TEST_F(Tools, FillReassignsARegionOfTheResultAndKeepsItsStrokes) {
    paintBothLabels();
    key(Qt::Key_N);
    const LabelMap before = strokeMap();
    key(Qt::Key_G);
    clickAt(inDisc);
    settle();
    EXPECT_NEAR(paintedWith(3) + paintedWith(2), 11310, 150); // the disc
    EXPECT_EQ(strokeAt({150, 90}), 2);
    EXPECT_EQ(strokeAt(onGround), unpainted);
    expectOneUndoGives(before);
}

TEST_F(Tools, FillNeverFloodsAnImageThatHasNoResult) {
    for (int strokeCount = 0; strokeCount < 2; ++strokeCount) {
        const LabelMap before = strokeMap();
        key(Qt::Key_G);
        clickAt(inDisc);
        settle();
        EXPECT_TRUE(strokeMap() == before);
        EXPECT_TRUE(status().contains("Nothing was filled"));
        key(Qt::Key_B);
        stroke({30, 30}, {30, 170});
    }
}

TEST_F(Tools, APolygonIsFinishedByEnterADoubleClickOrItsFirstCorner) {
    key(Qt::Key_P);
    const LabelMap blank = strokeMap();
    const std::function<void()> endings[] = {
        [this] {
            clickAt({20, 80}), key(Qt::Key_Return);
        },
        [this] {
            QTest::mouseDClick(mWindow->windowHandle(), Qt::LeftButton, {}, inWindow({20, 80}));
        },
        [this] {
            clickAll({{20, 80}, {21, 31}});
        }};
    for (const auto& end : endings) {
        clickAll({{20, 30}, {120, 30}, {120, 80}});
        EXPECT_EQ(paintedWith(1), 0);
        end();
        EXPECT_NEAR(paintedWith(1), 100 * 50, 150);
        expectOneUndoGives(blank);
    }
}

TEST_F(Tools, APolygonShowsItsOutlineAndSurvivesPanningAndZooming) {
    const Position onRubberBand{120, 55};
    const QColor bare = shownAt(onRubberBand);
    key(Qt::Key_P);
    clickAll({{60, 30}, {120, 30}});
    moveTo({120, 80});
    EXPECT_GT(shownAt({90, 30}).blue(), 150);
    EXPECT_NE(shownAt(onRubberBand), bare);
    moveTo({200, 30});
    EXPECT_EQ(shownAt(onRubberBand), bare);

    drag(inWindow(inDisc), inWindow(inDisc) + QPoint(15, 10), Qt::MiddleButton);
    key(Qt::Key_Minus, Qt::ControlModifier);
    clickAll({{120, 80}, {200, 150}});
    key(Qt::Key_Backspace);
    clickAt({60, 80});
    key(Qt::Key_Return);
    EXPECT_NEAR(paintedWith(1), 60 * 50, 150);
}

TEST_F(Tools, DraggingDrawsFreehandAndClosesAtTheStart) {
    key(Qt::Key_P);
    press({190, 100});
    for (int degrees = 10; degrees <= 360; degrees += 10) {
        const double angle = qDegreesToRadians(static_cast<double>(degrees));
        moveTo({150 + 40 * std::cos(angle), 100 + 40 * std::sin(angle)});
    }
    release({190, 100});
    EXPECT_NEAR(paintedWith(1), 5000, 100);
}

TEST_F(Tools, EscapeOrAnotherImageCancelsAPolygon) {
    key(Qt::Key_P);
    const std::function<void()> cancellations[] = {[this] { key(Qt::Key_Escape); },
                                                   [this] { openPicture(); }};
    for (const auto& cancel : cancellations) {
        clickAll({{20, 30}, {120, 30}, {120, 80}});
        cancel();
        key(Qt::Key_Return);
        EXPECT_EQ(paintedWith(1), 0);
        EXPECT_LT(shownAt({70, 30}).blue(), 80);
    }
}

TEST_F(Tools, ClearingALabelKeepsItAndTheOtherStrokes) {
    paintBothLabels();
    const LabelMap before = strokeMap();
    key(Qt::Key_Delete, Qt::ShiftModifier);
    EXPECT_EQ(document().paintedLabels(), std::vector<LabelId>{1});
    EXPECT_TRUE(document().findLabel(2));
    expectOneUndoGives(before);
}

TEST_F(Tools, TheResultBecomesStrokesThatLeaveTheBoundaryFreeAndThePictureInSight) {
    key(Qt::Key_P, Qt::ShiftModifier); // so that no frame shows the result
    paintBothLabels();
    const LabelMap before = strokeMap();
    step(Qt::Key_T, Qt::ShiftModifier);
    EXPECT_EQ(strokeAt(inDisc), 2);
    EXPECT_EQ(strokeAt(onGround), unpainted);
    expectOneUndoGives(before);

    command(Qt::Key_T, Qt::ShiftModifier);
    settle();
    for (const auto& [x, label] : {std::pair{205.0, 2}, {209.0, 0}, {211.0, 0}, {215.0, 1}}) {
        EXPECT_EQ(strokeAt({x, 105}), label) << x;
    }
    step(Qt::Key_P, Qt::ShiftModifier);
    int unhidden = 0;
    for (int offset = 0; offset < 10; ++offset) {
        unhidden += showsLabel({inDisc.x + offset, inDisc.y}, 2) ? 1 : 0;
    }
    EXPECT_GT(unhidden, 10 / 2) << "most of the picture shows through";
    expectOneUndoGives(before);
}

TEST_F(Tools, TheWholeResultCanBecomeStrokes) {
    paintBothLabels();
    const LabelMap result = exportLabels("before.png");
    step(Qt::Key_T);
    EXPECT_TRUE(strokeMap() == result);
}

TEST_F(Tools, AResultThatAnEditOvertookIsNotUsed) {
    paintBothLabels();
    find<QAction>("adoptResult")->trigger();
    LabelStore swapped = document().scribbles();
    swapped.paint({110, 90}, {190, 90}, 12, 3);
    document().editScribbles(swapped, "Stroke");
    EXPECT_TRUE(eventually([this] { return strokeAt(inDisc) != unpainted; }));
    EXPECT_EQ(strokeAt(inDisc), 3);
}

TEST_F(Tools, AMaskIsImportedExactlyOrWithAMarginAndABackground) {
    stroke({30, 30}, {30, 170});
    const LabelMap before = strokeMap();
    LabelStore disc(pictureSize);
    disc.paint({150, 100}, {150, 100}, 120, 7);
    io::writeLabelMap(toPath(file("mask.png")), disc.toMap());

    importMask("mask.png", [this](QWidget& dialog) {
        find<QRadioButton>("maskExact", &dialog)->click();
        find<QComboBox>("maskZero", &dialog)->setCurrentText("Unpainted pixels");
    });
    EXPECT_TRUE(strokeMap() == disc.toMap());
    expectOneUndoGives(before);

    importMask("mask.png", [](QWidget&) {});
    EXPECT_EQ(strokeAt(inDisc), 7);
    EXPECT_EQ(strokeAt({209, 100}), unpainted);
    ASSERT_EQ(strokeAt(onGround), 3);
    EXPECT_EQ(document().findLabel(3)->name, "Background");
    expectOneUndoGives(before);
    EXPECT_EQ(document().labels().size(), 2);
}

TEST_F(Tools, AColourMaskBringsItsColoursAndOneOfTheWrongSizeIsRefused) {
    QImage mask(pictureSize.width, pictureSize.height, QImage::Format_RGB32);
    mask.fill(qRgb(250, 10, 20));
    std::fill_n(reinterpret_cast<QRgb*>(mask.bits()), 50 * mask.width(), qRgb(10, 20, 250));
    ASSERT_TRUE(mask.save(file("mask.png")) && mask.copy(0, 0, 80, 80).save(file("small.png")));
    importMask("mask.png", [this](QWidget& dialog) {
        EXPECT_TRUE(find<QLabel>("maskNote", &dialog)->isVisible());
        EXPECT_FALSE(find<QComboBox>("maskZero", &dialog)->isVisible());
    });
    ASSERT_EQ(document().paintedLabels().size(), 2);
    EXPECT_EQ(toQColor(document().findLabel(strokeAt(inDisc))->colour), QColor(250, 10, 20));

    const LabelMap before = strokeMap();
    willChooseFile(file("small.png"));
    willAnswer(QMessageBox::Ok);
    command(Qt::Key_M);
    EXPECT_TRUE(mLastMessage.contains("80 x 80"));
    EXPECT_TRUE(strokeMap() == before);
}

TEST_F(Tools, AFastStrokeOfTheThinnestBrushKeepsItsCornersAndHasNoGaps) {
    find<QSpinBox>("brushSize")->setValue(1);
    const Position path[] = {{5.5, 5.5}, {290.5, 40.5}, {20.5, 190.5}, {33.5, 60.5}};
    press(path[0]);
    for (const Position position : path) {
        moveTo(position);
    }
    release(path[3]);
    EXPECT_EQ(pixelCount(connectedArea(strokeMap(), pixelAt(path[0]), Touching::AtSidesOrCorners)),
              paintedWith(1));
    for (const Position position : path) {
        EXPECT_EQ(strokeAt(position), 1);
    }
}

TEST_F(Tools, TurningTheResultIntoStrokesNamesAFailureOfTheSolver) {
    paintBothLabels();
    Parameters invalid;
    invalid.solver.tau = -1;
    document().setParameters(invalid);
    step(Qt::Key_T);
    EXPECT_NE(mLatest.error, "");
    EXPECT_EQ(status().toStdString(), "There is no result: " + mLatest.error);
    document().setParameters({});
    settle();
}

} // namespace daub::gui
