#pragma once

#include "engine/cues/cue_name.h"
#include "engine/cues/features.h"
#include "engine/cues/inputs.h"
#include "engine/cues/stroke_grid.h"

namespace daub {

/// What speaks for each label at each pixel of the working grid.
struct Evidence {
    ConstFloatPlanes logOdds; ///< A plane for each label, by ascending id.
    double trust = 1;         ///< How much it counts against the length of boundaries.
};

/// One source of evidence, for one image and working grid.
class Cue {
public:
    virtual ~Cue() = default;

    /// Takes up an edit, and does no heavy work. `earlier` is from the last of the cues that it follows.
    virtual void update(const Inputs& inputs, const Evidence& earlier) = 0;
    /// Does some milliseconds of the work that is left.
    virtual void advance() = 0;
    virtual bool done() const = 0;
    /// The last cue's goes to the solver, and so includes as much of the earlier ones' as it should.
    virtual Evidence evidence() const = 0;
};

/// What a cue is prepared with. All of it outlives the cue.
struct CueScene {
    Backend& backend;
    const Features& features;
    const StrokeGrid& strokes;
    std::span<const std::unique_ptr<Cue>> earlier; ///< Null where a cue does not apply.
    bool isPreview;

    /// The earlier cue of that type; null if it does not apply.
    template <typename Kind>
    Kind* find() const {
        for (const std::unique_ptr<Cue>& cue : earlier) {
            if (auto* found = dynamic_cast<Kind*>(cue.get())) {
                return found;
            }
        }
        return nullptr;
    }
};

/// On a GPU, cues in different lanes work at the same time. A cue may give work to those of its own lane, and
/// only read the others.
enum class Lane { Main, Masks, Examples, Forest, Dinov2, Sam };

struct CueKind {
    CueName name;
    std::vector<CueName> follows =
        {}; ///< It starts once these are done. That includes the one before it in its lane.
    Lane lane = Lane::Main;
    std::vector<Dependency> reads; ///< Beside the features and the strokes.
    /// Called when the cue first applies to an image, and again only for other features.
    std::unique_ptr<Cue> (*prepare)(const CueScene&);
    /// An upper bound on what it holds.
    std::size_t (*floatsNeeded)(const Parameters&, Size working, int colours, int features, int labels);
    bool (*applies)(const Inputs&, const Features&, int labels) = [](const Inputs&, const Features&, int) {
        return true;
    };
};

/// Each comes after those that it follows. The last is in the main lane, and runs alone.
std::span<const CueKind> cueKinds();

std::size_t indexOf(CueName name);
/// Among the first so many, in that order; null if it does not apply.
const Cue* cueNamed(std::span<const std::unique_ptr<Cue>> cues, CueName name);

template <typename Kind>
std::unique_ptr<Cue> makeCue(const CueScene& scene) {
    return std::make_unique<Kind>(scene);
}

/// Whether the classifier runs, and the fusion after it.
inline bool weighsCues(const Inputs& inputs, const Features& /*features*/, int labels) {
    return inputs.parameters.features.classifier && labels >= 2;
}

} // namespace daub
