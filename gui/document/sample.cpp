#include "gui/document/sample.h"

#include "engine/io/png.h"

#include <QCoreApplication>
#include <QResource>

namespace daub::gui {

Picture samplePicture() {
    Picture picture = Picture::fromPixels(QImage(":/sample/coffee.png"), "coffee.png");
    picture.isSample = true;
    return picture;
}

Annotation sampleAnnotation() {
    const QByteArray png = QResource(":/sample/coffee-scribbles.png").uncompressedData();
    Annotation annotation{Scribbles(io::decodeLabelPng(io::Bytes(png.begin(), png.end()))), {}};
    for (const char* name : {QT_TRANSLATE_NOOP("Sample", "Table"), QT_TRANSLATE_NOOP("Sample", "Crockery"),
                             QT_TRANSLATE_NOOP("Sample", "Coffee"), QT_TRANSLATE_NOOP("Sample", "Spoon")}) {
        annotation.ensureLabel(annotation.freeId());
        annotation.labels.back().name = QCoreApplication::translate("Sample", name);
    }
    return annotation;
}

} // namespace daub::gui
