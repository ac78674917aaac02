#include "engine/io/annotations/scribbles/label_file.h"
#include "tests/gui/colour_science.h"
#include "tests/gui/folder_fixture.h"

#include <QPushButton>

namespace daub::gui {
namespace {

/// Qt answers for the parts of its own widgets.
bool isPartOfAControl(const QWidget* widget) {
    const QWidget* parent = widget->parentWidget();
    const QString name = widget->objectName();
    return (name.startsWith("qt_") && name != "qt_scrollarea_viewport") || widget->inherits("QHeaderView") ||
           widget->inherits("QTableCornerButton") ||
           (parent &&
            (parent->inherits("QComboBox") || parent->inherits("QTabBar") || isPartOfAControl(parent)));
}

bool isInteractive(const QWidget* widget) {
    return std::ranges::any_of(std::array{"QAbstractButton", "QAbstractItemView", "QAbstractSpinBox",
                                          "QComboBox", "QLineEdit", "QOpenGLWidget", "QProgressBar",
                                          "QSlider", "QTextEdit", "daub::gui::Histogram"},
                               [widget](const char* kind) { return widget->inherits(kind); });
}

/// A screen reader says a widget's own name, or else a button's text or that of the label beside it.
bool hasSpokenName(const QWidget* widget) {
    const auto* button = qobject_cast<const QAbstractButton*>(widget);
    return !widget->accessibleName().isEmpty() || (button && !button->text().isEmpty()) ||
           std::ranges::any_of(widget->window()->findChildren<QLabel*>(), [widget](const QLabel* label) {
               return label->buddy() == widget && !label->text().isEmpty();
           });
}

/// Returns how many it has looked at.
int expectNamesIn(const QWidget& window) {
    int count = 0;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (isInteractive(widget) && !isPartOfAControl(widget)) {
            EXPECT_TRUE(hasSpokenName(widget))
                << widget->metaObject()->className() << ' ' << qPrintable(widget->objectName()) << " in "
                << widget->parent()->metaObject()->className();
            ++count;
        }
    }
    return count;
}

double leastDistance(std::span<const LabelInfo> labels, const Vision& vision) {
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < labels.size(); ++i) {
        for (const LabelInfo& earlier : labels.first(i)) {
            least = std::min<double>(
                least,
                (vision.sees(toQColor(labels[i].colour)) - vision.sees(toQColor(earlier.colour))).length());
        }
    }
    return least;
}

} // namespace

using Accessibility = FolderFixture;

TEST_F(Accessibility, EveryControlOfTheWindowHasAName) {
    EXPECT_GE(expectNamesIn(*mWindow), std::ssize(parameterSpecs())) << "each setting has a control";
}

TEST_F(Accessibility, EveryControlOfTheDialogsHasAName) {
    paintBothLabels();
    LabelMap mask(pictureSize);
    mask(5, 5) = 9;
    io::writeLabelMap(toPath(file("mask.png")), mask);
    const auto inspect = [](QWidget& dialog) {
        EXPECT_GT(expectNamesIn(dialog), 0);
        dialog.close();
    };
    for (const QString name : {"export", "importMask", "loadTruth", "shortcuts"}) {
        SCOPED_TRACE(qPrintable(name));
        if (name == "importMask" || name == "loadTruth") {
            willChooseFile(file("mask.png"));
        }
        willHandle(inspect);
        command(name);
    }
    willHandle(inspect);
    find<QPushButton>("transformFile")->click();
}

TEST(LabelColours, TheFirstFifteenStayApartForColourBlindEyes) {
    Document document({});
    while (document.labels().size() < 15) {
        document.addLabel();
    }
    for (const Vision& vision : visions) {
        EXPECT_GT(leastDistance(document.labels(), vision), 15) << vision.name;
    }
}

TEST(LabelColours, TheSimulationConfusesWhatDichromatsConfuse) {
    const std::array<LabelInfo, 2> redAndGreen{{{1, {}, {200, 60, 40, 255}}, {2, {}, {90, 145, 40, 255}}}};
    EXPECT_GT(leastDistance(redAndGreen, visions[0]), 70);
    EXPECT_LT(leastDistance(redAndGreen, visions[2]), 10);
}

TEST(LabelColours, TheFirstSevenAreThoseOfTheCommandLine) {
    Document document({});
    const std::array<LabelId, 7> ids{1, 2, 3, 4, 5, 6, 7};
    while (document.labels().size() < ids.size()) {
        document.addLabel();
    }
    EXPECT_EQ(document.labels(), withLabels({}, ids));
}

} // namespace daub::gui
