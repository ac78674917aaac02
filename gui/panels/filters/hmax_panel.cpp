#include "gui/panels/filters/hmax_panel.h"

#include "engine/filters/hmax/imprinting.h"
#include "engine/io/filters/filter_file.h"
#include "gui/text.h"
#include "gui/widgets/control_column.h"
#include "gui/widgets/elided_label.h"

#include <algorithm>
#include <array>

namespace daub::gui {
namespace {

void withHmax(FilterRun& run, const FilterRequest& request, const std::function<void(Hmax&)>& work) {
    run.withBackend([&](Backend& backend) {
        const DeviceRaster<float> grey =
            toGrey(backend, filterInput(backend, *request.image, filterContrast));
        Hmax hmax(backend, grey.view(), request.settings.of<HmaxSettings>());
        work(hmax);
    });
}

QString describeBank(const FilterBank& bank) {
    return HmaxPanel::tr("%L1 of %2 x %2").arg(bank.count()).arg(bank.side);
}

} // namespace

HmaxPanel::HmaxPanel(FilterContext context) : FilterPanel(context, filterNamed("hmax")) {
    mPlot->setObjectName("c2Plot");
    mPlot->setAccessibleName(tr("C2 vector"));
    mPlot->setToolTip(
        plainToolTip(tr("C2: each prototype's best match anywhere in the image, from 0 to 1.")));
    column()->addWidget(mPlot);

    mFind = addButton(column(), "findRegions", tr("Find regions like this"),
                      tr("Imprints prototypes under the current label's strokes, at the chosen scale, and "
                         "shows how well each place matches them."));
    auto* row = new QHBoxLayout;
    column()->addLayout(row);
    mImprint =
        addButton(row, "imprint", tr("Imprint at random"),
                  tr("Takes prototypes from random places in this image, and keeps them for the next."));
    mExport =
        addButton(row, "exportC2", tr("Export C2…"), tr("Writes the C2 vector, whichever layer is shown."));
    mPrototypes = addBankRow(column(), "prototypes", &HmaxSettings::prototypes,
                             tr("Goes back to imprinting afresh from each image."));

    QVBoxLayout* advanced = addFoldedSection(column(), "hmaxAdvanced", tr("Advanced"));
    addControls(advanced, true);
    mGabors = addBankRow(advanced, "gabors", &HmaxSettings::gabors, tr("Goes back to the standard Gabors."));
    setSplit(true);

    connect(mFind, &QPushButton::clicked, this, &HmaxPanel::findRegions);
    connect(mImprint, &QPushButton::clicked, this, &HmaxPanel::imprintRandomly);
    connect(mExport, &QPushButton::clicked, this, &HmaxPanel::exportC2);
    connect(mPrototypes.save, &QPushButton::clicked, this, &HmaxPanel::savePrototypes);
    connect(mGabors.save, &QPushButton::clicked, this, &HmaxPanel::saveGabors);
    connect(&document(), &Document::scribblesChanged, this, &HmaxPanel::refreshButtons);
    connect(&document(), &Document::currentLabelChanged, this, &HmaxPanel::refreshButtons);
}

HmaxPanel::BankRow HmaxPanel::addBankRow(QVBoxLayout* layout, const char* name, Bank HmaxSettings::*bank,
                                         const QString& resetHelp) {
    auto* group = new QWidget;
    group->setObjectName(name);
    layout->addWidget(group);
    auto* summary = new ElidedLabel("summary");
    auto* buttons = new QHBoxLayout;
    auto* both = new QVBoxLayout(group);
    both->setContentsMargins({});
    both->setSpacing(4);
    both->addWidget(summary);
    both->addLayout(buttons);

    const QPushButton* load =
        addButton(buttons, "loadBank", tr("Load…"), tr("Reads them from a filter file."));
    const BankRow row{summary,
                      addButton(buttons, "saveBank", tr("Save…"), tr("Writes them to a filter file.")),
                      addButton(buttons, "resetBank", tr("Reset"), resetHelp)};
    connect(load, &QPushButton::clicked, this, [this, bank] { loadBank(bank); });
    connect(row.reset, &QPushButton::clicked, this, [this, bank] {
        editSettings([bank](FilterSettings& edited) { edited.of<HmaxSettings>().*bank = nullptr; });
    });
    return row;
}

void HmaxPanel::refresh() {
    const auto& hmax = settings().of<HmaxSettings>();
    const auto bound = [this](std::string_view key, int value, int FilterResult::*count) {
        const int last = result() ? result()->*count - 1 : static_cast<int>(parameterSpec(key).maximum);
        control(key).setMaximum(std::max({last, value, 1}));
        return last > 0;
    };
    const bool scales = bound("hmax-scale", hmax.scale, &FilterResult::scaleCount);
    const bool channels = bound("hmax-channel", hmax.channel, &FilterResult::channelCount);
    FilterPanel::refresh();

    control("hmax-scale").setEnabled(scales);
    control("hmax-channel")
        .setEnabled(channels && hmax.layer >= HmaxLayer::S1 && hmax.layer <= HmaxLayer::S2);
    control("hmax-sigma").setEnabled(hmax.layer >= HmaxLayer::S2);
    control("hmax-pool").setEnabled(hmax.layer >= HmaxLayer::C1);
    control("hmax-stride").setEnabled(hmax.layer >= HmaxLayer::C1);
    mPlot->setVisible(hmax.layer == HmaxLayer::C2);
    mPlot->setValues(result() ? result()->c2 : std::vector<float>());
    mPrototypes.summary->setText(
        tr("Prototypes: %1")
            .arg(hmax.prototypes ? describeBank(*hmax.prototypes) : tr("random in each image")));
    mGabors.summary->setText(tr("Gabors: %1").arg(hmax.gabors ? describeBank(*hmax.gabors) : tr("standard")));
    refreshButtons();
}

void HmaxPanel::refreshButtons() {
    const auto& hmax = settings().of<HmaxSettings>();
    mFind->setEnabled(std::ranges::binary_search(document().paintedLabels(), document().currentLabel()));
    mImprint->setEnabled(document().hasPicture());
    mExport->setEnabled(document().hasPicture());
    mPrototypes.save->setEnabled(hmax.prototypes || document().hasPicture());
    mPrototypes.reset->setEnabled(hmax.prototypes != nullptr);
    mGabors.reset->setEnabled(hmax.gabors != nullptr);
}

void HmaxPanel::adaptTo(const FilterResult& result) {
    adjustSettings([&result](FilterSettings& edited) {
        edited.of<HmaxSettings>() = withinCounts(edited.of<HmaxSettings>(), result);
    });
}

void HmaxPanel::imprint(std::function<FilterBank(Hmax&, HmaxSettings&)> make) {
    const auto work = [this, wanted = request(), maker = std::move(make)](FilterRun& run,
                                                                          const Monitor& monitor) {
        monitor(0);
        HmaxSettings made = wanted.settings.of<HmaxSettings>();
        withHmax(run, wanted, [&](Hmax& hmax) {
            made.prototypes = std::make_shared<const FilterBank>(maker(hmax, made));
        });
        monitor(1);
        return [this, made] {
            editSettings([&made](FilterSettings& edited) {
                edited.of<HmaxSettings>().prototypes = made.prototypes;
                edited.of<HmaxSettings>().seed = made.seed;
                edited.of<HmaxSettings>().layer = made.layer;
            });
            turnPreviewOn();
        };
    };
    context().worker.enqueue({work, [this](const QString& cause) {
                                  context().dialogs.warn(tr("No prototypes could be imprinted."), cause);
                              }});
}

void HmaxPanel::findRegions() {
    imprint([strokes = document().scribbles(), label = document().currentLabel()](Hmax& hmax,
                                                                                  HmaxSettings& made) {
        made.layer = HmaxLayer::Likeness;
        return imprintFromStrokes(hmax, strokes, label, made);
    });
}

void HmaxPanel::imprintRandomly() {
    imprint([](Hmax& hmax, HmaxSettings& made) {
        made.layer = std::max(made.layer, HmaxLayer::S2);
        const std::array images{&hmax};
        // Asking again should give other prototypes.
        if (made.prototypes && *made.prototypes == imprintAtRandom(images, made)) {
            made.seed = parameterSpec("hmax-seed").accepts(made.seed + 1) ? made.seed + 1 : 0;
        }
        return imprintAtRandom(images, made);
    });
}

void HmaxPanel::loadBank(Bank HmaxSettings::*bank) {
    FileDialogs& dialogs = context().dialogs;
    const QString name = dialogs.askWhatToOpen(tr("Load Filters"), tr("Filter files (*.txt)"));
    if (name.isEmpty()) {
        return;
    }
    dialogs.attempt(tr("The filters could not be loaded."), [&] {
        const auto read =
            std::make_shared<const FilterBank>(io::parseFile(toPath(name), io::decodeFilterBank));
        editSettings([&](FilterSettings& edited) { edited.of<HmaxSettings>().*bank = read; });
    });
}

void HmaxPanel::saveGabors() {
    const auto gabors = std::make_shared<const FilterBank>(gaborsOf(settings().of<HmaxSettings>()));
    saveBank(tr("Save Gabors"), "-gabors", [gabors](FilterRun&) { return Bank(gabors); });
}

void HmaxPanel::savePrototypes() {
    saveBank(tr("Save Prototypes"), "-prototypes", [wanted = request()](FilterRun& run) {
        Bank prototypes = wanted.settings.of<HmaxSettings>().prototypes;
        if (!prototypes) {
            withHmax(run, wanted, [&](Hmax& hmax) {
                prototypes = prototypesFor(hmax, wanted.settings.of<HmaxSettings>());
            });
        }
        return prototypes;
    });
}

void HmaxPanel::saveBank(const QString& title, const QString& ending,
                         std::function<Bank(FilterRun&)> source) {
    const QString name = context().dialogs.askWhereToSave(title, ending, {{"Filter file", {".txt"}}});
    if (!name.isEmpty()) {
        writeFile(name, [path = toPath(name), fetch = std::move(source)](FilterRun& run, const Monitor&) {
            const Bank bank = fetch(run);
            io::PendingFile(path, io::encodeFilterBank(*bank)).commit();
            return describeBank(*bank);
        });
    }
}

void HmaxPanel::exportC2() {
    FilterRequest wanted = request();
    wanted.settings.of<HmaxSettings>().layer = HmaxLayer::C2;
    saveResult(tr("Export C2"), "-c2", wanted);
}

} // namespace daub::gui
