#pragma once

#include "engine/filters/hmax/hmax.h"
#include "gui/panels/filters/bar_plot.h"
#include "gui/panels/filters/filter_panel.h"

namespace daub::gui {

class HmaxPanel : public FilterPanel {
    Q_OBJECT

public:
    explicit HmaxPanel(FilterContext context);

private:
    using Bank = std::shared_ptr<const FilterBank>;

    /// The widgets that manage the Gabors or the prototypes.
    struct BankRow {
        QLabel* summary = nullptr;
        QPushButton* save = nullptr;
        QPushButton* reset = nullptr;
    };

    BankRow addBankRow(QVBoxLayout* layout, const char* name, Bank HmaxSettings::*bank,
                       const QString& resetHelp);
    void refresh() override;
    void refreshButtons();
    void adaptTo(const FilterResult& result) override;

    /// Makes prototypes on the filter thread, then uses them and shows what they match.
    void imprint(std::function<FilterBank(Hmax&, HmaxSettings&)> make);
    void findRegions();
    void imprintRandomly();
    void loadBank(Bank HmaxSettings::*bank);
    void saveGabors();
    void savePrototypes();
    void saveBank(const QString& title, const QString& ending, std::function<Bank(FilterRun&)> source);
    void exportC2();

    BarPlot* mPlot = new BarPlot;
    QPushButton* mFind;
    QPushButton* mImprint;
    QPushButton* mExport;
    BankRow mPrototypes;
    BankRow mGabors;
};

} // namespace daub::gui
