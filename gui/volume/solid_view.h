#pragma once

#include "engine/volumes/volume_segmenter.h"
#include "gui/document/document.h"

#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>
#include <QOpenGLWidget>
#include <QQuaternion>

namespace daub::gui {

/// A volume's labels as lit solids, but for the background and those that are hidden. Dragging turns them.
class SolidView : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit SolidView(const Document& document);
    ~SolidView() override;

    /// May be null.
    void showLabels(std::shared_ptr<const RegionLabels> labels);

protected:
    void initializeGL() override;
    void paintGL() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Graphics {
        QOpenGLShaderProgram program;
        QOpenGLVertexArrayObject noVertices;
        std::optional<QOpenGLTexture> colours;
    };

    void upload();
    void releaseGraphics();

    const Document& mDocument;
    std::shared_ptr<const RegionLabels> mLabels;
    std::unique_ptr<Graphics> mGraphics;
    bool mIsUploaded = false;
    QQuaternion mTurn = QQuaternion::fromEulerAngles(-25, 35, 0);
    float mZoom = 1;
    QPointF mLast;
};

} // namespace daub::gui
