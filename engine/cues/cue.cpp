#include "engine/cues/cue.h"

#include "engine/base/registry.h"

#include <algorithm>

namespace daub {

std::span<const CueKind> cueKinds() {
    static const std::array all{
        DAUB_REGISTER(CueKind, densityCue),       DAUB_REGISTER(CueKind, contextCue),
        DAUB_REGISTER(CueKind, strokeMasksCue),   DAUB_REGISTER(CueKind, regionMasksCue),
        DAUB_REGISTER(CueKind, examplesCue),      DAUB_REGISTER(CueKind, classifierCue),
        DAUB_REGISTER(CueKind, discriminantsCue), DAUB_REGISTER(CueKind, dinov2Cue),
        DAUB_REGISTER(CueKind, samCue),           DAUB_REGISTER(CueKind, fusionCue),
    };
    return all;
}

std::size_t indexOf(CueName name) {
    return std::ranges::find(cueKinds(), name, &CueKind::name) - cueKinds().begin();
}

const Cue* cueNamed(std::span<const std::unique_ptr<Cue>> cues, CueName name) {
    const std::size_t index = indexOf(name);
    return index < cues.size() ? cues[index].get() : nullptr;
}

} // namespace daub
