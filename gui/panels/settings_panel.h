#pragma once

#include "gui/document/document.h"
#include "gui/widgets/parameter_control.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QScrollArea>

namespace daub::gui {

/// A control for every setting of the model, a choice of preset, and the current label's own widths.
class SettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsPanel(Document& document);

    /// The three sliders that stay in sight, for a panel of their own. It must not outlive this one.
    QWidget* makeMainSliders();

    QSize sizeHint() const override;
    /// Says so beside the setting, unless the cause is empty.
    void showWhyNoContext(const std::string& cause);

private:
    struct LabelControl {
        ParameterControl* control;
        std::optional<double> LabelBandwidths::*width;
    };

    Parameters presetParameters() const;
    Parameters presetWithOwnFilters() const;
    QLayout* makePresetRow();
    ParameterControl* makeSharedControl(const ParameterSpec& spec);
    ParameterControl* makeLabelControl(std::string_view key, std::optional<double> LabelBandwidths::*width);
    void refresh();

    Document& mDocument;
    QComboBox* mPreset = new QComboBox;
    QToolButton* mResetAll;
    QLabel* mContextNote = new QLabel;
    std::vector<ParameterControl*> mSharedControls;
    std::vector<LabelControl> mLabelControls;
};

} // namespace daub::gui
