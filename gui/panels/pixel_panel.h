#pragma once

#include "gui/document/document.h"

#include <QLabel>

#include <optional>

namespace daub::gui {

/// The image's and the model's values under the cursor.
class PixelPanel : public QWidget {
    Q_OBJECT

public:
    explicit PixelPanel(const Document& document);

    void setPixel(std::optional<Point> pixel);
    void setProbe(const std::optional<Probe>& probe);

private:
    QString describeSamples(Point pixel) const;
    QString describeShare(const Probe& probe, float Probe::Label::*share) const;
    QString nameOf(LabelId id) const;

    const Document& mDocument;
    bool mHasPixel = false;
    QLabel* mPosition;
    QLabel* mSamples;
    QLabel* mResult;
    QLabel* mLikelihood;
    QLabel* mMembership;
    QLabel* mEdgeWeight;
};

} // namespace daub::gui
