#pragma once

#include "gui/document/document.h"
#include "gui/tasks/live_objects.h"

#include <QLabel>
#include <QTimer>

#include <optional>

namespace daub::gui {

/// The image's and the model's values under the cursor.
class PixelPanel : public QWidget {
    Q_OBJECT

public:
    PixelPanel(const Document& document, const LiveObjects& objects);

    void setPixel(std::optional<Point> pixel);
    void setProbe(const std::optional<Probe>& probe);

    /// Empties the solver's values unless new ones come in a moment.
    void awaitProbe();

private:
    void showObject();
    QString describePosition(Point pixel) const;
    QString describeSamples(Point pixel) const;
    QString describeShare(const Probe& probe, float Probe::Label::*share) const;
    QString nameOf(LabelId id) const;

    const Document& mDocument;
    const LiveObjects& mObjects;
    std::optional<Point> mPixel;
    QTimer mExpiry;
    QLabel* mPosition;
    QLabel* mSamples;
    QLabel* mResult;
    QLabel* mObject;
    QLabel* mLikelihood;
    QLabel* mMembership;
    QLabel* mEdgeWeight;
};

} // namespace daub::gui
