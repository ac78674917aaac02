// What passes between the GUI thread and the worker.
#pragma once

#include "engine/cues/inputs.h"
#include "engine/stages/doubt.h"
#include "engine/stages/frame.h"
#include "engine/stages/progress.h"

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace daub::gui {

struct LiveJob {
    Inputs inputs;
    bool isFrozen = false; ///< The strokes are a whole result, to be shown even if it has one label.
};

struct LabelAnswer {
    LabelMap labels;   ///< Empty without a result.
    std::string error; ///< Why the solver failed, if it did.
};

struct DoubtAnswer {
    std::optional<std::vector<Doubt>> regions; ///< There is no list without a result.
    std::string error;                         ///< Why the solver failed, if it did.
};

struct Update {
    std::weak_ptr<const Image> image;              ///< What it is about, which may since have been closed.
    std::shared_ptr<const Frame> frame;            ///< Null if the previous one should stay on screen.
    Field field = Field::None;                     ///< What the frame's field shows.
    std::shared_ptr<const LabelMap> settledLabels; ///< On the host; only if they are wanted and final.
    Progress progress;
    bool working = false;
    std::chrono::duration<double, std::milli> workTime{}; ///< Spent on the latest edit or command.
    std::shared_ptr<Device> device;
    std::string notice; ///< Why the job left the preferred back end.
    std::string whyNoContext;
    std::string error; ///< Why there is no result.
};

} // namespace daub::gui
