#include "gui/panels/settings_panel.h"

#include "engine/workspace/installed_encoders.h"
#include "gui/text.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/control_column.h"
#include "gui/widgets/input_behaviour.h"

#include <algorithm>

namespace daub::gui {
namespace {

constexpr std::array<std::string_view, 3> mainSliders{"tau", "sigma", "beta"};

/// Settings from a project or the command line are some preset with a few changes. A tie keeps `current`.
int nearestPreset(const Parameters& parameters, int current) {
    const auto differences = [&parameters](const Preset& preset) {
        return std::ranges::count_if(parameterSpecs(), [&](const ParameterSpec& spec) {
            return !spec.filter && spec.get(parameters) != spec.get(preset.parameters);
        });
    };
    const auto nearest = std::ranges::min_element(presets(), {}, differences);
    return differences(*nearest) < differences(presets()[current])
               ? static_cast<int>(nearest - presets().begin())
               : current;
}

} // namespace

SettingsPanel::SettingsPanel(Document& document)
    : mDocument(document),
      mResetAll(makeResetButton(tr("Reset all settings but the filters' to the preset"))) {
    QVBoxLayout* column = makeControlColumn(*this);
    column->addLayout(makePresetRow());
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (!spec.filter && !spec.advanced && std::ranges::count(mainSliders, spec.key) == 0) {
            column->addWidget(makeSharedControl(spec));
        }
        if (spec.key == "context") {
            column->addWidget(mContextNote);
        }
    }
    mContextNote->setObjectName("contextNote");
    mContextNote->setForegroundRole(QPalette::PlaceholderText);
    mContextNote->setWordWrap(true);
    mContextNote->hide();

    QVBoxLayout* own = addFoldedSection(column, "currentLabelOnly", tr("Current label only"));
    own->addWidget(makeLabelControl("sigma", &LabelBandwidths::sigma));
    own->addWidget(makeLabelControl("beta", &LabelBandwidths::beta));

    QVBoxLayout* advanced = addFoldedSection(column, "advanced", tr("Advanced"));
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (!spec.filter && spec.advanced) {
            advanced->addWidget(makeSharedControl(spec));
        }
    }

    connect(&document, &Document::parametersChanged, this, &SettingsPanel::refresh);
    connect(&document, &Document::turned, this, &SettingsPanel::refresh);
    connect(&document, &Document::currentLabelChanged, this, &SettingsPanel::refresh);
    refresh();
}

QWidget* SettingsPanel::makeMainSliders() {
    auto* sliders = new QWidget;
    auto* column = new QVBoxLayout(sliders);
    column->setContentsMargins(8, 4, 6, 4);
    column->setSpacing(4);
    for (const std::string_view key : mainSliders) {
        column->addWidget(makeSharedControl(parameterSpec(key)));
    }
    sliders->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    refresh();
    return sliders;
}

QSize SettingsPanel::sizeHint() const {
    return {fontMetrics().averageCharWidth() * 42, QScrollArea::sizeHint().height()};
}

void SettingsPanel::showWhyNoContext(const std::string& cause) {
    mContextNote->setText(tr("It has no effect here: %1.").arg(toQString(cause)));
    mContextNote->setHidden(cause.empty());
}

Parameters SettingsPanel::presetParameters() const {
    return startingParameters(presets()[mPreset->currentIndex()]);
}

Parameters SettingsPanel::presetWithOwnFilters() const {
    Parameters parameters = presetParameters();
    parameters.features.filters = mDocument.parameters().features.filters;
    parameters.objects = mDocument.parameters().objects;
    return parameters;
}

QLayout* SettingsPanel::makePresetRow() {
    mPreset->setObjectName("preset");
    mPreset->setAccessibleName(tr("Preset"));
    for (const Preset& preset : presets()) {
        mPreset->addItem(toQString(preset.title));
        mPreset->setItemData(mPreset->count() - 1, plainToolTip(toQString(preset.help)), Qt::ToolTipRole);
    }
    mPreset->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignoreStrayWheel(mPreset);

    mResetAll->setObjectName("resetAll");

    const auto applyPreset = [this] {
        mDocument.setParameters(presetWithOwnFilters());
        refresh();
    };
    connect(mPreset, &QComboBox::activated, this, applyPreset);
    connect(mResetAll, &QToolButton::clicked, this, applyPreset);

    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(new QLabel(tr("Preset")));
    row->addSpacing(4);
    row->addWidget(mPreset, 1);
    row->addWidget(mResetAll);
    return row;
}

ParameterControl* SettingsPanel::makeSharedControl(const ParameterSpec& spec) {
    ParameterControl* control = ParameterControl::create(spec);
    const auto set = [this, &spec](double value) {
        Parameters parameters = mDocument.parameters();
        spec.set(parameters, value);
        mDocument.setParameters(parameters);
    };
    connect(control, &ParameterControl::edited, this, set);
    connect(control, &ParameterControl::resetRequested, this,
            [this, &spec, set] { set(spec.get(presetParameters())); });
    mSharedControls.push_back(control);
    return control;
}

ParameterControl* SettingsPanel::makeLabelControl(std::string_view key,
                                                  std::optional<double> LabelBandwidths::*width) {
    ParameterSpec spec = parameterSpec(key);
    spec.zeroTurnsOff = false; // no label may drop a term alone
    ParameterControl* control = ParameterControl::create(spec);
    control->setObjectName("label-" + toQString(key));
    control->setToolTip(plainToolTip(tr("Overrides the shared value for the current label, until reset.")));
    const auto set = [this, width](std::optional<double> value) {
        Parameters parameters = mDocument.parameters();
        LabelBandwidths& own = parameters.perLabel[mDocument.currentLabel()];
        own.*width = value;
        if (own == LabelBandwidths{}) {
            parameters.perLabel.erase(mDocument.currentLabel());
        }
        mDocument.setParameters(parameters);
    };
    connect(control, &ParameterControl::edited, this, set);
    connect(control, &ParameterControl::resetRequested, this, [set] { set(std::nullopt); });
    mLabelControls.push_back({control, width});
    return control;
}

void SettingsPanel::refresh() {
    const Parameters& parameters = mDocument.parameters();
    mPreset->setCurrentIndex(nearestPreset(parameters, mPreset->currentIndex()));
    mPreset->setToolTip(mPreset->currentData(Qt::ToolTipRole).toString());
    mResetAll->setEnabled(parameters != presetWithOwnFilters());
    const Parameters preset = presetParameters();
    for (ParameterControl* control : mSharedControls) {
        const double value = control->spec().get(parameters);
        control->display(value, value != control->spec().get(preset));
        control->setEnabled(!mDocument.volume() || affectsVolumes(control->spec()));
    }

    const auto found = parameters.perLabel.find(mDocument.currentLabel());
    const LabelBandwidths own = found == parameters.perLabel.end() ? LabelBandwidths{} : found->second;
    for (const LabelControl& entry : mLabelControls) {
        const std::optional<double> value = own.*entry.width;
        entry.control->display(value.value_or(entry.control->spec().get(parameters)), value.has_value());
        entry.control->setEnabled(mDocument.currentLabel() != unpainted && !mDocument.volume());
    }
}

} // namespace daub::gui
