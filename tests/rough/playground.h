#pragma once

#include "tests/rough/dice.h"

#include <QImage>
#include <QTemporaryDir>

namespace daub::gui {

/// Coloured blobs on a grainy ground.
QImage blobPicture(QSize size, Dice& dice);

/// A temporary folder of good, odd and damaged files, and the only place where the monkey writes.
class Playground {
public:
    explicit Playground(Dice& dice);

    /// An image, a folder of them, or a project that has been saved.
    QString somethingToOpen(Dice& dice) const;
    QString anyFile(Dice& dice) const;
    QString folderOfImages() const { return mFolder.filePath("series"); }
    /// One of a few names, so that some are used twice.
    QString nameToWrite(Dice& dice, const QString& extension) const;

private:
    QStringList filesIn(const QString& folder, const QStringList& patterns = {}) const;

    QTemporaryDir mFolder;
};

} // namespace daub::gui
