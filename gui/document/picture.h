#pragma once

#include "engine/io/project/project_images.h"

#include <QImage>
#include <QString>

#include <filesystem>
#include <memory>

namespace daub::gui {

/// An opened image, in the forms that the solver and the screen need.
struct Picture : io::LoadedImage {
    QImage display = {};
    QString title = {};
    std::filesystem::path path = {}; ///< Empty unless it came from a file.
};

} // namespace daub::gui
