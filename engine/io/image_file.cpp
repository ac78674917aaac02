#include "engine/io/image_file.h"

#include "engine/io/jpeg.h"
#include "engine/io/npy.h"
#include "engine/io/pixels.h"
#include "engine/io/png.h"
#include "engine/io/pnm.h"
#include "engine/io/qt_image.h"
#include "engine/io/tiff_reader.h"
#include "engine/io/webp.h"

#include <QBuffer>
#include <QImageReader>
#include <QThread>
#include <QtEndian>

#include <algorithm>
#include <mutex>

namespace daub::io {
namespace {

// Qt takes the first thread that uses it for the main one. If that is a loading thread, which ends,
// Qt writes to freed memory at exit. Statics are initialised on the real main thread.
[[maybe_unused]] const QThread* const qtMainThread = QThread::currentThread();

/// Notes when a reader runs out of bytes, and spares it QBuffer's warning about seeking past the end.
class WatchedBuffer : public QBuffer {
public:
    using QBuffer::QBuffer;

    bool ranOut() const { return mRanOut; }

    bool seek(qint64 position) override {
        mRanOut = mRanOut || position > size();
        return position >= 0 && position <= size() && QBuffer::seek(position);
    }

protected:
    qint64 readData(char* target, qint64 wanted) override {
        const qint64 count = QBuffer::readData(target, wanted);
        mRanOut = mRanOut || count < wanted;
        return count;
    }

private:
    bool mRanOut = false;
};

/// Qt takes a very large BMP for a damaged one, and does not tell its size.
void requireReadableBmp(const QByteArray& file) {
    const auto numberAt = [&](int start) -> std::int64_t {
        return qFromLittleEndian<qint32>(file.constData() + start);
    };
    constexpr int windowsHeaderBytes = 40;
    if (file.size() > windowsHeaderBytes && numberAt(14) >= windowsHeaderBytes && numberAt(14) < 256) {
        requireReadableSize(std::abs(numberAt(18)), std::abs(numberAt(22)), 1);
    }
}

StoredImage decodeWithQt(ByteView file) {
    static std::once_flag configured;
    std::call_once(configured, [] {
        // Qt's own limit, 128 MB, would report a large image as a damaged one.
        QImageReader::setAllocationLimit(0);
    });
    QByteArray bytes = QByteArray::fromRawData(reinterpret_cast<const char*>(file.data()), std::ssize(file));
    WatchedBuffer buffer(&bytes);
    const bool isBmp = bytes.startsWith("BM");
    if (isBmp) {
        requireReadableBmp(bytes);
    }
    // Naming the format keeps other formats' readers from probing the buffer.
    QImageReader reader(&buffer, isBmp ? "bmp" : "");
    if (!reader.canRead()) {
        throw Error("it is not an image in a known format");
    }
    const std::string format = reader.format().toUpper().toStdString();
    if (const QSize size = reader.size(); size.isValid()) {
        requireRoomFor(size.width(), size.height(), 3);
    }
    reader.setAutoTransform(true);
    const QImage picture = reader.read();
    // Qt leaves the rest of a short BMP as it found the memory.
    if (isBmp && buffer.ranOut()) {
        throw Error("damaged BMP (the file ends too early)");
    }
    if (picture.isNull()) {
        throw Error("damaged or unsupported " + format + " (" + reader.errorString().toStdString() + ")");
    }
    StoredImage stored = storedImageFrom(picture);
    if (isBmp && bytes.size() > 46 && qFromLittleEndian<qint32>(bytes.constData() + 38) > 0) {
        stored.details.resolution = {picture.dotsPerMeterX() * 0.0254, picture.dotsPerMeterY() * 0.0254};
    }
    return stored;
}

/// ImageJ stores each channel of a composite as a page of its own.
int pagesPerImage(ByteView tiff) {
    const int channels = TiffReader(tiff).imageJCount("channels").value_or(1);
    return channels > 1 && countTiffPages(tiff) % channels == 0 ? channels : 1;
}

StoredImage decodeTiff(ByteView file, int page, Intent intent) {
    const int channels = pagesPerImage(file);
    TiffReader reader(file, page * channels);
    StoredImage stored = reader.stored(intent);
    if (channels == 1) {
        return stored;
    }
    const Size size = stored.size();
    requireRoomFor(size.width, size.height, channels);
    StoredImage composite{.samples = Raster<float>(size, channels),
                          .isColour = false,
                          .details = stored.details,
                          .orientation = stored.orientation};
    for (int channel = 0; channel < channels; ++channel) {
        if (channel > 0 && reader.nextPage()) {
            stored = reader.stored(intent);
        }
        if (stored.samples.size() != size || stored.samples.count() != 1) {
            throw Error("its channels are pages, but not all are grey and of one size");
        }
        std::ranges::copy(stored.samples.values(), composite.samples.view().row(0, channel));
    }
    return composite;
}

} // namespace

// Qt's readers of these formats print their errors, hide them or lose precision.
StoredImage decodeStored(ByteView file, int page, Intent intent) {
    if (const int pages = page == 0 ? 1 : countPages(file); page < 0 || page >= pages) {
        throw Error("there is no such page: it has " +
                    (pages == 1 ? "only 1 page" : std::to_string(pages) + " pages"));
    }
    if (isPng(file)) {
        return decodePng(file);
    }
    if (isJpeg(file)) {
        return decodeJpeg(file);
    }
    if (isTiff(file)) {
        return decodeTiff(file, page, intent);
    }
    if (isWebp(file)) {
        return decodeWebp(file);
    }
    if (isPnm(file)) {
        return decodePnm(file);
    }
    return isNpy(file) ? storedImageFrom(decodeNpy(file)) : decodeWithQt(file);
}

Image decodeImage(ByteView file, int page) {
    return imageFrom(decodeStored(file, page, Intent::Picture));
}

Image decodeFiniteImage(ByteView file) {
    return isNpy(file) ? imageFrom(decodeNpy(file)) : decodeImage(file);
}

int countPages(ByteView file) {
    return isTiff(file) ? countTiffPages(file) / pagesPerImage(file) : 1;
}

} // namespace daub::io
