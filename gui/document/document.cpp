#include "gui/document/document.h"

#include "engine/io/project/project_file.h"
#include "gui/text.h"

#include <QCoreApplication>
#include <QEvent>
#include <utility>

namespace daub::gui {

Document::Document(Parameters parameters) : Workspace(std::move(parameters)) {
    QCoreApplication::instance()->installEventFilter(this);
}

bool Document::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        mDrag = beginGesture();
    } else if (event->type() == QEvent::MouseButtonRelease || event->type() == QEvent::KeyPress) {
        mDrag = Gesture::None;
    }
    return false;
}

void Document::announce(Change change, std::size_t index) {
    constexpr std::array plain{&Document::pictureChanged,
                               &Document::opened,
                               &Document::scribblesChanged,
                               &Document::retouchChanged,
                               &Document::labelsChanged,
                               &Document::currentLabelChanged,
                               &Document::parametersChanged,
                               &Document::historyChanged,
                               &Document::replaced,
                               &Document::saved,
                               &Document::currentChanged,
                               &Document::aboutToTurn,
                               &Document::turned,
                               &Document::strokesEdited,
                               &Document::settingsEdited,
                               &Document::frozenResultChanged,
                               &Document::rosterChanged,
                               &Document::imagesChanged};
    constexpr std::array ofImage{&Document::imageRemoved, &Document::imageChanged, &Document::markedDone};
    static_assert(plain.size() == static_cast<std::size_t>(Change::ImageRemoved));
    if (change == Change::Image) {
        // A change of spacing brings no new picture.
        const Picture next = std::exchange(mNextPicture, {});
        mIsSameVolume = volume() && (!next.image || next.volume == mPicture.volume);
        mPicture = !hasPicture() ? Picture() : next.image ? next : mPicture;
    }
    const auto place = static_cast<std::size_t>(change);
    emit place < plain.size() ? (this->*plain[place])() : (this->*ofImage.at(place - plain.size()))(index);
}

void Document::replace(const Opening& opening) {
    const std::string lockedOutBy = mClaim.open(opening.file, opening.source, opening.fileHash);
    Workspace::replace(opening.project, opening.origin, !file().empty());
    emit lockedOut(toQString(lockedOutBy));
}

void Document::show(std::size_t index, const Picture& picture) {
    mNextPicture = picture;
    Workspace::show(index, picture);
}

void Document::showOther(const Picture& picture, LabelStore strokes) {
    mNextPicture = picture;
    Workspace::showOther(picture.image, std::move(strokes));
}

void Document::showSection(const Region& section, std::shared_ptr<const Image> image, QImage display) {
    mNextPicture = mPicture;
    mNextPicture.image = image;
    mNextPicture.display = std::move(display);
    Workspace::showSection(section, std::move(image));
}

void Document::saveAs(const std::filesystem::path& path) {
    io::Project project = snapshot();
    mClaim.save(path, [&] { return io::writeProject(path, project); });
    markSaved(std::move(project));
}

QString Document::name() const {
    if (!file().empty() || count() == 0) {
        return fromPath(file().stem());
    }
    const std::filesystem::path& last = entry(count() - 1).path;
    return fromPath(last == entry(0).path ? last.stem() : last.parent_path().filename());
}

void Document::renameLabel(LabelId id, const QString& name) {
    const QString tidy = name.simplified();
    if (const LabelInfo* label = findLabel(id);
        label && !tidy.isEmpty() && !changeLabel({id, tidy.toStdString(), label->colour}, "Rename Label")) {
        emit nameRefused(tidy);
    }
}

void Document::recolourLabel(LabelId id, const QColor& colour) {
    if (const LabelInfo* label = findLabel(id); label && colour.isValid()) {
        changeLabel({id, label->name, toRgba(colour)}, "Recolour Label");
    }
}

Palette Document::palette() const {
    Palette colours{};
    for (const LabelInfo& label : labels()) {
        if (!isHidden(label.id)) {
            colours[label.id] = label.colour;
        }
    }
    return colours;
}

} // namespace daub::gui
