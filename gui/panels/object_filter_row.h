#pragma once

#include "gui/document/document.h"
#include "gui/widgets/number_field.h"

#include <QCheckBox>
#include <QLabel>

namespace daub::gui {

/// The filter on the objects' size and on the image's edge. Areas are shown in the unit of the image in hand.
class ObjectFilterRow : public QWidget {
    Q_OBJECT

public:
    explicit ObjectFilterRow(Document& document);

private:
    double pixelArea() const;
    void setFilter(const ObjectFilter& filter);
    void refresh();

    Document& mDocument;
    NumberField* mLeast = new NumberField("minArea", 0);
    NumberField* mGreatest = new NumberField("maxArea", 0);
    QLabel* mTitle = new QLabel;
    QLabel* mUnit = new QLabel;
    QCheckBox* mWithoutEdge = new QCheckBox(tr("Leave out those at the edge"));
};

} // namespace daub::gui
