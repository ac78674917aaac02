#pragma once

#include "engine/image.h"

#include <QImage>
#include <QString>

#include <filesystem>
#include <memory>

namespace daub::gui {

/// An opened image, in the forms that the solver and the screen need.
struct Picture {
    std::shared_ptr<const Image> image;
    QImage display;
    QString title;
    std::filesystem::path path; ///< Empty unless it came from a file.
    bool isSample = false;

    /// Both throw Error.
    static Picture fromFile(const std::filesystem::path& file);
    static Picture fromPixels(const QImage& pixels, const QString& name);
};

} // namespace daub::gui
