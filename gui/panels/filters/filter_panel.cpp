#include "gui/panels/filters/filter_panel.h"

#include "gui/text.h"
#include "gui/widgets/control_column.h"

#include <algorithm>

namespace daub::gui {
namespace {

bool isFeatureSwitch(const ParameterSpec& spec) {
    return spec.key.ends_with("-feature");
}

} // namespace

FilterPanel::FilterPanel(FilterContext context, const Filter& filter)
    : mContext(context), mFilter(filter), mStatus(new FilterStatus(context.worker)) {
    auto* scroller = new QScrollArea;
    mColumn = makeControlColumn(*scroller);
    auto* rule = new QFrame;
    rule->setFrameShape(QFrame::HLine);
    rule->setForegroundRole(QPalette::Mid);

    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->setSpacing(0);
    whole->addWidget(scroller, 1);
    whole->addWidget(rule);
    whole->addLayout(makeFoot());
    addControls(mColumn, false);
    if (filter.prefilter != Prefilter::None) {
        addPrefilterTick(filter.prefilter);
    }

    connect(&document(), &Document::parametersChanged, this, &FilterPanel::followDocument);
}

QLayout* FilterPanel::makeFoot() {
    auto* row = new QHBoxLayout;
    mPreview = addTick(row, "preview", tr("Preview"), tr("Shows the result on the canvas."));
    mPreview->setChecked(true);
    mSplit = addTick(
        row, "split", tr("Split"),
        tr("Shows the picture on the left of a divider, which can be dragged, and the result on its right."));
    row->addStretch();
    mSave = addButton(row, "save", tr("Save…"), tr("Writes the result for the present settings."));
    connect(mPreview, &QCheckBox::toggled, this, &FilterPanel::followDocument);
    connect(mSplit, &QCheckBox::toggled, this, &FilterPanel::viewChanged);
    connect(mSave, &QPushButton::clicked, this,
            [this] { saveResult(tr("Save Result"), '-' + toQString(mFilter.key), request()); });

    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(9, 6, 9, 6);
    foot->setSpacing(6);
    foot->addWidget(mStatus);
    foot->addWidget(makeControl(parameterSpec(std::string(mFilter.key) + "-feature")));
    foot->addLayout(mUses);
    foot->addLayout(row);
    return foot;
}

void FilterPanel::setInFront(bool inFront) {
    mInFront = inFront;
    followDocument();
}

FilterView FilterPanel::view() const {
    return {.drawing = mDrawing, .split = mSplit->isChecked()};
}

void FilterPanel::editSettings(const std::function<void(FilterSettings&)>& edit) {
    Parameters parameters = document().parameters();
    edit(parameters.features.filters);
    document().setParameters(parameters);
}

void FilterPanel::adjustSettings(const std::function<void(FilterSettings&)>& edit) {
    Parameters parameters = document().parameters();
    edit(parameters.features.filters);
    document().adjustParameters(parameters);
}

FilterRequest FilterPanel::request() const {
    return FilterRequest::of(document().picture().image, mFilter, settings());
}

void FilterPanel::turnPreviewOn() {
    mPreview->setChecked(true);
}

void FilterPanel::addControls(QVBoxLayout* layout, bool advanced) {
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (spec.filter == &mFilter && spec.advanced == advanced && !isFeatureSwitch(spec)) {
            layout->addWidget(makeControl(spec));
        }
    }
}

ParameterControl* FilterPanel::makeControl(const ParameterSpec& spec) {
    ParameterControl* made = mControls.emplace_back(ParameterControl::create(spec));
    const auto set = [this, &spec](double value) {
        Parameters parameters = document().parameters();
        spec.set(parameters, value);
        document().setParameters(parameters);
        emit touched();
    };
    connect(made, &ParameterControl::edited, this, set);
    connect(made, &ParameterControl::resetRequested, this, [&spec, set] { set(spec.get({})); });
    return made;
}

QCheckBox* FilterPanel::addTick(QBoxLayout* layout, const char* name, const QString& text,
                                const QString& help) {
    auto* tick = new QCheckBox(text);
    tick->setObjectName(name);
    tick->setToolTip(plainToolTip(help));
    connect(tick, &QCheckBox::clicked, this, &FilterPanel::touched);
    layout->addWidget(tick);
    return tick;
}

