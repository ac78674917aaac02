#pragma once

#include "engine/workspace/workspace.h"
#include "gui/document/opening.h"
#include "gui/document/project_claim.h"

#include <QColor>
#include <QObject>

namespace daub::gui {

/// The window's workspace, with its changes as signals, its picture for the screen and its hold on a file.
/// It lives on the GUI thread.
class Document : public QObject, public Workspace {
    Q_OBJECT

public:
    explicit Document(Parameters parameters);

    bool hasPicture() const { return image() != nullptr; }
    const Picture& picture() const { return mPicture; }
    void replace(const Opening& opening);
    /// These take an image in hand, as the workspace's do.
    void show(std::size_t index, const Picture& picture);
    using Workspace::showOther;
    void showOther(const Picture& picture, LabelStore strokes);
    void showSection(const Region& section, std::shared_ptr<const Image> image, QImage display);
    /// While `pictureChanged` is sent: whether it is only another part of the same volume.
    bool isSameVolume() const { return mIsSameVolume; }

    /// Throws Error, and then changes nothing.
    void saveAs(const std::filesystem::path& path);
    /// Empty until it is saved.
    const std::filesystem::path& file() const { return mClaim.file(); }
    const std::string& fileHash() const { return mClaim.hash(); }
    /// That of its file, or else of its folder or image, without an extension.
    QString name() const;

    void renameLabel(LabelId id, const QString& name);
    void recolourLabel(LabelId id, const QColor& colour);
    /// Hidden and unused ids are transparent black.
    Palette palette() const;
    /// All the changes of one drag undo together.
    void setParameters(const Parameters& parameters) { Workspace::setParameters(parameters, mDrag); }

signals:
    /// One for each Change, in its order.
    void pictureChanged();
    void opened();
    void scribblesChanged();
    void retouchChanged();
    void labelsChanged();
    void currentLabelChanged();
    void parametersChanged();
    void historyChanged();
    void replaced();
    void saved();
    void currentChanged();
    void aboutToTurn();
    void turned();
    void strokesEdited();
    void settingsEdited();
    void frozenResultChanged();
    void rosterChanged();
    void imagesChanged();
    void imageRemoved(std::size_t index);
    void imageChanged(std::size_t index);
    void markedDone(std::size_t index);

    /// Follows `replaced`. Empty unless another window has the file, so that this one has a copy.
    void lockedOut(const QString& cause);
    /// A label was not renamed, since another has the name.
    void nameRefused(const QString& name);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void announce(Change change, std::size_t index) override;

    Picture mPicture;
    Picture mNextPicture; ///< While the workspace turns to it.
    bool mIsSameVolume = false;
    ProjectClaim mClaim;
    Gesture mDrag = Gesture::None; ///< While a mouse button is down.
};

} // namespace daub::gui
