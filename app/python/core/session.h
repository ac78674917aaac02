#pragma once

#include "engine/volumes/volume_sweep.h"
#include "engine/workspace/workspace.h"

namespace daub::python {

/// The Workspace behind a Python object. It keeps its result from one call to the next, and can be stepped.
class Session : public Workspace {
public:
    explicit Session(const BackendChoice& choice) : Workspace({}, choice) {}

    /// Of the picture or the volume in hand.
    ImageLayout layout() const;
    /// A label gets its place in the list from its first stroke.
    void takeStrokes(LabelStore strokes);

    /// Does a moment's work, and returns whether any is left.
    bool step(const Monitor& monitor);
    /// The best so far, with 0 where nothing is known yet.
    LabelMap preview();
    const Result& settled(const Monitor& monitor);
    /// Returns false, and leaves the target alone, unless the result is on the GPU too.
    bool copyLabelsOnGpu(LabelPlane target, const Monitor& monitor);

    io::ExportOptions exportOptions() const;
    io::ExportItem exportItem(const Extras& wanted, const Monitor& monitor);

    /// The label that makes no objects, in place of the project's. It need not be painted yet.
    std::optional<LabelId> chosenBackground;

private:
    void announce(Change change, std::size_t index) override;
    /// Whether the segmenter's labels are the result as they are.
    bool isPlainPicture() const { return !volume() && !isFrozen() && !hasImport() && retouch().empty(); }

    bool mIsPrepared = false;
    std::optional<VolumeSweep> mSweep;
    std::optional<Result> mResult;
};

} // namespace daub::python
