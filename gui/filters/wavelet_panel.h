#pragma once

#include "gui/filters/filter_panel.h"
#include "gui/filters/transform_dialog.h"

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
