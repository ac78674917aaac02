#include "engine/cpu/cpu_backend.h"
#include "engine/workspace/workspace.h"
#include "tests/support/scenes.h"

#include <gmock/gmock.h>

namespace daub::test {
namespace {

/// With two images, of which the first is painted and in hand.
class WorkspaceTest : public testing::Test {
protected:
    WorkspaceTest() {
        workspace.replace(
            {.images = {{.path = "a", .strokes = io::EncodedLabels(scene.scribbles)}, {.path = "b"}}});
        workspace.show(0, loaded);
    }

    const Scene scene = discScene();
    const io::LoadedImage loaded{scene.image, "hash"};
    Workspace workspace{{}, {makeCpuBackend(), nullptr, {}}};
};

TEST_F(WorkspaceTest, AGestureUndoesAsOneAndComesBackAfterATurn) {
    const auto gesture = workspace.beginGesture();
    for (const double x : {1.0, 5.0}) {
        LabelStore strokes = workspace.scribbles();
        strokes.paint({x, 1}, {x, 1}, 1, 9);
        workspace.editScribbles(strokes, "Stroke", gesture);
    }
    workspace.show(1, loaded);
    workspace.show(0, loaded);
    EXPECT_EQ(workspace.scribbles().at({5, 1}), 9);
    workspace.undo();
    EXPECT_EQ(workspace.scribbles().toMap(), scene.scribbles.toMap());
    EXPECT_EQ(workspace.undoText(), "");
}

TEST_F(WorkspaceTest, AFrozenResultStandsUntilAnEditAndReturnsWithItsUndo) {
    const LabelMap accepted(scene.image->size(), 1, 7);
    workspace.setDone(0, true);
    workspace.freeze(0, io::EncodedLabels(LabelStore(accepted)));
    EXPECT_EQ(workspace.result().labels, accepted);
    workspace.deleteLabel(200);
    EXPECT_THAT(LabelStore(workspace.result().labels).labels(), testing::ElementsAre(3, 7));
    workspace.undo();
    EXPECT_EQ(workspace.result().labels, accepted);
}

} // namespace
} // namespace daub::test
