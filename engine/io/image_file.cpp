#include "engine/io/image_file.h"

#include "engine/io/jpeg.h"
#include "engine/io/pixels.h"
#include "engine/io/png.h"
#include "engine/io/qt_image.h"

#include <QBuffer>
#include <QImageReader>
#include <QThread>

#include <tiffio.h>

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

/// Mirrors and flips first, then turns clockwise, as Qt's flags mean.
Raster<float> upright(Raster<float> stored, QImageIOHandler::Transformations change) {
    if (change == QImageIOHandler::TransformationNone) {
        return stored;
    }
    const bool mirror = change.testFlag(QImageIOHandler::TransformationMirror);
    const bool flip = change.testFlag(QImageIOHandler::TransformationFlip);
    const bool turn = change.testFlag(QImageIOHandler::TransformationRotate90);
    const auto [width, height] = stored.size();
    Raster<float> result(turn ? Size{height, width} : stored.size(), stored.count());
    // Working in bands of rows keeps both sides of a turn in the cache.
    constexpr int bandHeight = 16;
    for (int plane = 0; plane < stored.count(); ++plane) {
        for (int top = 0; top < height; top += bandHeight) {
            for (int x = 0; x < width; ++x) {
                for (int y = top; y < std::min(top + bandHeight, height); ++y) {
                    const float value = stored(mirror ? width - 1 - x : x, flip ? height - 1 - y : y, plane);
                    (turn ? result(height - 1 - y, x, plane) : result(x, y, plane)) = value;
                }
            }
        }
    }
    return result;
}

Image decodeWithQt(ByteView file) {
    static std::once_flag configured;
    std::call_once(configured, [] {
        // Qt's own limit, 128 MB, would report a large image as a damaged one.
        QImageReader::setAllocationLimit(0);
        // Under Qt's plugin, libtiff would print its own lines beside the error.
        TIFFSetErrorHandler(nullptr);
        TIFFSetWarningHandler(nullptr);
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

// Qt's readers of these two formats print their errors or hide them, so they are decoded directly.
Image decodeImage(ByteView file) {
    if (isPng(file)) {
        return photoFrom(decodePng(file));
    }
    if (isJpeg(file)) {
        Raster<float> stored = decodeJpeg(file);
        return photoFrom(upright(std::move(stored), QtReader(file, "jpeg")->transformation()));
    }
    return decodeWithQt(file);
}

} // namespace

Image readImage(const std::filesystem::path& path) {
    return parseFile(path, decodeImage);
}

bool hasImageExtension(const std::filesystem::path& path) {
    constexpr std::array known{".bmp", ".jpeg", ".jpg", ".pbm",  ".pgm", ".png",
                               ".pnm", ".ppm",  ".tif", ".tiff", ".webp"};
    const QString extension = QString::fromStdString(path.extension().string()).toLower();
    return std::ranges::find(known, extension) != known.end();
}

} // namespace daub::io
