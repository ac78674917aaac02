#pragma once

#include "engine/io/annotations/export.h"
#include "gui/document/document.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace daub::gui {

enum class ExportScope { Image, All };

/// Asks what to export, how and where. It starts with the choices made last time.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Where to suggest writing.
    struct Places {
        QString file; ///< Without an extension.
        QString folder;
    };

    ExportDialog(QWidget& window, const Document& document, ExportScope scope, Places places);

    /// For this once.
    void chooseFormat(std::string_view key);
    const io::ExportFormat& format() const;
    bool reviewedOnly() const { return mReviewedOnly->isEnabled() && mReviewedOnly->isChecked(); }
    /// Its labels are left to the project.
    io::ExportOptions options() const;
    /// `All` fills a folder, and `Image` writes a file.
    ExportScope scope() const;
    /// Absolute.
    QString target() const;

    void accept() override;

private:
    void addRows();
    void restoreChoices();
    void browse();
    bool mayReplace();
    void suggestTarget();
    void refresh();
    const char* formatKey() const { return mIsForVolume ? "export/volumeFormat" : "export/format"; }

    Places mPlaces;
    QDir mBase; ///< Of relative names.
    ExportScope mChosenScope;
    bool mIsForVolume;
    bool mRemembersFormat = true;
    bool mHasUnreviewed = false;
    bool mIsFiltered = false;
    QComboBox* mFormat = new QComboBox;
    QLabel* mHelp = new QLabel;
    QComboBox* mScope = new QComboBox;
    QComboBox* mBackground = new QComboBox;
    QDoubleSpinBox* mTolerance = new QDoubleSpinBox;
    QCheckBox* mReviewedOnly = new QCheckBox;
    QCheckBox* mPolygons = new QCheckBox(tr("&Polygons in place of run lengths"));
    QCheckBox* mWithImages = new QCheckBox(tr("&With a copy of each image"));
    QLineEdit* mTarget = new QLineEdit;
};

} // namespace daub::gui
