#include "tests/gui/folder_fixture.h"

namespace daub::gui {

void FolderFixture::SetUp() {
    ASSERT_TRUE(QDir().mkdir(file("photos")));
    QImage picture = discPicture();
    for (const int number : {1, 2, 10}) {
        picture.setPixel(0, 0, qRgb(60 + number, 40, 70));
        ASSERT_TRUE(picture.save(file(QString("photos/%1.png").arg(number))));
    }
    showWindow();
    drop(file("photos"));
}

void FolderFixture::step(Qt::Key letter) {
    key(letter);
    settle();
}

void FolderFixture::saveProject() {
    willChooseFile(file("photos/work.daub"));
    command(Qt::Key_S);
}

} // namespace daub::gui
