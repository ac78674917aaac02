#pragma once

#include "tests/gui/window_fixture.h"

namespace daub::gui {

/// A window on the folder "photos", which holds 1.png, 2.png and 10.png. Each has the disc, and is of one
/// size.
class FolderFixture : public WindowFixture {
protected:
    void undoAll() {
        while (!document().undoText().empty()) {
            document().undo();
        }
    }
    void SetUp() override;

    /// Presses a key and waits for the image.
    void step(Qt::Key letter);
    /// Saves as "photos/work.daub".
    void saveProject();
    std::string title() { return document().picture().title.toStdString(); }
    std::vector<LabelId> storedLabels(std::size_t image) {
        return document().snapshot().images[image].strokes.labels();
    }
};

} // namespace daub::gui
