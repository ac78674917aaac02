#pragma once

#include "gui/canvas/canvas.h"

namespace daub::gui {

/// A bar of a round length in the canvas's corner, while the size of a pixel is known.
class ScaleBar : public QWidget {
    Q_OBJECT

public:
    explicit ScaleBar(Canvas& canvas);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    const Canvas& mCanvas;
    int mLength = 0; ///< In logical pixels.
};

} // namespace daub::gui
