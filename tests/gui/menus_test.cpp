#include "gui/widgets/actions.h"
#include "tests/gui/window_fixture.h"

#include <QComboBox>
#include <QMenuBar>
#include <QSlider>
#include <QTextBrowser>
#include <QTreeView>

namespace daub::gui {
namespace {

void expectUniqueMnemonics(const QWidget& menu) {
    QMap<QKeySequence, QString> taken;
    for (const QAction* action : menu.actions()) {
        if (action->isSeparator()) {
            continue;
        }
        const QKeySequence key = QKeySequence::mnemonic(action->text());
        EXPECT_FALSE(key.isEmpty()) << qPrintable(action->text());
        EXPECT_FALSE(taken.contains(key)) << qPrintable(action->text() + " and " + taken.value(key));
        taken[key] = action->text();
        if (action->menu()) {
            expectUniqueMnemonics(*action->menu());
        }
    }
}

} // namespace

class Menus : public WindowFixture {
protected:
    void SetUp() override { openPicture(); }

    QList<QAction*> entries() { return entriesBelow(*mWindow->menuBar()); }
};

TEST_F(Menus, EveryEntryHasAMnemonicOfItsOwn) {
    expectUniqueMnemonics(*mWindow->menuBar());
    key(Qt::Key_P, Qt::ShiftModifier); // Pause becomes Run
    expectUniqueMnemonics(*mWindow->menuBar());
}

TEST_F(Menus, HoldEveryCommand) {
    const QList<QAction*> listed = entries();
    for (QAction* action : mWindow->findChildren<QAction*>()) {
        // The hints' cross stands for the tick in the Help menu.
        const bool isCommand =
            !action->text().isEmpty() && action->isVisible() && action->objectName() != "dismissHints";
        EXPECT_TRUE(!isCommand || listed.contains(action)) << qPrintable(action->text());
    }
}

TEST_F(Menus, NoTwoCommandsShareAKey) {
    QMap<QKeySequence, QString> taken;
    for (const QAction* heading : mWindow->menuBar()->actions()) {
        taken[QKeySequence::mnemonic(heading->text())] = heading->text();
    }
    for (const QAction* action : entries()) {
        for (const QKeySequence& key : action->shortcuts()) {
            EXPECT_FALSE(taken.contains(key)) << qPrintable(action->text() + " and " + taken.value(key));
            taken[key] = action->text();
        }
    }
}

TEST_F(Menus, TheSheetGivesEveryKeyBesideItsCommand) {
    QString sheet;
    willHandle([&](QWidget& dialog) {
        sheet = find<QTextBrowser>("sheet", &dialog)->toPlainText().simplified();
        dialog.close();
    });
    key(Qt::Key_F1);
    awaitDialogs();
    for (const QAction* action : entries()) {
        if (!action->shortcut().isEmpty() && !action->text().startsWith("Row")) {
            const QString row = nameOf(*action) + ' ' + action->shortcut().toString(QKeySequence::NativeText);
            EXPECT_TRUE(sheet.contains(row)) << qPrintable(row);
        }
    }
    EXPECT_TRUE(sheet.contains("Choose a Label 1 … 0"));
    EXPECT_TRUE(sheet.contains("Brush size Shift+wheel"));
}

TEST_F(Menus, SingleKeysWorkWhicheverControlHasTheFocus) {
    const std::initializer_list<QWidget*> controls{
        find<QSlider>("opacity"),    control<QSlider>("lambda"), control<QDoubleSpinBox>("lambda"),
        find<QSpinBox>("stepCount"), find<QComboBox>("view"),    find<QComboBox>("preset"),
        find<QTreeView>("labelList")};
    for (QWidget* focused : controls) {
        SCOPED_TRACE(qPrintable(focused->accessibleName()));
        focused->setFocus();
        // Lists have entries that start with E, L and M.
        key(Qt::Key_E);
        EXPECT_TRUE(find<QAction>("eraser")->isChecked());
        key(Qt::Key_B);
        EXPECT_TRUE(find<QAction>("brush")->isChecked());
        const int size = find<QSpinBox>("brushSize")->value();
        key(Qt::Key_BracketRight);
        EXPECT_GT(find<QSpinBox>("brushSize")->value(), size);
        if (!focused->inherits("QAbstractSpinBox")) {
            const LabelId other = 3 - document().currentLabel();
            key(static_cast<Qt::Key>(Qt::Key_0 + other));
            EXPECT_EQ(document().currentLabel(), other);
        }
        EXPECT_TRUE(focused->hasFocus());
    }
    EXPECT_EQ(document().parameters(), Parameters{});
    EXPECT_EQ(canvas().settings().view, View::Overlay);
}

TEST_F(Menus, FieldsKeepTheKeysThatTheyNeed) {
    control<QDoubleSpinBox>("lambda")->setFocus();
    type("12.5");
    EXPECT_EQ(parameterSpec("lambda").get(document().parameters()), 12.5);
    EXPECT_EQ(document().currentLabel(), 1);

    key(Qt::Key_F2);
    type("green pen 2, [e].");
    EXPECT_EQ(document().findLabel(1)->name, "green pen 2, [e].");
    EXPECT_EQ(document().labels().size(), 2);
    EXPECT_TRUE(find<QAction>("brush")->isChecked());
}

} // namespace daub::gui
