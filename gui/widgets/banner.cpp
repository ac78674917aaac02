#include "gui/widgets/banner.h"

#include <QEvent>
#include <QStyle>

namespace daub::gui {

Banner::Banner(QWidget& host, const char* name, Qt::Alignment place) : QFrame(&host), mPlace(place) {
    setObjectName(name);
    setFrameShape(StyledPanel);
    setAutoFillBackground(true);
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    mText->setTextFormat(Qt::PlainText);
    mText->setWordWrap(true);
    mButtons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addWidget(mText);
    column->addLayout(mButtons);
    host.installEventFilter(this);
    hide();
}

QPushButton* Banner::addButton(const char* name, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    mButtons->addWidget(button);
    return button;
}

void Banner::setText(const QString& text) {
    mText->setText(text);
    setVisible(!text.isEmpty());
    arrange();
}

bool Banner::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        arrange();
    }
    return false;
}

void Banner::arrange() {
    constexpr int inset = 12;
    const QRect room = parentWidget()->rect().adjusted(inset, inset, -inset, -inset);
    const int span = std::min(room.width(), 80 * fontMetrics().averageCharWidth());
    setGeometry(QStyle::alignedRect(layoutDirection(), mPlace | Qt::AlignHCenter,
                                    {span, heightForWidth(span)}, room));
}

} // namespace daub::gui
