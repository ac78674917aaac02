#include "gui/widgets/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace daub::gui {
namespace {

QPixmap renderIcon(const QString& name, QSize size) {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(":/icons/" + name + ".svg").render(&painter);
    return pixmap;
}

class LineIconEngine : public QIconEngine {
public:
    explicit LineIconEngine(QString name) : mName(std::move(name)) {}

    QIconEngine* clone() const override { return new LineIconEngine(mName); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QColor ink = QGuiApplication::palette().color(group, QPalette::ButtonText);
        if (mLatest.size() != size || mLatestInk != ink) {
            mLatest = renderIcon(mName, size);
            mLatestInk = ink;
            QPainter painter(&mLatest);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(mLatest.rect(), ink);
        }
        return mLatest;
    }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

private:
    QString mName;
    QPixmap mLatest;
    QColor mLatestInk;
};

} // namespace

QIcon lineIcon(const QString& name) {
    return QIcon(new LineIconEngine(name));
}

QIcon applicationIcon() {
    return QIcon(renderIcon("daub", {256, 256}));
}

} // namespace daub::gui
