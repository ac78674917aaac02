#include "gui/document/qt_formats.h"

#include "engine/io/images/image_format.h"
#include "engine/io/images/png.h"
#include "engine/io/images/size_limits.h"

#include <QBuffer>
#include <QImageReader>
#include <QThread>

namespace daub::gui {
namespace {

io::StoredImage decodeWithQt(io::ByteView file) {
    QByteArray bytes = QByteArray::fromRawData(reinterpret_cast<const char*>(file.data()), std::ssize(file));
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    if (!reader.canRead()) {
        throw Error("it is not an image in a known format");
    }
    const std::string format = reader.format().toUpper().toStdString();
    if (const QSize size = reader.size(); size.isValid()) {
        io::requireRoomFor(size.width(), size.height(), 3);
    }
    reader.setAutoTransform(true);
    QBuffer png;
    if (!reader.read().save(&png, "PNG")) {
        throw Error("damaged or unsupported " + format + " (" + reader.errorString().toStdString() + ")");
    }
    // PNG carries palettes, alpha and 16 bits as they are.
    io::StoredImage stored = io::decodePng(io::Bytes(png.data().begin(), png.data().end()));
    stored.details.resolution.reset(); // Qt makes one up.
    return stored;
}

} // namespace

void addQtImageFormats() {
    // Qt takes the first thread that uses it for the main one, and writes to it at exit.
    QThread::currentThread();
    // Qt's own limit, 128 MB, would report a large image as a damaged one.
    QImageReader::setAllocationLimit(0);
    io::addImageFormat({{}, [](io::ByteView) { return true; }, io::onePage(decodeWithQt)});
}

} // namespace daub::gui
