#include "engine/cues/cue.h"

#include "engine/base/registry.h"

#include <algorithm>

namespace daub {

std::span<const CueKind> cueKinds() {
    static const std::array all{
        DAUB_REGISTER(CueKind, densityCue), DAUB_REGISTER(CueKind, contextCue),
        DAUB_REGISTER(CueKind, promptsCue), DAUB_REGISTER(CueKind, classifierCue),
        DAUB_REGISTER(CueKind, dinov2Cue),  DAUB_REGISTER(CueKind, samCue),
        DAUB_REGISTER(CueKind, fusionCue),
    };
    return all;
}

const Cue* cueNamed(std::span<const std::unique_ptr<Cue>> cues, CueName name) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(cueKinds(), name, &CueKind::name) - cueKinds().begin());
    return index < cues.size() ? cues[index].get() : nullptr;
}

} // namespace daub
