#include "gui/panels/filters/filter_status.h"

#include "gui/shell/theme/theme.h"

#include <QBoxLayout>

namespace daub::gui {

FilterStatus::FilterStatus(FilterWorker& worker) {
    mText->setObjectName("caption");
    mText->setTextFormat(Qt::PlainText);
    mText->setWordWrap(true);
    mText->setAlignment(Qt::AlignBottom);
    mText->setTextInteractionFlags(Qt::TextSelectableByMouse);

    mBar->setObjectName("progress");
    mBar->setAccessibleName(tr("Progress"));
    mCancel->setObjectName("cancel");
    connect(mCancel, &QPushButton::clicked, &worker, &FilterWorker::cancel);
    connect(&worker, &FilterWorker::progressChanged, this, &FilterStatus::showProgress);

    auto* row = new QHBoxLayout;
    row->addWidget(mBar, 1);
    row->addWidget(mCancel);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(mText);
    column->addLayout(row);
    showProgress({});
}

void FilterStatus::showCaption(const QString& caption) {
    mText->setForegroundRole(QPalette::PlaceholderText);
    mText->setText(caption);
}

void FilterStatus::showError(const QString& cause) {
    mText->setForegroundRole(errorRole);
    mText->setText(tr("There is no result: %1").arg(cause));
}

void FilterStatus::showProgress(const FilterProgress& progress) {
    mBar->setVisible(progress.slow);
    mCancel->setVisible(progress.slow && progress.share);
    mBar->setMaximum(progress.slow && !progress.share ? 0 : 100);
    mBar->setValue(qRound(100 * progress.share.value_or(0)));
}

} // namespace daub::gui
