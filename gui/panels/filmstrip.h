#pragma once

#include "gui/document/navigator.h"
#include "gui/panels/image_list.h"
#include "gui/tasks/folder_doubts.h"

#include <QDockWidget>
#include <QLabel>
#include <QListView>
#include <QMenu>
#include <QSortFilterProxyModel>

namespace daub::gui {

/// A row of the project's images with the commands to go through them. It shows only if there are several.
class Filmstrip : public QDockWidget {
    Q_OBJECT

public:
    Filmstrip(Document& document, Navigator& navigator, FolderDoubts& doubts, ResultThumbnails& results,
              QMenu& menu);

    bool isIdle() const { return mImages.isIdle(); }
    /// Shows or hides it, as the number of images requires.
    void showIfNeeded();

private:
    void addCommands(QMenu& menu);
    void setUpList();
    void setUpTitle();
    /// Places count in the order that is shown.
    int currentPlace() const;
    std::size_t imageAt(int place) const;
    void sortByDoubt(bool byDoubt);
    void goToUnfinished();
    void removeCurrent();
    void followCurrent();
    void refresh();

    Document& mDocument;
    Navigator& mNavigator;
    FolderDoubts& mDoubts;
    ImageList mImages;
    QSortFilterProxyModel mOrder;
    QListView* mList = new QListView;
    QLabel* mCount;
    QAction* mPrevious = nullptr;
    QAction* mNext = nullptr;
    QAction* mUnfinished = nullptr;
    QAction* mNeediest = nullptr;
    QAction* mDone = nullptr;
    QAction* mKeepsModel = nullptr;
    QAction* mRemove = nullptr;
    QAction* mByDoubt = nullptr;
    bool mAwaitsDoubts = false;
};

} // namespace daub::gui
