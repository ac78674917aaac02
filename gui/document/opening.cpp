#include "gui/document/opening.h"

#include "engine/io/arrays/array_source.h"
#include "engine/io/arrays/axes.h"
#include "engine/io/images/image_folder.h"
#include "engine/io/project/project_file.h"
#include "engine/io/project/project_images.h"
#include "gui/canvas/display_image.h"
#include "gui/text.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QDateTime>
#include <QDir>

#include <algorithm>

namespace daub::gui {
namespace {

namespace fs = std::filesystem;

/// Absolute, and with no slash at its end.
fs::path tidied(const fs::path& path) {
    const fs::path full = fs::absolute(path).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

bool hasImagesIn(const fs::path& projectFile, const fs::path& folder) {
    try {
        return std::ranges::any_of(io::readProject(projectFile).images, [&](const io::ProjectImage& entry) {
            return !entry.embedded && io::isSameFile(entry.path.parent_path(), folder);
        });
    } catch (const Error&) {
        // One that lies among the images is worth offering, so that the user learns what is wrong with it.
        return projectFile.parent_path() == folder;
    }
}

fs::path newestProjectFor(const fs::path& folder, const std::vector<fs::path>& recent) {
    QFileInfoList candidates;
    for (const fs::path& place : {folder, folder.parent_path()}) {
        candidates << QDir(fromPath(place)).entryInfoList({"*.daub"}, QDir::Files);
    }
    for (const fs::path& path : recent) {
        if (isProjectFile(path) && QFileInfo::exists(fromPath(path))) {
            candidates << QFileInfo(fromPath(path));
        }
    }
    std::ranges::sort(candidates, std::greater(), [](const QFileInfo& file) { return file.lastModified(); });
    for (const QFileInfo& candidate : std::as_const(candidates)) {
        if (fs::path file = toPath(candidate.absoluteFilePath()); hasImagesIn(file, folder)) {
            return file;
        }
    }
    return {};
}

Opening openingOfImage(io::ProjectImage entry) {
    Opening opening{.picture = loadPicture(entry)};
    entry.hash = opening.picture->hash;
    for (entry.page = 0; entry.page < opening.picture->pageCount; ++entry.page) {
        opening.project.images.push_back(entry);
    }
    return opening;
}

std::optional<AxesQuestion> questionOn(const io::ArraySource& source, bool hasAxes) {
    const io::ArrayDescription& array = source.description();
    const std::string likely = io::shortAxes(source.axes(), array);
    const int unnamed = hasAxes ? 0 : io::unnamedAxes(array);
    if (unnamed == 0 && (source.layout().extent.z == 1 || source.layout().spacing)) {
        return std::nullopt;
    }
    AxesQuestion question{toQString(io::describeShape(array)), {likely}, array.spacing};
    const auto leading = static_cast<std::ptrdiff_t>(likely.find('Y'));
    for (std::string order = "CTZ"; unnamed > 0 && leading <= 3;) {
        const std::string choice = order.substr(3 - leading) + likely.substr(leading);
        if (std::ranges::count(question.choices, choice) == 0) {
            question.choices.push_back(choice);
        }
        if (!std::ranges::next_permutation(order).found) {
            break;
        }
    }
    if (unnamed > 0 && array.firstPage == io::FirstPage::Part) {
        question.choices.emplace_back();
    }
    return question;
}

Opening openingOfFile(const fs::path& path, const ReadingChoice& choice) {
    io::ProjectImage entry{.path = path,
                           .axes =
                               choice.axes.empty() ? io::axesToReadWhole(path, choice.joining) : choice.axes,
                           .spacing = choice.spacing};
    if (!io::isReadWhole(entry)) {
        return openingOfImage(entry);
    }
    const io::ArraySource source(path, entry.axes);
    entry.axes = source.axes();
    Opening opening = openingOfImage(entry);
    opening.question = choice.isSettled || (choice.spacing && !choice.axes.empty())
                           ? std::nullopt
                           : questionOn(source, !choice.axes.empty());
    if (opening.question && choice.spacing) {
        opening.question->spacing = choice.spacing;
    }
    return opening;
}

} // namespace

Picture loadPicture(io::ProjectImage entry) {
    entry.hash.clear();
    const io::LoadedImage loaded = io::loadImage(entry);
    return {loaded, toDisplayImage(*loaded.image), titleOf(entry), entry.embedded ? fs::path() : entry.path};
}

QString titleOf(const io::ProjectImage& entry) {
    const QString name = fromPath(entry.path.filename());
    return entry.page == 0 ? name
                           : QCoreApplication::translate("Opening", "%1, page %2")
                                 .arg(name, QString::number(entry.page + 1));
}

bool isProjectFile(const fs::path& path) {
    return io::extensionOf(path) == ".daub" && !io::isFolder(path);
}

Opening openingOf(const fs::path& path, const std::vector<fs::path>& recent, const ReadingChoice& choice) {
    const fs::path source = tidied(path);
    Opening opening;
    if (isProjectFile(source)) {
        opening.origin = Origin::Saved;
        opening.file = source;
        opening.project = io::readProject(source, &opening.fileHash);
    } else if (io::isFolder(source) && choice.axes.empty() && !io::isArrayFolder(source)) {
        opening.project.images = imagesAmong({source});
        opening.earlierProject = newestProjectFor(source, recent);
    } else {
        opening = openingOfFile(source, choice);
    }
    opening.source = source;
    return opening;
}

std::vector<io::ProjectImage> imagesAmong(const std::vector<fs::path>& paths) {
    std::vector<io::ProjectImage> images;
    for (const fs::path& path : paths) {
        if (io::isFolder(path) && !io::isArrayFolder(path)) {
            for (const fs::path& file : io::listFolder(path).images) {
                images.push_back({.path = tidied(file)});
            }
        } else if (!isProjectFile(path)) {
            images.push_back({.path = tidied(path)});
        }
    }
    for (io::ProjectImage& image : images) {
        image.axes = io::axesToReadWhole(image.path, io::Joining::Slices);
    }
    if (images.empty()) {
        throw Error("there are no images in " + paths.front().string());
    }
    return images;
}

Opening openingOfPixels(const QImage& pixels) {
    QBuffer png;
    if (!pixels.save(&png, "PNG")) {
        throw Error("the picture is empty or too large");
    }
    return openingOfImage(
        {.path = "pasted.png",
         .embedded = std::make_shared<const io::Bytes>(png.data().begin(), png.data().end())});
}

} // namespace daub::gui
