#pragma once

#include "gui/commands/tool_commands.h"
#include "gui/tools/line_tool.h"
#include "gui/tools/select_tool.h"

namespace daub::gui {

/// Selects, cuts, merges and deletes objects, shows them on the canvas, and sets the size of a pixel.
class ObjectCommands : public QObject {
    Q_OBJECT

public:
    ObjectCommands(Document& document, LiveObjects& objects, Canvas& canvas, Notices& notices,
                   ToolCommands& tools, QMenu& menu);

private:
    void addEdits(QMenu& menu);
    void cut(std::vector<Position> path);
    void merge();
    void removeSelected();
    void measureScale(const std::vector<Position>& path);
    void askForPixelSize(std::optional<double> pixels);
    void showSelection();

    Document& mDocument;
    LiveObjects& mObjects;
    Canvas& mCanvas;
    Notices& mNotices;
    ToolCommands& mTools;
    SelectTool mSelect;
    LineTool mCut;
    LineTool mScale;
};

} // namespace daub::gui
