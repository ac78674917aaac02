#include "gui/panels/pixel_panel.h"

#include "gui/text.h"
#include "gui/widgets/elided_label.h"
#include "gui/widgets/steady_frame.h"

#include <QFormLayout>

#include <algorithm>

namespace daub::gui {

PixelPanel::PixelPanel(const Document& document, const LiveObjects& objects)
    : mDocument(document), mObjects(objects) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins(8, 4, 6, 4);
    form->setHorizontalSpacing(10);
    form->setVerticalSpacing(2);
    const auto addRow = [form](const char* name, const QString& title) {
        auto* caption = new QLabel(title);
        caption->setForegroundRole(QPalette::PlaceholderText);
        auto* value = new ElidedLabel(name);
        form->addRow(caption, new SteadyFrame(value));
        return value;
    };
    mPosition = addRow("pixelPosition", tr("Position"));
    mSamples = addRow("pixelSamples", tr("Value"));
    mResult = addRow("pixelResult", tr("Result"));
    mObject = addRow("pixelObject", tr("Object"));
    mLikelihood = addRow("pixelLikelihood", tr("Likelihood"));
    mMembership = addRow("pixelMembership", tr("Soft solution"));
    mEdgeWeight = addRow("pixelEdgeWeight", tr("Edge weight"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    mExpiry.setSingleShot(true);
    mExpiry.setInterval(std::chrono::milliseconds(100));
    connect(&mExpiry, &QTimer::timeout, this, [this] { setProbe({}); });
    connect(&objects, &LiveObjects::changed, this, &PixelPanel::showObject);
}

void PixelPanel::setPixel(std::optional<Point> pixel) {
    pixel = pixel && mDocument.scribbles().size().contains(*pixel) ? pixel : std::nullopt;
    mPixel = pixel;
    mPosition->setText(pixel ? describePosition(*pixel) : QString());
    mSamples->setText(pixel ? describeSamples(*pixel) : QString());
    if (!pixel) {
        setProbe({});
    }
    showObject();
    awaitProbe();
}

void PixelPanel::awaitProbe() {
    if (!mExpiry.isActive() && !mResult->text().isEmpty()) {
        mExpiry.start();
    }
}

void PixelPanel::showObject() {
    const Object* object =
        mPixel && mObjects.shown() ? objectAt(mObjects.shown()->objects, *mPixel) : nullptr;
    mObject->setText(object ? QString::number(object->id) : QString());
}

void PixelPanel::setProbe(const std::optional<Probe>& probe) {
    mExpiry.stop();
    mResult->setText(probe && mPixel ? nameOf(probe->result) : QString());
    if (!probe || !mPixel || probe->labels.empty()) {
        for (QLabel* value : {mLikelihood, mMembership, mEdgeWeight}) {
            value->clear();
        }
        return;
    }
    mLikelihood->setText(describeShare(*probe, &Probe::Label::likelihood));
    mMembership->setText(describeShare(*probe, &Probe::Label::membership));
    mEdgeWeight->setText(locale().toString(probe->edgeWeight, 'f', 2));
}

QString PixelPanel::describePosition(Point pixel) const {
    const auto [level, frame, part] = mDocument.volume() ? mDocument.section() : Region();
    const QString inSlice =
        QString("%1, %2").arg((part.begin.x + pixel.x) << level).arg((part.begin.y + pixel.y) << level);
    return mDocument.volume() && mDocument.volume()->layout().extent.z > 1
               ? inSlice + QString(", %1").arg(part.begin.z)
               : inSlice;
}

QString PixelPanel::describeSamples(Point pixel) const {
    const Image& image = *mDocument.picture().image;
    if (image.isTransparent(pixel)) {
        return tr("Transparent");
    }
    QStringList values;
    for (int channel = 0; channel < image.channels(); ++channel) {
        const float value = image.samples()(pixel.x, pixel.y, channel);
        values << QString::number(value * image.details().fullScale, 'g', 6);
    }
    return values.join("  ");
}

/// The current label's share, which is the one that the likelihood view shows.
QString PixelPanel::describeShare(const Probe& probe, float Probe::Label::*share) const {
    const auto found = std::ranges::find(probe.labels, mDocument.currentLabel(), &Probe::Label::id);
    const float value = found == probe.labels.end() ? 0 : (*found).*share;
    return locale().toString(value, 'f', 2) + "  " + nameOf(mDocument.currentLabel());
}

QString PixelPanel::nameOf(LabelId id) const {
    const LabelInfo* label = mDocument.findLabel(id);
    return label ? toQString(label->name) : QString();
}

} // namespace daub::gui
