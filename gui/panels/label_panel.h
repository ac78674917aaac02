#pragma once

#include "gui/panels/label_table.h"

#include <QMenu>
#include <QTreeView>

namespace daub::gui {

/// The list of labels, and the commands that act on the current one.
class LabelPanel : public QWidget {
    Q_OBJECT

public:
    /// Its commands go into `menu`.
    LabelPanel(Document& document, QMenu& menu);

    void setAreas(const LabelAreas& areas) { mModel->setAreas(areas); }
    void setObjects(std::shared_ptr<const MeasuredObjects> objects) {
        mModel->setObjects(std::move(objects));
    }

private:
    void setUpList();
    void addChoiceActions(QMenu& menu);
    void rename();
    void recolour();
    bool mayDelete(const LabelInfo& label);
    void deleteCurrent();
    void toggleHidden(LabelId id);
    void refresh();

    Document& mDocument;
    QWidget* mWindow;
    LabelTable* mModel;
    QTreeView* mList = new QTreeView;
    QAction* mAdd;
    QAction* mIsBackground = nullptr;
    QAction* mIsSplit = nullptr;
    QList<QAction*> mCurrentLabelActions;
};

} // namespace daub::gui
