#include "gui/dialogs/export_dialog.h"

#include "gui/text.h"
#include "gui/widgets/dialog_parts.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QPushButton>
#include <QSettings>

#include <limits>

namespace daub::gui {

ExportDialog::ExportDialog(QWidget& window, const Document& document, ExportScope scope, Places places)
    : QDialog(&window), mPlaces(std::move(places)), mBase(QFileInfo(mPlaces.file).dir()), mChosenScope(scope),
      mIsForVolume(document.volume() != nullptr) {
    setWindowTitle(tr("Export"));
    for (const io::ExportFormat& format : io::exportFormats()) {
        // A picture has a better table, and no use for a mesh.
        if (document.volume() ? format.capacity != io::Capacity::Pictures
                              : format.key != "csv-3d" && format.key != "mesh") {
            mFormat->addItem(toQString(format.title), toQString(format.key));
        }
    }
    mFormat->setMaxVisibleItems(mFormat->count());
    mScope->addItems({tr("This image, to a file"),
                      document.count() > 1 ? tr("All %L1 images, to a folder").arg(document.count())
                                           : tr("This image, to a folder")});
    mBackground->addItem(tr("None"), unpainted);
    for (const LabelInfo& label : document.labels()) {
        mBackground->addItem(toQString(label.name), label.id);
    }
    mBackground->setCurrentIndex(mBackground->findData(document.background()));
    mBackground->setToolTip(tr("It makes no objects, and is cut away"));
    mTolerance->setRange(0, 100);
    mTolerance->setDecimals(1);
    mTolerance->setSingleStep(0.5);
    mTolerance->setSuffix(tr(" px"));
    mTolerance->setSpecialValueText(tr("Exact"));
    mTolerance->setToolTip(tr("How far a polygon may stray from the outline"));
    std::size_t unreviewed = 0;
    for (std::size_t index = 0; index < document.count(); ++index) {
        unreviewed += document.isReviewed(index) ? 0 : 1;
    }
    mReviewedOnly->setText(tr("&Leave out the images that nobody has reviewed (%L1)").arg(unreviewed));
    mReviewedOnly->setToolTip(tr("Those that are neither painted nor marked as done"));
    mHasUnreviewed = unreviewed > 0;
    mIsFiltered = document.parameters().objects.filter != ObjectFilter{};
    addRows();
    restoreChoices();

    connect(mFormat, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    connect(mPolygons, &QCheckBox::toggled, this, &ExportDialog::refresh);
    connect(mScope, &QComboBox::currentIndexChanged, this, [this] {
        if (mScope->isEnabled()) {
            mChosenScope = this->scope();
        }
        suggestTarget();
    });
    connect(mTarget, &QLineEdit::textEdited, this, [this](const QString& name) {
        if (this->scope() == ExportScope::All) {
            mPlaces.folder = name;
        } else {
            const QString own = toQString(format().extension);
            const qsizetype suffix = QFileInfo(name).suffix().size();
            mPlaces.file = name.chopped(name.endsWith(own) ? own.size() : suffix > 0 ? suffix + 1 : 0);
        }
    });
    refresh();
}

void ExportDialog::addRows() {
    mHelp->setTextFormat(Qt::PlainText);
    mHelp->setWordWrap(true);
    mHelp->setAlignment(Qt::AlignTop);
    mHelp->setFixedHeight(3 * fontMetrics().lineSpacing());
    mTarget->setMinimumWidth(56 * fontMetrics().averageCharWidth());
    auto* browsing = new QPushButton(tr("B&rowse…"));
    browsing->setAutoDefault(false);
    QDialogButtonBox* buttons = makeDialogButtons(*this);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("&Export"));
    connect(browsing, &QPushButton::clicked, this, &ExportDialog::browse);

    auto* form = new QFormLayout(this);
    const auto addRow = [form](const char* name, const QString& title, QWidget* field) {
        field->setObjectName(name);
        form->addRow(title, field);
    };
    addRow("format", tr("&Format"), mFormat);
    addRow("formatHelp", {}, mHelp);
    addRow("scope", tr("&Images"), mScope);
    addRow("background", tr("&Background"), mBackground);
    addRow("polygons", {}, mPolygons);
    addRow("tolerance", tr("&Simplify by"), mTolerance);
    addRow("withImages", {}, mWithImages);
    addRow("reviewedOnly", {}, mReviewedOnly);
    mTarget->setObjectName("target");
    mTarget->setAccessibleName(tr("Write to"));
    auto* place = new QHBoxLayout;
    place->addWidget(mTarget, 1);
    place->addWidget(browsing);
    form->addRow(tr("Write to"), place);
    form->addRow(buttons);
}

void ExportDialog::restoreChoices() {
    const QSettings settings;
    // Unlike grey ids, a palette can be seen in any viewer.
    mFormat->setCurrentIndex(std::max(
        mFormat->findData(settings.value(formatKey(), mIsForVolume ? "ome-tiff" : "palette").toString()), 0));
    mTolerance->setValue(settings.value("export/tolerance", io::ExportOptions().tolerance).toDouble());
    mPolygons->setChecked(!settings.value("export/runLengths").toBool());
    mWithImages->setChecked(settings.value("export/withImages").toBool());
}

void ExportDialog::chooseFormat(std::string_view key) {
    mFormat->setCurrentIndex(mFormat->findData(toQString(key)));
    mRemembersFormat = false;
}

const io::ExportFormat& ExportDialog::format() const {
    return io::exportFormat(mFormat->currentData().toString().toStdString());
}

io::ExportOptions ExportDialog::options() const {
    io::ExportOptions options{.background = static_cast<LabelId>(mBackground->currentData().toInt())};
    options.tolerance = mTolerance->isEnabled() ? mTolerance->value() : options.tolerance;
    options.polygons = !mPolygons->isEnabled() || mPolygons->isChecked();
    options.withImages = mWithImages->isEnabled() && mWithImages->isChecked();
    return options;
}

ExportScope ExportDialog::scope() const {
    return static_cast<ExportScope>(mScope->currentIndex());
}

QString ExportDialog::target() const {
    QString name = mTarget->text();
    if (name.startsWith("~/")) {
        name.replace(0, 1, QDir::homePath());
    }
    if (scope() == ExportScope::Image && QFileInfo(name).suffix().isEmpty()) {
        name += toQString(format().extension);
    }
    return QDir::cleanPath(mBase.absoluteFilePath(name));
}

void ExportDialog::accept() {
    if (mTarget->text().isEmpty()) {
        mTarget->setFocus();
    } else if (mayReplace()) {
        QSettings settings;
        if (mRemembersFormat) {
            settings.setValue(formatKey(), mFormat->currentData());
        }
        settings.setValue("export/tolerance", mTolerance->value());
        settings.setValue("export/runLengths", !mPolygons->isChecked());
        settings.setValue("export/withImages", mWithImages->isChecked());
        QDialog::accept();
    }
}

void ExportDialog::browse() {
    const QString name =
        scope() == ExportScope::All
            ? QFileDialog::getExistingDirectory(this, windowTitle(), QFileInfo(target()).path())
            : QFileDialog::getSaveFileName(this, windowTitle(), target(), {}, nullptr,
                                           QFileDialog::DontConfirmOverwrite);
    if (!name.isEmpty()) {
        mTarget->selectAll();
        mTarget->insert(name); // counts as the user's edit
    }
}

bool ExportDialog::mayReplace() {
    const QFileInfo place(target());
    const bool folder = scope() == ExportScope::All;
    if (folder ? !place.isDir() || QDir(target()).isEmpty() : !place.exists()) {
        return true;
    }
    const QString text = folder ? tr("%1 is not empty.\n\nReplace any files in it that have the same names?")
                                : tr("%1 already exists.\n\nReplace it?");
    PlainMessage question(*this, QMessageBox::Warning, windowTitle(), text.arg(target()),
                          QMessageBox::Yes | QMessageBox::No, QMessageBox::No);
    return question.exec() == QMessageBox::Yes;
}

void ExportDialog::suggestTarget() {
    const bool folder = scope() == ExportScope::All;
    mTarget->setText(folder ? mPlaces.folder : mPlaces.file + toQString(format().extension));
    mWithImages->setEnabled(folder);
    mReviewedOnly->setEnabled(folder && mHasUnreviewed);
}

void ExportDialog::refresh() {
    mHelp->setText(toQString(format().help) + (format().hasInstances && mIsFiltered
                                                   ? tr(" The filter of the Objects panel applies.")
                                                   : QString()));
    mPolygons->setEnabled(format().key == "coco");
    mTolerance->setEnabled(format().key == "yolo" || (mPolygons->isEnabled() && mPolygons->isChecked()));
    mScope->setEnabled(!format().extension.empty());
    mScope->setCurrentIndex(static_cast<int>(mScope->isEnabled() ? mChosenScope : ExportScope::All));
    suggestTarget();
}

} // namespace daub::gui
