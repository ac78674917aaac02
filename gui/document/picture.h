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

    static Picture of(std::shared_ptr<const Image> image, QString title, std::filesystem::path path = {});
};

} // namespace daub::gui
