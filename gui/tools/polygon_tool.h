#pragma once

#include "gui/canvas/tool.h"
#include "gui/canvas/view_transform.h"
#include "gui/document/document.h"

namespace daub::gui {

/// Collects clicked corners and dragged freehand stretches, then fills them with the current label.
class PolygonTool : public QObject, public Tool {
    Q_OBJECT

public:
    PolygonTool(Document& document, const ViewTransform& view);

    void press(Position position) override;
    void doubleClick(Position position) override;
    void drag(Position position) override;
    void release() override;
    std::span<const Position> corners() const override { return mCorners; }
    LabelId outlineLabel() const override { return mDocument.currentLabel(); }

    bool canFinish() const { return mCorners.size() >= 3; }
    void finish();
    /// A freehand stretch counts as one corner.
    void removeLastCorner();
    void cancel();

signals:
    void changed();

private:
    double distanceOnScreen(Position from, Position to) const;
    bool wouldClose(Position position) const;
    bool isFreehand() const;

    Document& mDocument;
    const ViewTransform& mView;
    std::vector<Position> mCorners;
    std::vector<std::size_t> mPresses; ///< The index of the corner that each press added.
};

} // namespace daub::gui
