#include "gui/widgets/control_column.h"

#include <QToolButton>

namespace daub::gui {

QVBoxLayout* makeControlColumn(QScrollArea& area) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout;
    column->setSpacing(10);
    auto* filling = new QVBoxLayout(page);
    filling->addLayout(column);
    filling->addStretch();

    area.setWidget(page);
    area.setWidgetResizable(true);
    area.setFrameShape(QFrame::NoFrame);
    area.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return column;
}

QVBoxLayout* addFoldedSection(QVBoxLayout* column, const char* name, const QString& title) {
    auto* heading = new QToolButton;
    heading->setObjectName(name);
    heading->setText(title);
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading->setArrowType(Qt::RightArrow);
    heading->setIconSize({10, 10});
    heading->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    heading->setAutoRaise(true);

    auto* body = new QWidget;
    column->addWidget(heading);
    column->addWidget(body);
    body->hide();
    QObject::connect(heading, &QToolButton::clicked, body, [heading, body] {
        body->setVisible(body->isHidden());
        heading->setArrowType(body->isHidden() ? Qt::RightArrow : Qt::DownArrow);
    });

    auto* contents = new QVBoxLayout(body);
    contents->setContentsMargins({});
    contents->setSpacing(column->spacing());
    return contents;
}

} // namespace daub::gui
