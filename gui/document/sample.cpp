#include "gui/document/sample.h"

#include <QCoreApplication>

#include <algorithm>

namespace daub::gui {

Picture samplePicture() {
    Picture picture = Picture::fromPixels(QImage(":/sample/coffee.png"), "coffee.png");
    picture.isSample = true;
    return picture;
}

Annotation sampleAnnotation() {
    const QImage ids(":/sample/coffee-scribbles.png");
    LabelMap map({ids.width(), ids.height()});
    for (int y = 0; y < ids.height(); ++y) {
        std::copy_n(ids.constScanLine(y), ids.width(), map.view().row(y));
    }

    Annotation annotation{Scribbles(map), {}};
    for (const char* name : {QT_TRANSLATE_NOOP("Sample", "Table"), QT_TRANSLATE_NOOP("Sample", "Crockery"),
                             QT_TRANSLATE_NOOP("Sample", "Coffee"), QT_TRANSLATE_NOOP("Sample", "Spoon")}) {
        annotation.ensureLabel(annotation.freeId());
        annotation.labels.back().name = QCoreApplication::translate("Sample", name);
    }
    return annotation;
}

} // namespace daub::gui
