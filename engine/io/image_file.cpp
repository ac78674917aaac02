#include "engine/io/image_file.h"

#include "engine/io/jpeg.h"
#include "engine/io/npy.h"
#include "engine/io/orientation.h"
#include "engine/io/pixels.h"
#include "engine/io/png.h"
#include "engine/io/qt_image.h"
#include "engine/io/tiff_reader.h"

#include <QBuffer>
#include <QImageReader>
#include <QThread>

#include <algorithm>
#include <array>
#include <mutex>

namespace daub::io {
namespace {

// Qt takes the first thread that uses it for the main one. If that is a loading thread, which ends,
// Qt writes to freed memory at exit. Statics are initialised on the real main thread.
[[maybe_unused]] const QThread* const qtMainThread = QThread::currentThread();

/// Readers seek past the end of a truncated file, about which QBuffer would print a warning.
class QuietBuffer : public QBuffer {
public:
    using QBuffer::QBuffer;
    bool seek(qint64 position) override {
        return position >= 0 && position <= size() && QBuffer::seek(position);
    }
};

/// Qt's reader, over a file in memory.
class QtReader {
public:
    QtReader(ByteView file, const QByteArray& format)
        : mBytes(QByteArray::fromRawData(reinterpret_cast<const char*>(file.data()), std::ssize(file))),
          mBuffer(&mBytes), mReader(&mBuffer, format) {}

    QImageReader* operator->() { return &mReader; }

private:
    QByteArray mBytes;
    QuietBuffer mBuffer;
    QImageReader mReader;
};

Orientation orientationOfJpeg(ByteView file) {
    const QImageIOHandler::Transformations change = QtReader(file, "jpeg")->transformation();
    return {.mirror = change.testFlag(QImageIOHandler::TransformationMirror),
            .flip = change.testFlag(QImageIOHandler::TransformationFlip),
            .turn = change.testFlag(QImageIOHandler::TransformationRotate90)};
}

Image decodeWithQt(ByteView file) {
    static std::once_flag configured;
    std::call_once(configured, [] {
        // Qt's own limit, 128 MB, would report a large image as a damaged one.
        QImageReader::setAllocationLimit(0);
    });
    QtReader reader(file, {});
    if (!reader->canRead()) {
        throw Error("it is not an image in a known format");
    }
    const std::string format = reader->format().toUpper().toStdString();
    if (const QSize size = reader->size(); size.isValid()) {
        requireReadableSize({size.width(), size.height()});
    }
    reader->setAutoTransform(true);
    const QImage picture = reader->read();
    if (picture.isNull()) {
        throw Error("damaged or unsupported " + format + " (" + reader->errorString().toStdString() + ")");
    }
    return fromQImage(picture);
}

} // namespace

// Qt's readers of these formats print their errors or hide them, so they are decoded directly.
Image decodeImage(ByteView file, int page) {
    if (const int pages = page == 0 ? 1 : countPages(file); page < 0 || page >= pages) {
        throw Error("there is no such page: it has " +
                    (pages == 1 ? "only 1 page" : std::to_string(pages) + " pages"));
    }
    if (isPng(file)) {
        return photoFrom(decodePng(file));
    }
    if (isJpeg(file)) {
        Raster<float> stored = decodeJpeg(file);
        return photoFrom(upright(std::move(stored), orientationOfJpeg(file)));
    }
    if (isTiff(file)) {
        return TiffReader(file, page).image();
    }
    return isNpy(file) ? imageFrom(decodeNpy(file)) : decodeWithQt(file);
}

Image readImage(const std::filesystem::path& path, int page) {
    return parseFile(path, [&](ByteView file) { return decodeImage(file, page); });
}

int countPages(ByteView file) {
    return isTiff(file) ? countTiffPages(file) : 1;
}

bool hasImageExtension(const std::filesystem::path& path) {
    constexpr std::array known{".bmp", ".jpeg", ".jpg", ".pbm",  ".pgm", ".png",
                               ".pnm", ".ppm",  ".tif", ".tiff", ".webp"};
    return std::ranges::find(known, extensionOf(path)) != known.end();
}

} // namespace daub::io
