#pragma once

#include "gui/tasks/filter_worker.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace daub::gui {

/// A filter's caption or error, and below it the progress of slow work, with a button to cancel that.
class FilterStatus : public QWidget {
    Q_OBJECT

public:
    explicit FilterStatus(FilterWorker& worker);

    void showCaption(const QString& caption);
    void showError(const QString& cause);

private:
    void showProgress(const FilterProgress& progress);

    QLabel* mText = new QLabel;
    QProgressBar* mBar = new QProgressBar;
    QPushButton* mCancel = new QPushButton(tr("Cancel"));
};

} // namespace daub::gui
