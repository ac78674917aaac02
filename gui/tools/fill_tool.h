#pragma once

#include "gui/canvas/tool.h"
#include "gui/tools/areas.h"
#include "gui/tools/settled_result.h"

#include <QCoreApplication>

namespace daub::gui {

/// Gives the current label to the stroke that is clicked, or else to the area that strokes enclose there,
/// or else to that region of the result.
class FillTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(FillTool)

public:
    FillTool(Document& document, SettledResult& result) : mDocument(document), mResult(result) {}

    void press(Position position) override;
    void doubleClick(Position /*position*/) override {}

private:
    void fill(const Area& area, LabelId label, OldStrokes old);

    Document& mDocument;
    SettledResult& mResult;
};

} // namespace daub::gui
