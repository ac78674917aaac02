#include "gui/tools/polygon_tool.h"

#include "gui/tools/areas.h"

#include <QLineF>

#include <algorithm>

namespace daub::gui {
namespace {

// In logical pixels.
constexpr double closingReach = 7;
constexpr double clickTremor = 5;
constexpr double freehandStep = 2;

} // namespace

PolygonTool::PolygonTool(Document& document, const ViewTransform& view) : mDocument(document), mView(view) {
    connect(&document, &Document::pictureChanged, this, &PolygonTool::cancel);
}

void PolygonTool::press(Position position) {
    if (wouldClose(position)) {
        finish();
        return;
    }
    mPresses.push_back(mCorners.size());
    mCorners.push_back(position);
    emit changed();
}

void PolygonTool::doubleClick(Position /*position*/) {
    finish();
}

void PolygonTool::drag(Position position) {
    if (!mCorners.empty() &&
        distanceOnScreen(mCorners.back(), position) >= (isFreehand() ? freehandStep : clickTremor)) {
        mCorners.push_back(position);
        emit changed();
    }
}

void PolygonTool::release() {
    if (isFreehand() && wouldClose(mCorners.back())) {
        finish();
    }
}

void PolygonTool::finish() {
    if (!canFinish()) {
        return;
    }
    const LabelId label = mDocument.currentLabel();
    const Area area = polygonArea(mCorners, mDocument.scribbles().size());
    cancel();
    if (label != unpainted) {
        mDocument.setHidden(label, false);
        mDocument.editScribbles(withArea(mDocument.scribbles(), area, label, OldStrokes::Replace), "Polygon");
    }
}

void PolygonTool::removeLastCorner() {
    if (!mPresses.empty()) {
        mCorners.resize(mPresses.back());
        mPresses.pop_back();
        emit changed();
    }
}

void PolygonTool::cancel() {
    mCorners.clear();
    mPresses.clear();
    emit changed();
}

double PolygonTool::distanceOnScreen(Position from, Position to) const {
    return QLineF(mView.toWidget(from), mView.toWidget(to)).length();
}

bool PolygonTool::wouldClose(Position position) const {
    const auto isAtStart = [this](Position at) {
        return distanceOnScreen(mCorners.front(), at) <= closingReach;
    };
    return canFinish() && isAtStart(position) && !std::ranges::all_of(mCorners, isAtStart);
}

bool PolygonTool::isFreehand() const {
    return !mPresses.empty() && mCorners.size() > mPresses.back() + 1;
}

} // namespace daub::gui
