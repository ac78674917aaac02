#include "gui/commands/object_commands.h"

#include "gui/dialogs/axes_dialog.h"
#include "gui/dialogs/pixel_size_dialog.h"
#include "gui/tools/retouching.h"

#include <QMenu>

#include <cmath>

namespace daub::gui {
namespace {

/// Goes on for `length` beyond the end, the way that the path has last been heading.
void prolong(std::vector<Position>& path, double length) {
    const Position end = path.back();
    const auto distance = [end](Position other) { return std::hypot(end.x - other.x, end.y - other.y); };
    const Position from = *std::find_if(path.rbegin(), path.rend() - 1,
                                        [&](Position other) { return distance(other) >= length; });
    if (const double share = length / distance(from); std::isfinite(share)) {
        path.push_back({end.x + share * (end.x - from.x), end.y + share * (end.y - from.y)});
    }
}

} // namespace

ObjectCommands::ObjectCommands(Document& document, LiveObjects& objects, Canvas& canvas, Notices& notices,
                               ToolCommands& tools, QMenu& menu)
    : QObject(&menu), mDocument(document), mObjects(objects), mCanvas(canvas), mNotices(notices),
      mTools(tools), mSelect(objects),
      mCut(LineTool::Shape::Freehand, std::bind_front(&ObjectCommands::cut, this)),
      mScale(LineTool::Shape::Straight, std::bind_front(&ObjectCommands::measureScale, this)) {
    menu.addAction(tools.newObjectAction());
    menu.addAction(tools.addTool(mSelect, {"selectObjects",
                                           tr("&Select"),
                                           {Qt::Key_V},
                                           "select",
                                           tr("Click or drag over objects; Shift adds")}));
    menu.addAction(tools.addTool(
        mCut, {"cutObjects", tr("&Cut"), {Qt::Key_X}, "cut", tr("Drag across an object to divide it")}));
    menu.addSeparator();
    addEdits(menu);
    menu.addSeparator();
    addCommand(menu, this,
               {"pixelSize", tr("&Pixel Size…"), {}, {}, tr("Measures in micrometres or another unit")},
               [this] { askForPixelSize({}); });
    menu.addAction(tools.addTool(mScale, {"scaleTool",
                                          tr("Draw Along a Scale &Bar"),
                                          {Qt::SHIFT | Qt::Key_S},
                                          "scale",
                                          tr("Drag along a known length to set the size of a pixel")}));

    connect(&objects, &LiveObjects::changed, this,
            [this] { mCanvas.showObjects(mObjects.shown() ? mObjects.shown()->tags : nullptr); });
    connect(&objects, &LiveObjects::selectionChanged, this, &ObjectCommands::showSelection);
    connect(&objects, &LiveObjects::failed, this,
            [this](const QString& cause) { mNotices.announce(tr("There are no objects: %1").arg(cause)); });
    connect(&document, &Document::pictureChanged, this, [this] {
        mCut.cancel();
        mScale.cancel();
    });
}

void ObjectCommands::addEdits(QMenu& menu) {
    QAction* merging = addCommand(
        menu, this,
        {"mergeObjects", tr("&Merge"), {Qt::Key_J}, "merge", tr("Makes one object of those selected")},
        &ObjectCommands::merge);
    QAction* deleting =
        addCommand(menu, this,
                   {"deleteObjects",
                    tr("&Delete"),
                    {Qt::Key_Delete},
                    "delete",
                    tr("Gives the selected objects to the background; a stroke brings one back")},
                   &ObjectCommands::removeSelected);
    QAction* forgetting =
        addCommand(menu, this, {"forgetObjectEdits", tr("&Forget Cuts, Merges and Deletions")}, [this] {
            mDocument.editRetouch({{}, mDocument.retouch()->band}, "Forget Edits of Objects");
        });
    QAction* renumbering =
        addCommand(menu, this,
                   {"renumberObjects",
                    tr("&Renumber"),
                    {},
                    {},
                    tr("Gives new ids, in reading order, to the objects that were not edited or imported")},
                   [this] {
                       mDocument.perform(
                           "Renumber Objects", [&document = mDocument] { document.noteRoster({}); },
                           [&document = mDocument, before = mDocument.objectInputs().roster] {
                               document.noteRoster(*before);
                           });
                   });
    const auto refresh = [=, this] {
        merging->setEnabled(mObjects.selection().size() > 1);
        deleting->setEnabled(!mObjects.selection().empty());
        forgetting->setEnabled(!mDocument.retouch()->marks.empty());
        renumbering->setEnabled(mObjects.shown() != nullptr);
    };
    connect(&mObjects, &LiveObjects::selectionChanged, this, refresh);
    refresh();
}

void ObjectCommands::cut(std::vector<Position> path) {
    // In logical pixels. A hand seldom goes quite from outline to outline.
    constexpr double allowance = 8;
    for (int end = 0; end < 2; ++end) {
        prolong(path, std::max(allowance * mCanvas.view().pixelRatio() / mCanvas.view().zoom(), 1.5));
        std::ranges::reverse(path);
    }
    const Runs line = lineThrough(path, mDocument.scribbles().size());
    const bool hasCut = retouch(mDocument, mObjects, "Cut Object", [&](HandEdit& edit) { edit.cut(line); });
    mNotices.announce(hasCut ? QString() : tr("Nothing was cut: draw right across an object"));
}

void ObjectCommands::merge() {
    const std::vector<const Object*> objects = mObjects.selected();
    if (std::ranges::any_of(objects,
                            [&](const Object* object) { return object->label != objects.front()->label; })) {
        mNotices.announce(tr("Only objects of one label can be merged"));
    } else if (objects.size() > 1) {
        retouch(mDocument, mObjects, "Merge Objects", [&](HandEdit& edit) { edit.merge(objects); });
    }
}

void ObjectCommands::removeSelected() {
    retouch(mDocument, mObjects, "Delete Objects", [this](HandEdit& edit) {
        std::ranges::for_each(mObjects.selected(), [&](const Object* object) { edit.remove(*object); });
    });
}

void ObjectCommands::measureScale(const std::vector<Position>& path) {
    // Scale bars lie along an axis, and hands waver.
    constexpr double waver = 0.1;
    const double across = std::abs(path.back().x - path.front().x);
    const double down = std::abs(path.back().y - path.front().y);
    const double pixels = std::min(across, down) < waver * std::max(across, down) ? std::max(across, down)
                                                                                  : std::hypot(across, down);
    if (pixels >= 1) {
        // Queued, so that the canvas has seen the button's release.
        QMetaObject::invokeMethod(
            this, [this, pixels] { askForPixelSize(pixels); }, Qt::QueuedConnection);
    }
}

void ObjectCommands::askForPixelSize(std::optional<double> pixels) {
    if (!mDocument.hasPicture()) {
        return;
    }
    if (const std::shared_ptr<const Volume> volume = mDocument.volume()) {
        if (AxesDialog sides(*mCanvas.window(), {{}, {}, volume->layout().spacing});
            sides.exec() == QDialog::Accepted) {
            mDocument.setSpacing(sides.choice().spacing);
        }
        return;
    }
    PixelSizeDialog dialog(*mCanvas.window(), mDocument, pixels);
    if (dialog.exec() == QDialog::Accepted) {
        mDocument.setPixelSize(dialog.pixelSize(), dialog.isForAll());
        if (pixels) {
            mTools.chooseBrush();
        }
    }
}

void ObjectCommands::showSelection() {
    std::vector<PixelRun> pixels;
    for (const Object* object : mObjects.selected()) {
        pixels.insert(pixels.end(), object->runs.begin(), object->runs.end());
    }
    mCanvas.showSelection(inReadingOrder(std::move(pixels)));
}

} // namespace daub::gui
