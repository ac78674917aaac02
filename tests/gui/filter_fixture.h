#pragma once

#include "tests/gui/window_fixture.h"

namespace daub::gui {

/// A window with one of its filter panels in front.
class FilterFixture : public WindowFixture {
protected:
    static QImage greyPicture(const std::function<int(int x, int y)>& level, Size size = pictureSize);
    /// Upright stripes on the left of x = 150 and level ones on the right, of the same greys.
    static QImage stripesPicture();

    void showPanel(const char* name);
    /// Opens the picture, and shows that filter's panel.
    void preview(const char* name, const QImage& picture = discPicture());
    const FilterSettings& settings() { return document().parameters().features.filters; }

    /// These work the panel's controls, and do not wait for the result.
    void push(const QString& name, const QString& group = {});
    void tick(const QString& key);
    void enter(const QString& key, double value);
    void choose(const QString& key, const QString& choice);

    /// Presses a button that asks where to save, and waits for the file.
    void saveAs(const QString& name, const QString& button = "save", const QString& group = {});
    Raster<float> savedArray(const QString& name);
    QByteArray contentsOf(const QString& name);

    std::string caption() { return find<QLabel>("caption", mPanel)->text().toStdString(); }
    int greyAt(Point pixel) { return shownAt({pixel.x + 0.5, pixel.y + 0.5}).green(); }

    QDockWidget* mPanel = nullptr;

private:
    void scrollTo(QWidget* widget);
};

} // namespace daub::gui
