#pragma once

#include "gui/project/image_list.h"
#include "gui/project/navigator.h"

#include <QDockWidget>
#include <QLabel>
#include <QListView>
#include <QMenu>

namespace daub::gui {

/// A row of the project's images with the commands to go through them. It shows only if there are several.
class Filmstrip : public QDockWidget {
    Q_OBJECT

public:
    Filmstrip(OpenProject& project, Navigator& navigator, QMenu& menu);

    bool isIdle() const { return mImages.isIdle(); }
    /// Shows or hides it, as the number of images requires.
    void showIfNeeded();

private:
    void addCommands(QMenu& menu);
    void setUpList();
    void setUpTitle();
    void goToUnfinished();
    void removeCurrent();
    void followCurrent();
    void refresh();

    OpenProject& mProject;
    Navigator& mNavigator;
    ImageList mImages;
    QListView* mList = new QListView;
    QLabel* mCount;
    QAction* mPrevious = nullptr;
    QAction* mNext = nullptr;
    QAction* mUnfinished = nullptr;
    QAction* mDone = nullptr;
    QAction* mKeepsModel = nullptr;
    QAction* mRemove = nullptr;
};

} // namespace daub::gui
