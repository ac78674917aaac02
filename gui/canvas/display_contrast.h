#pragma once

#include "gui/canvas/canvas.h"
#include "gui/canvas/display_image.h"
#include "gui/tasks/task.h"

#include <QTimer>

namespace daub::gui {

/// Keeps the canvas's picture in the chosen contrast and channels, which pass to the next image if it has
/// the same channels. A large picture is redrawn coarsely at once, and in full on another thread.
class DisplayContrast : public QObject {
    Q_OBJECT

public:
    explicit DisplayContrast(Canvas& canvas);

    /// Null if nothing is open.
    const Image* image() const { return mImage.get(); }
    const DisplayMapping& mapping() const { return mMapping; }

    void setChannels(const std::array<std::optional<int>, 3>& channels);
    void setLevels(std::vector<ValueRange> levels);
    void setGamma(double gamma);
    /// Stretches this image, and each one after it, over its own values, outliers left aside.
    void useAuto();
    /// Clips nothing.
    void useFullRange();
    /// The full-size picture waits while a control is held, since it takes a moment to reach the screen.
    void setAdjusting(bool adjusting);

signals:
    void changed();
    void imageChanged();

private:
    enum class Levels { Usual, Auto, Manual };

    void takePicture();
    std::vector<ValueRange> autoLevels() const;
    void announceChange();
    int previewCell() const;
    void drawPreview();
    void drawInFull();

    Canvas& mCanvas;
    std::shared_ptr<const Image> mImage;
    std::shared_ptr<const Image> mLastImage; ///< Outlasts the gap between one project and the next.
    DisplayMapping mMapping;
    Levels mLevels = Levels::Usual;
    bool mAdjusting = false;
    QTimer mPreviewTimer;
    QTimer mRestTimer;
    Task mDrawing;
};

} // namespace daub::gui
