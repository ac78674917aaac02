// Makes a project of whatever the user opens. Any thread may call these, and they throw Error.
#pragma once

#include "engine/workspace/workspace.h"

#include <QImage>
#include <QString>

#include <optional>

namespace daub::gui {

/// An opened image, in the forms that the solver and the screen need.
struct Picture : io::LoadedImage {
    QImage display = {};
    QString title = {};
    std::filesystem::path path = {}; ///< Empty unless it came from a file.
};

/// Reads the file as it is now, even if it has changed since it was painted.
Picture loadPicture(io::ProjectImage entry);
/// Its file's name, and its page if that is not the first.
QString titleOf(const io::ProjectImage& entry);

struct Opening {
    Origin origin = Origin::Images;
    io::Project project = {};
    std::filesystem::path file = {};           ///< Where the project is saved, if anywhere.
    std::filesystem::path source = {};         ///< What the user chose, if that was one file or folder.
    std::optional<Picture> picture = {};       ///< The current image, if it has been read.
    std::filesystem::path earlierProject = {}; ///< One that was saved for the same folder.
    std::string fileHash = {};                 ///< Of the project's file, as this work knows it.
};

bool isProjectFile(const std::filesystem::path& path);

/// An image, a folder or a project file. For a folder, `recent` may name projects that lie elsewhere.
Opening openingOf(const std::filesystem::path& path, const std::vector<std::filesystem::path>& recent = {});
/// The images among and in these files and folders, unread.
std::vector<io::ProjectImage> imagesAmong(const std::vector<std::filesystem::path>& paths);
Opening openingOfPixels(const QImage& pixels);

} // namespace daub::gui
