#pragma once

#include "engine/data/solids.h"
#include "gui/tasks/task.h"
#include "gui/tasks/worker.h"
#include "gui/volume/section_navigator.h"

#include <QTableView>

namespace daub::gui {

/// The objects of the volume's frame in sight, measured whenever all of it has settled. Choosing a row goes
/// to that object.
class SolidTable : public QTableView {
    Q_OBJECT

public:
    SolidTable(const Document& document, const Worker& worker, SectionNavigator& navigator);

    /// How many there are, or why there are none.
    QString summary() const;
    bool isIdle() const { return !mTask.isBusy(); }

signals:
    void changed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Rows;

    void measure();
    void display(std::vector<Solid> solids);

    const Document& mDocument;
    Rows* mRows;
    std::shared_ptr<const RegionLabels> mLabels;
    Task mTask;
};

} // namespace daub::gui
