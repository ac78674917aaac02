#include "tests/gui/filter_fixture.h"

#include "engine/io/images/npy.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QScrollArea>

namespace daub::gui {

QImage FilterFixture::greyPicture(const std::function<int(int x, int y)>& level, Size size) {
    QImage picture(size.width, size.height, QImage::Format_Grayscale8);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            picture.scanLine(y)[x] = static_cast<uchar>(level(x, y));
        }
    }
    return picture;
}

QImage FilterFixture::stripesPicture() {
    return greyPicture([](int x, int y) { return (x < 150 ? x : y) % 6 < 3 ? 40 : 220; });
}

void FilterFixture::showPanel(const char* name) {
    mPanel = find<QDockWidget>(name);
    step(static_cast<Qt::Key>(Qt::Key_F5 + (&filterNamed(name) - filters().data())));
}

void FilterFixture::preview(const char* name, const QImage& picture) {
    openPicture(picture);
    showPanel(name);
}

void FilterFixture::scrollTo(QWidget* widget) {
    ASSERT_TRUE(widget->isVisible() && widget->isEnabled());
    auto* area = mPanel->findChild<QScrollArea*>();
    if (area->isAncestorOf(widget)) {
        QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        area->ensureWidgetVisible(widget);
    }
}

void FilterFixture::push(const QString& name, const QString& group) {
    auto* button = find<QAbstractButton>(name, group.isEmpty() ? mPanel : find<QWidget>(group, mPanel));
    scrollTo(button);
    click(button, QPoint(8, button->height() / 2));
}

void FilterFixture::tick(const QString& key) {
    auto* box = control<QCheckBox>(key);
    scrollTo(box);
    click(box, QPoint(8, box->height() / 2));
}

void FilterFixture::enter(const QString& key, double value) {
    scrollTo(control<QDoubleSpinBox>(key));
    click(control<QDoubleSpinBox>(key));
    type(QString::number(value));
}

void FilterFixture::choose(const QString& key, const QString& choice) {
    auto* list = control<QComboBox>(key);
    const int steps = list->findText(choice, Qt::MatchStartsWith) - list->currentIndex();
    list->setFocus();
    for (int step = 0; step < std::abs(steps); ++step) {
        WindowFixture::key(steps > 0 ? Qt::Key_Down : Qt::Key_Up);
    }
    ASSERT_TRUE(list->currentText().startsWith(choice));
}

void FilterFixture::saveAs(const QString& name, const QString& button, const QString& group) {
    willChooseFile(file(name));
    push(button, group);
    awaitDialogs();
    settle();
}

Raster<float> FilterFixture::savedArray(const QString& name) {
    return io::parseFile(toPath(file(name)), io::decodeNpy).values<float>();
}

QByteArray FilterFixture::contentsOf(const QString& name) {
    QFile saved(file(name));
    EXPECT_TRUE(saved.open(QIODevice::ReadOnly)) << name.toStdString();
    return saved.readAll();
}

} // namespace daub::gui
