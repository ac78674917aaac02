// Makes a project of whatever the user opens. Any thread may call these, and they throw Error.
#pragma once

#include "engine/io/arrays/whole_or_page.h"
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

/// What a file leaves open about its axes or their spacing.
struct AxesQuestion {
    QString shape;
    std::vector<std::string> choices; ///< The likeliest first. An empty one stands for separate pictures.
    std::optional<Spacing> spacing;   ///< As far as it is known.
};

/// How the user wants an image read.
struct ReadingChoice {
    std::string axes = {};
    std::optional<Spacing> spacing = {};
    io::Joining joining = io::Joining::Slices; ///< Without axes.
    bool isSettled = false;                    ///< Whether nothing is to be asked.
};

struct Opening {
    Origin origin = Origin::Images;
    io::Project project = {};
    std::filesystem::path file = {};           ///< Where the project is saved, if anywhere.
    std::filesystem::path source = {};         ///< What the user chose, if that was one file or folder.
    std::optional<Picture> picture = {};       ///< The current image, if it has been read.
    std::filesystem::path earlierProject = {}; ///< One that was saved for the same folder.
    std::string fileHash = {};                 ///< Of the project's file, as this work knows it.
    std::optional<AxesQuestion> question = {}; ///< If the image was read by a guess.
};

bool isProjectFile(const std::filesystem::path& path);

/// An image, a folder or a project file. For a folder, `recent` may name projects that lie elsewhere. With
/// axes, a folder is one stack.
Opening openingOf(const std::filesystem::path& path, const std::vector<std::filesystem::path>& recent = {},
                  const ReadingChoice& choice = {});
/// The images among and in these files and folders, unread.
std::vector<io::ProjectImage> imagesAmong(const std::vector<std::filesystem::path>& paths);
Opening openingOfPixels(const QImage& pixels);

} // namespace daub::gui
