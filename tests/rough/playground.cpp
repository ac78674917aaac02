#include "tests/rough/playground.h"

#include "engine/io/files/file.h"
#include "engine/io/images/tiff/tiff_writer.h"
#include "gui/text.h"
#include "tests/volumes/phantoms.h"

#include <QPainter>
#include <gtest/gtest.h>

#include <span>

namespace daub::gui {

QImage blobPicture(QSize size, Dice& dice) {
    const auto anyColour = [&dice] {
        return QColor::fromHsv(dice.between(0, 359), 150, dice.between(60, 240));
    };
    QImage picture(size, QImage::Format_RGB32);
    picture.fill(anyColour());
    QPainter painter(&picture);
    painter.setPen(Qt::NoPen);
    for (int blob = 0; blob < 6; ++blob) {
        painter.setBrush(anyColour());
        const QPoint centre{dice.between(0, size.width()), dice.between(0, size.height())};
        painter.drawEllipse(centre, size.width() / 6, size.height() / 5);
    }
    painter.end();
    for (uchar& byte : std::span(picture.bits(), picture.sizeInBytes())) {
        byte |= dice.between(0, 3);
    }
    return picture;
}

Playground::Playground(Dice& dice) {
    for (const char* folder : {"single", "series", "written"}) {
        EXPECT_TRUE(QDir(mFolder.path()).mkdir(folder));
    }
    const auto save = [&](const QString& name, QSize size, QImage::Format format = QImage::Format_RGB32) {
        EXPECT_TRUE(blobPicture(size, dice).convertToFormat(format).save(mFolder.filePath(name)));
    };
    save("single/colour.png", {160, 110});
    save("single/photo.jpg", {243, 161});
    save("single/tall.png", {37, 190}, QImage::Format_ARGB32);
    save("single/grey.png", {160, 110}, QImage::Format_Grayscale8);
    save("single/deep.png", {97, 64}, QImage::Format_Grayscale16);
    save("single/dot.png", {1, 1});
    save("single/damaged.png", {50, 50});
    for (const char* name : {"series/1.png", "series/2.png", "series/3.png", "series/damaged.png"}) {
        save(name, {160, 110});
    }
    save("series/4.png", {80, 131});
    const auto volume = test::phantomOf({.extent = {60, 50, 14}}, test::latticeLabel, 0.05F);
    Raster<float> slices({60, 50}, 14);
    std::ranges::copy(volume->read(volume->whole()).values(), slices.values().begin());
    io::PendingFile(toPath(mFolder.filePath("single/stack.tif")), io::encodeTiff(slices)).commit();
    for (const char* name : {"single/damaged.png", "series/damaged.png"}) {
        EXPECT_TRUE(QFile::resize(mFolder.filePath(name), 200));
    }
}

QString Playground::somethingToOpen(Dice& dice) const {
    return dice.oneIn(3) ? folderOfImages() : dice.oneOf(filesIn("single") + filesIn("written", {"*.daub"}));
}

QString Playground::anyFile(Dice& dice) const {
    return dice.oneOf(filesIn("single") + filesIn("written"));
}

QString Playground::nameToWrite(Dice& dice, const QString& extension) const {
    const QString stem = mFolder.filePath("written/" + QString::number(dice.between(1, 3)));
    return extension.isEmpty() ? stem : stem + '.' + extension;
}

QStringList Playground::filesIn(const QString& folder, const QStringList& patterns) const {
    QStringList names;
    for (const QFileInfo& file : QDir(mFolder.filePath(folder)).entryInfoList(patterns, QDir::Files)) {
        names << file.filePath();
    }
    return names;
}

} // namespace daub::gui
