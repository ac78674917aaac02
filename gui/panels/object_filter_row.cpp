#include "gui/panels/object_filter_row.h"

#include "gui/text.h"
#include "gui/widgets/input_behaviour.h"

#include <QGridLayout>

#include <limits>

namespace daub::gui {

ObjectFilterRow::ObjectFilterRow(Document& document) : mDocument(document) {
    mLeast->setAccessibleName(tr("Least area"));
    mGreatest->setAccessibleName(tr("Greatest area"));
    mGreatest->setSpecialValueText(tr("any"));
    mUnit->setTextFormat(Qt::PlainText);
    mWithoutEdge->setObjectName("withoutEdge");
    setToolTip(tr("Only the objects that pass are counted, measured and exported"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    for (int column = 0; QWidget * part : std::initializer_list<QWidget*>{
                             mTitle, mLeast, new QLabel(tr("to")), mGreatest, mUnit}) {
        grid->addWidget(part, 0, column++);
    }
    grid->addWidget(mWithoutEdge, 1, 0, 1, -1);
    grid->setColumnStretch(grid->columnCount() - 1, 1);

    const auto inPixels = [this](double area) {
        return std::min<double>(area / pixelArea(), std::numeric_limits<int>::max());
    };
    // A bound that was typed as it is shown must not move by a pixel.
    constexpr double rounding = 1e-3;
    for (NumberField* field : {mLeast, mGreatest}) {
        commitOnEnter(field);
        connect(field, &NumberField::valueChanged, this, [=, this](double area) {
            ObjectFilter filter = mDocument.parameters().objects.filter;
            if (field == mLeast) {
                filter.minArea = std::max(static_cast<int>(std::ceil(inPixels(area) - rounding)), 1);
                filter.maxArea = filter.maxArea < filter.minArea ? 0 : filter.maxArea;
            } else {
                filter.maxArea =
                    area > 0
                        ? std::max(static_cast<int>(inPixels(area + rounding * pixelArea())), filter.minArea)
                        : 0;
            }
            setFilter(filter);
        });
    }
    connect(mWithoutEdge, &QCheckBox::clicked, this, [this](bool without) {
        ObjectFilter filter = mDocument.parameters().objects.filter;
        filter.withoutEdge = without;
        setFilter(filter);
    });
    for (const auto change : {&Document::parametersChanged, &Document::settingsEdited, &Document::turned}) {
        connect(&document, change, this, &ObjectFilterRow::refresh);
    }
    refresh();
}

double ObjectFilterRow::pixelArea() const {
    if (const std::shared_ptr<const Volume>& volume = mDocument.volume()) {
        const auto [x, y, z] = volume->layout().spacing.value_or(Spacing()).sides;
        return x * y * z;
    }
    const Calibration pixel = mDocument.pixelSize().value_or(Calibration());
    return pixel.pixelWidth * pixel.pixelHeight;
}

void ObjectFilterRow::setFilter(const ObjectFilter& filter) {
    Parameters parameters = mDocument.parameters();
    parameters.objects.filter = filter;
    mDocument.setParameters(parameters);
    refresh();
}

void ObjectFilterRow::refresh() {
    const ObjectFilter& filter = mDocument.parameters().objects.filter;
    const QSignalBlocker quietLeast(mLeast);
    const QSignalBlocker quietGreatest(mGreatest);
    mLeast->setValue(filter.minArea > 1 ? filter.minArea * pixelArea() : 0);
    mGreatest->setValue(filter.maxArea * pixelArea());
    mUnit->setText((mDocument.pixelSize() ? toQString(mDocument.pixelSize()->unit) : tr("px")) +
                   (mDocument.volume() ? "³" : "²"));
    mTitle->setText(mDocument.volume() ? tr("Volume from") : tr("Area from"));
    mWithoutEdge->setChecked(filter.withoutEdge);
}

} // namespace daub::gui
