#pragma once

#include "gui/canvas/filter_drawing.h"
#include "gui/panels/filters/filter_status.h"
#include "gui/tasks/background_writes.h"
#include "gui/widgets/parameter_control.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace daub::gui {

/// The parts of the window that the filter panels use. They must outlive them.
struct FilterContext {
    Document& document;
    FilterWorker& worker;
    FileDialogs& dialogs;
    BackgroundWrites& writes;
};

/// What the filters' panels share: a control for each of the filter's settings, the preview, and saving.
class FilterPanel : public QWidget {
    Q_OBJECT

public:
    /// With a control for each setting that is not advanced.
    FilterPanel(FilterContext context, const Filter& filter);

    /// At most one panel is in front, and only that one previews.
    void setInFront(bool inFront);
    /// What the canvas should show for this panel.
    virtual FilterView view() const;

signals:
    void viewChanged();
    /// The user has changed something in it.
    void touched();

protected:
    /// Does the work of writing a file, and returns what to add to the news of it, if anything.
    using Writer = std::function<QString(FilterRun&, const Monitor&)>;

    const FilterContext& context() const { return mContext; }
    Document& document() const { return mContext.document; }
    const FilterSettings& settings() const { return document().parameters().features.filters; }
    void editSettings(const std::function<void(FilterSettings&)>& edit);
    /// The same for a change that the user did not ask for, which is no step of Undo.
    void adjustSettings(const std::function<void(FilterSettings&)>& edit);
    /// For the open picture and the present settings.
    FilterRequest request() const;
    /// What the preview shows, which lags behind the settings; null if it shows nothing.
    const FilterResult* result() const { return mResult.get(); }
    void turnPreviewOn();

    /// These build the panel, from the top down. "Use as feature" stays in sight at its foot.
    QVBoxLayout* column() const { return mColumn; }
    void addControls(QVBoxLayout* layout, bool advanced);
    QCheckBox* addTick(QBoxLayout* layout, const char* name, const QString& text, const QString& help);
    QPushButton* addButton(QBoxLayout* layout, const char* name, const QString& text, const QString& help);
    void setSplit(bool split) { mSplit->setChecked(split); }
    ParameterControl& control(std::string_view key) const;

    /// Shows the settings and the result, and enables what has an effect.
    virtual void refresh();
    /// Called when a result arrives for the present settings.
    virtual void adaptTo(const FilterResult& /*result*/) {}

    /// Both run on the filter thread.
    void writeFile(const QString& name, Writer writer);
    void saveResult(const QString& title, const QString& ending, const FilterRequest& wanted);

private:
    ParameterControl* makeControl(const ParameterSpec& spec);
    void addPrefilterTick(Prefilter prefilter);
    QLayout* makeFoot();
    void followDocument();
    void updatePreview();
    FilterTask previewTask(const FilterRequest& wanted);
    void display(std::shared_ptr<const FilterResult> result, std::shared_ptr<const FilterDrawing> drawing);

    FilterContext mContext;
    const Filter& mFilter;
    bool mInFront = false;
    std::optional<FilterRequest> mRequested;
    std::shared_ptr<const FilterResult> mResult;
    std::shared_ptr<const FilterDrawing> mDrawing;

    QVBoxLayout* mColumn = nullptr;
    QHBoxLayout* mUses = new QHBoxLayout;
    std::vector<ParameterControl*> mControls;
    FilterStatus* mStatus;
    QCheckBox* mPreview = nullptr;
    QCheckBox* mSplit = nullptr;
    QPushButton* mSave = nullptr;
};

} // namespace daub::gui
