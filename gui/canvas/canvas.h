#pragma once

#include "gui/canvas/renderer.h"
#include "gui/document/document.h"

#include <QLabel>
#include <QOpenGLWidget>

#include <optional>

namespace daub::gui {

/// Shows a document and its latest result. CanvasInput gives it a mouse and keyboard.
class Canvas : public QOpenGLWidget {
    Q_OBJECT

public:
    Canvas(const Document& document, DisplayOptions options, QWidget* parent = nullptr);
    ~Canvas() override;

    const Document& document() const { return mDocument; }

    const Photo& photo() const { return mPhoto; }
    /// Stands in for the picture's own display image until another picture is opened.
    void showPhoto(Photo photo);
    /// `field` is what the frame's field shows.
    void showFrame(std::shared_ptr<const Frame> frame, Field field);
    /// Drawn over the top of the picture; empty for none.
    void setHint(const QString& hint);
    /// Drawn in a corner; empty for none.
    void setCaption(const QString& caption);
    /// Shows that the caption is out of date, until it is next set.
    void dimCaption();
    void showObjects(std::shared_ptr<const LabelMap> tags);
    void showSelection(const Runs& pixels);
    /// Premultiplied. While it is null, the cut-out view shows the whole picture.
    void showCutOut(QImage pixels);

    void setRing(const Ring& ring);
    void setSketch(const Sketch& sketch);

    void markDoubt(const std::optional<DoubtMark>& doubt);
    const std::optional<DoubtMark>& markedDoubt() const { return mDoubt; }

    /// What the Errors view compares the result with, until another picture is shown. It may be null.
    void setTruth(std::shared_ptr<const LabelMap> truth);
    const std::shared_ptr<const LabelMap>& truth() const { return mTruth; }

    const FilterView& filter() const { return mFilter; }
    void showFilter(const FilterView& filter);
    /// The x in the widget between the picture and the filter's result; empty unless they are split.
    std::optional<double> divider() const;
    void moveDivider(double x);

    const ViewSettings& settings() const { return mSettings; }
    void setSettings(const ViewSettings& settings);

    const ViewTransform& view() const { return mView; }
    void fit();
    /// About a point of the widget, or else about its centre.
    void zoomTo(double zoom, std::optional<QPointF> anchor = {});
    void panBy(QPointF distance);
    void centreOn(const QRectF& area);

    const DisplayPath& displayPath() const { return mPath; }

signals:
    void viewChanged();
    void settingsChanged();
    void truthChanged();
    /// Frames should from now on be delivered as `displayPath` says.
    void displayPathChanged();

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void releaseGraphics();
    void syncViewport();
    void refreshBand();
    void placeHint();
    void placeCaption();

    const Document& mDocument;
    DisplayOptions mOptions;
    ViewTransform mView;
    ViewSettings mSettings;
    Photo mPhoto;
    Ring mRing;
    Sketch mSketch;
    std::optional<DoubtMark> mDoubt;
    std::shared_ptr<const LabelMap> mTruth;
    std::shared_ptr<const LabelMap> mObjectTags;
    LabelStore mSelection;
    LabelStore mBand;
    QImage mCutOut;
    FilterView mFilter;
    double mDividerShare = 0.5; ///< Of the widget's width, so that it stays in sight at any zoom.
    DisplayPath mPath;
    std::shared_ptr<const Frame> mFrame;
    Field mField = Field::None;
    std::unique_ptr<Renderer> mRenderer;
    QString mGraphicsError;
    QLabel* mHint;
    QLabel* mCaption;
};

} // namespace daub::gui
