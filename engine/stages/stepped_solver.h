#pragma once

#include "engine/stages/doubt.h"
#include "engine/stages/frame.h"
#include "engine/stages/progress.h"

#include <optional>
#include <string>

namespace daub {

/// Works towards an image's result in short steps, for someone who is watching. Failures throw Error.
class SteppedSolver {
public:
    virtual ~SteppedSolver() = default;

    /// Does one short piece of work, of at most `iterationLimit` solver iterations, if any is left.
    virtual void advance(int iterationLimit) = 0;
    virtual Phase phase() const = 0;
    /// The phase, with a copy of the solver's history.
    virtual Progress progress() const = 0;
    /// Whether it has labels, however rough, for the current inputs.
    virtual bool hasResult() const = 0;

    virtual Frame frame(const FrameRequest& request) = 0;
    /// Empty outside the image and while there is no result.
    virtual std::optional<Probe> probe(Point pixel) = 0;
    /// Settles, and returns one label for each pixel of the image.
    virtual LabelMap labels() = 0;
    /// Settles, and lists at most `most` separate doubtful regions, the most doubtful first.
    virtual std::vector<Doubt> doubts(int most) = 0;

    /// Where the current job runs.
    virtual std::shared_ptr<Device> device() const = 0;
    /// Why the job moved to the fallback; empty if it did not.
    virtual const std::string& notice() const = 0;
};

} // namespace daub
