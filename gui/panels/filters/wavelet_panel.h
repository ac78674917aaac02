#pragma once

#include "gui/dialogs/transform_dialog.h"
#include "gui/panels/filters/filter_panel.h"

namespace daub::gui {

class WaveletPanel : public FilterPanel {
    Q_OBJECT

public:
    explicit WaveletPanel(FilterContext context);

private:
    void refresh() override;
    void transformFile();

    TransformDialog* mDialog = nullptr; ///< Kept, since an inverse needs the choices of its transform.
};

} // namespace daub::gui