QPushButton* FilterPanel::addButton(QBoxLayout* layout, const char* name, const QString& text,
                                    const QString& help) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(plainToolTip(help));
    connect(button, &QPushButton::clicked, this, &FilterPanel::touched);
    layout->addWidget(button);
    return button;
}

void FilterPanel::addPrefilterTick(Prefilter prefilter) {
    QCheckBox* tick =
        addTick(mUses, "asPrefilter", tr("Pre-filter the image"), toQString(parameterSpec("prefilter").help));
    connect(tick, &QCheckBox::clicked, this, [this, prefilter](bool on) {
        editSettings([&](FilterSettings& edited) { edited.prefilter = on ? prefilter : Prefilter::None; });
    });
    const auto follow = [this, tick, prefilter] { tick->setChecked(settings().prefilter == prefilter); };
    connect(&document(), &Document::parametersChanged, tick, follow);
    follow();
}

ParameterControl& FilterPanel::control(std::string_view key) const {
    return **std::ranges::find(mControls, key, [](const ParameterControl* made) { return made->spec().key; });
}

void FilterPanel::refresh() {
    for (ParameterControl* shown : mControls) {
        const double value = shown->spec().get(document().parameters());
        shown->display(value, value != shown->spec().get({}));
    }
    mSplit->setEnabled(mPreview->isChecked());
    mSave->setEnabled(document().hasPicture());
}

void FilterPanel::writeFile(const QString& name, Writer writer) {
    BackgroundWrites& writes = mContext.writes;
    writes.begin(name);
    mContext.worker.enqueue(
        {.work =
             [&writes, name, write = std::move(writer)](FilterRun& run, const Monitor& monitor) {
                 return [&writes, name, detail = write(run, monitor)] {
                     writes.succeed(detail.isEmpty() ? tr("Saved %1").arg(name)
                                                     : tr("Saved %1: %2").arg(name, detail));
                 };
             },
         .failed = [&writes](const QString& cause) { writes.fail(tr("Nothing was saved."), cause); },
         .cancelled = [&writes] { writes.abandon(); }});
}

void FilterPanel::saveResult(const QString& title, const QString& ending, const FilterRequest& wanted) {
    const QString name =
        mContext.dialogs.askWhereToSave(title, ending, io::filterOutputFormats(mFilter, wanted.settings));
    if (!name.isEmpty()) {
        writeFile(name, [wanted, path = toPath(name)](FilterRun& run, const Monitor& monitor) {
            io::writeFilterResult(path, *run.result(wanted, monitor));
            return QString();
        });
    }
}

void FilterPanel::followDocument() {
    updatePreview();
    refresh();
}

void FilterPanel::updatePreview() {
    const bool previewing = mInFront && mPreview->isChecked() && document().hasPicture();
    const FilterRequest wanted = request();
    if (mRequested && (!previewing || wanted.image != mRequested->image)) {
        mContext.worker.dropPreviews();
        mRequested.reset();
        display(nullptr, nullptr);
    }
    if (previewing && wanted != mRequested) {
        mRequested = wanted;
        mContext.worker.preview(previewTask(wanted));
    }
}

FilterTask FilterPanel::previewTask(const FilterRequest& wanted) {
    const auto work = [this, wanted](FilterRun& run, const Monitor& monitor) {
        const std::shared_ptr<const FilterResult> computed = run.result(wanted, monitor);
        const auto drawing =
            std::make_shared<const FilterDrawing>(*computed, rangeOfInput(*wanted.image, filterContrast));
        monitor(1);
        return [this, wanted, computed, drawing] {
            display(computed, drawing);
            if (wanted == mRequested) {
                adaptTo(*computed);
            }
        };
    };
    const auto failed = [this](const QString& cause) {
        display(nullptr, nullptr);
        mStatus->showError(cause);
    };
    const auto cancelled = [this] {
        mPreview->setChecked(false);
        mStatus->showCaption(tr("Cancelled. Tick Preview to start again."));
    };
    return {work, failed, cancelled};
}

void FilterPanel::display(std::shared_ptr<const FilterResult> result,
                          std::shared_ptr<const FilterDrawing> drawing) {
    mResult = std::move(result);
    mDrawing = std::move(drawing);
    mStatus->showCaption(mResult ? toQString(mResult->caption) : QString());
    refresh();
    emit viewChanged();
}

} // namespace daub::gui
