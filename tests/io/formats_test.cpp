// Qt's encoders and decoders serve as the independent side of each comparison.
#include "engine/base/error.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/files/text.h"
#include "engine/io/images/image_file.h"
#include "gui/canvas/display_image.h"
#include "tests/io/project/support.h"
#include "tests/io/qt_oracle.h"
#include "tests/support/read_back.h"

#include <QImageReader>

#include <random>

namespace daub::test {
namespace {

class FormatsTest : public testing::Test {
protected:
    static QImage noisyPicture() {
        std::mt19937 random(1);
        QImage picture(37, 23, QImage::Format_RGB32);
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                picture.setPixel(x, y, random() | 0xFF000000);
            }
        }
        return picture;
    }

    std::filesystem::path saved(const QImage& picture, const std::string& name) {
        EXPECT_TRUE(picture.save(QString::fromStdString((folder / name).string())));
        return folder / name;
    }

    ScratchFolder folder;
};

TEST_F(FormatsTest, TwelveBitColourIsShownWithWhiteAt4095) {
    QImage picture(2, 1, QImage::Format_RGBX64);
    picture.setPixelColor(0, 0, QColor::fromRgba64(100, 4000, 900));
    picture.setPixelColor(1, 0, QColor::fromRgba64(4095, 50, 1000));
    EXPECT_EQ(gui::toDisplayImage(io::readImage(saved(picture, "camera.png"))).pixel(1, 0), qRgb(255, 3, 62));
}

TEST_F(FormatsTest, JpegsComeOutUprightInEveryOrientation) {
    saved(noisyPicture(), "plain.jpg");
    using namespace std::string_literals;
    std::string exif = "\xFF\xE1\0\x22"
                       "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0"s;
    const std::size_t orientationAt = exif.find('?');
    for (char orientation = 1; orientation <= 8; ++orientation) {
        exif[orientationAt] = orientation;
        folder.write("turned.jpg", folder.read("plain.jpg").insert(2, exif));
        QImageReader reader(QString::fromStdString((folder / "turned.jpg").string()));
        reader.setAutoTransform(true);
        const Image image = io::readImage(folder / "turned.jpg");
        EXPECT_EQ(image.size().width, orientation <= 4 ? 37 : 23);
        EXPECT_EQ(image.samples(), imageOf(reader.read()).samples()) << static_cast<int>(orientation);
    }
}

TEST_F(FormatsTest, LabelMapsAreWrittenAsGreyIds) {
    LabelMap labels({256, 3});
    for (int x = 0; x < 256; ++x) {
        labels(x, 1) = static_cast<LabelId>(x);
    }
    io::writeLabelMap(folder / "labels.png", labels);
    const QImage picture(QString::fromStdString((folder / "labels.png").string()));
    ASSERT_EQ(picture.format(), QImage::Format_Grayscale8);
    EXPECT_TRUE(std::equal(picture.constScanLine(1), picture.constScanLine(1) + 256, labels.view().row(1)));
    EXPECT_EQ(io::readLabelMap(folder / "labels.png"), labels);
    for (const QImage::Format format : {QImage::Format_RGB32, QImage::Format_ARGB32}) {
        EXPECT_EQ(io::readLabelMap(saved(picture.convertToFormat(format), "as-colour.png")), labels);
    }
}

TEST_F(FormatsTest, APalettesIndicesAreTheIds) {
    for (const QImage::Format format : {QImage::Format_Indexed8, QImage::Format_Mono}) {
        QImage picture(9, 2, format);
        picture.setColorTable({qRgb(255, 255, 255), qRgb(200, 0, 0)});
        picture.fill(0);
        picture.setPixel(8, 1, 1);
        LabelMap expected({9, 2});
        expected(8, 1) = 1;
        EXPECT_EQ(io::readLabelMap(saved(picture, "palette.png")), expected);
    }
}

TEST_F(FormatsTest, LabelMapsThatWouldBeMisreadAreRefused) {
    EXPECT_THAT([&] { io::readScribbleFile(saved(noisyPicture(), "a.png"), std::nullopt); },
                refusesWith("too many"));
    EXPECT_THAT([&] { io::readScribbleFile(saved(noisyPicture(), "a.jpg"), std::nullopt); },
                refusesWith("lossy compression"));
    QImage deep(1, 1, QImage::Format_Grayscale16);
    *reinterpret_cast<quint16*>(deep.bits()) = 300;
    EXPECT_THAT([&] { io::readScribbleFile(saved(deep, "deep.png"), std::nullopt); },
                refusesWith("the value 300"));
}

} // namespace
} // namespace daub::test
