#pragma once

#include "tests/gui/window_fixture.h"

namespace daub::gui {

/// A window on the folder "photos", which holds 1.png, 2.png and 10.png. Each has the disc, and is of one
/// size.
class FolderFixture : public WindowFixture {
protected:
    void undoAll() {
        while (!document().undoText().empty()) {
            document().undo();
        }
    }
    void SetUp() override {
        ASSERT_TRUE(QDir().mkdir(file("photos")));
        QImage picture = discPicture();
        for (const int number : {1, 2, 10}) {
            picture.setPixel(0, 0, qRgb(60 + number, 40, 70));
            ASSERT_TRUE(picture.save(file(QString("photos/%1.png").arg(number))));
        }
        showWindow();
        drop(file("photos"));
    }

    void saveProject() {
        willChooseFile(file("photos/work.daub"));
        command(Qt::Key_S);
    }

    std::string title() { return document().picture().title.toStdString(); }
    std::vector<LabelId> storedLabels(std::size_t image) {
        return document().snapshot().images[image].strokes.labels();
    }
};

} // namespace daub::gui
